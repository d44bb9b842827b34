//! C#.

use std::ops::Range;

use tree_sitter::Node;

use super::blanking::keep_first_branches;
use super::rules::{Rules, child, is_marked, name_field};
use super::{Format, Language, Source};

pub static C_SHARP: Format =
    Format::new(Source, "csharp", &[".cs", ".csx", ".cake"], |text, control| LANGUAGE.parse(text, control));

static LANGUAGE: Language = Language::new(|| tree_sitter_c_sharp::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &[
        "namespace_declaration",
        "class_declaration",
        "struct_declaration",
        "interface_declaration",
        "enum_declaration",
        "record_declaration",
        "union_declaration",
        "delegate_declaration",
        "method_declaration",
        "local_function_statement",
        "constructor_declaration",
        "destructor_declaration",
        "operator_declaration",
        "conversion_operator_declaration",
        "indexer_declaration",
        "property_declaration",
        "event_declaration",
        "event_field_declaration",
        "field_declaration",
    ],
    name,
    opaque: &[
        "block",
        "arrow_expression_clause",
        "accessor_list",
        "lambda_expression",
        "parameter_list",
        "attribute_list",
        "field_declaration",
        "using_directive",
    ],
    bodies: &["block", "switch_body", "declaration_list", "extension_body"],
    strings: &["verbatim_string_literal", "raw_string_literal", "interpolated_string_expression"],
    comments: &["comment", "documentation_comment"],
    has_directives: true,
    has_overloads: true,
    preparations: &[keep_first_branches],
    ..Rules::USUAL
};

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    let up_to_parameters =
        |first| Some(child(node, first)?.start_byte()..node.child_by_field_name("parameters")?.start_byte());
    let first_variable = || name_field(child(child(node, "variable_declaration")?, "variable_declarator")?);
    match node.kind() {
        "operator_declaration" | "conversion_operator_declaration" => up_to_parameters("operator"),
        "destructor_declaration" => up_to_parameters("~"),
        "indexer_declaration" => up_to_parameters("this"),
        "event_field_declaration" => first_variable(),
        "field_declaration" => first_variable().filter(|name| {
            is_marked(node, name, text, &["public", "const"])
                || is_marked(node, name, text, &["public", "static", "readonly"])
        }),
        _ => name_field(node),
    }
}
