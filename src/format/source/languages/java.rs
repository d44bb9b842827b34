//! Java.

use std::ops::Range;

use tree_sitter::Node;

use super::rules::{Rules, child, code_of, name_field};
use super::{Format, Language, Source};

pub static JAVA: Format = Format::new(Source, "java", &[".java"], |text, control| LANGUAGE.parse(text, control));

static LANGUAGE: Language = Language::new(|| tree_sitter_java::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &[
        "class_declaration",
        "interface_declaration",
        "enum_declaration",
        "record_declaration",
        "annotation_type_declaration",
        "annotation_type_element_declaration",
        "method_declaration",
        "constructor_declaration",
        "compact_constructor_declaration",
        "module_declaration",
        "variable_declarator",
    ],
    name,
    opaque: &["block", "constructor_body", "lambda_expression", "formal_parameters", "import_declaration"],
    wrappers: &["field_declaration", "constant_declaration"],
    bodies: &[
        "block",
        "switch_block",
        "constructor_body",
        "class_body",
        "interface_body",
        "enum_body",
        "annotation_type_body",
        "module_body",
    ],
    strings: &["string_literal"],
    comments: &["line_comment", "block_comment"],
    has_enum_members: true,
    has_overloads: true,
    ..Rules::USUAL
};

fn is_public_constant(field: Node, text: &str) -> bool {
    let modifiers = child(field, "modifiers").map_or("", |modifiers| code_of(modifiers, text));
    field.kind() == "constant_declaration" || ["public", "static", "final"].iter().all(|word| modifiers.contains(word))
}

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    let is_other_field = node.kind() == "variable_declarator"
        && node.child_by_field_name("value")?.kind() != "lambda_expression"
        && !is_public_constant(node.parent()?, text);
    name_field(node).filter(|_| !is_other_field)
}
