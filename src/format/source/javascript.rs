//! JavaScript and TypeScript, with JSX.

use std::ops::Range;

use tree_sitter::Node;

use super::{Language, Rules, name_field};
use crate::format::Format;

pub static JAVASCRIPT: Format =
    Format { endings: &[".js", ".mjs", ".cjs", ".jsx"], parse: |text, control| JS_LANGUAGE.parse(text, control) };
pub static TYPESCRIPT: Format =
    Format { endings: &[".ts", ".mts", ".cts"], parse: |text, control| TS_LANGUAGE.parse(text, control) };
pub static TSX: Format = Format { endings: &[".tsx"], parse: |text, control| TSX_LANGUAGE.parse(text, control) };

static JS_LANGUAGE: Language = Language::new(|| tree_sitter_javascript::LANGUAGE.into(), &RULES);
static TS_LANGUAGE: Language = Language::new(|| tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), &RULES);
static TSX_LANGUAGE: Language = Language::new(|| tree_sitter_typescript::LANGUAGE_TSX.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &[
        "function_declaration",
        "generator_function_declaration",
        "function_signature",
        "class_declaration",
        "abstract_class_declaration",
        "method_definition",
        "method_signature",
        "abstract_method_signature",
        "interface_declaration",
        "type_alias_declaration",
        "enum_declaration",
        "internal_module",
        "module",
        "variable_declarator",
        "field_definition",
        "public_field_definition",
        "assignment_expression",
        "pair",
        "export_statement",
    ],
    name,
    opaque: &[
        "function_declaration",
        "generator_function_declaration",
        "function_signature",
        "method_definition",
        "method_signature",
        "abstract_method_signature",
        "function_expression",
        "generator_function",
        "arrow_function",
        "class_static_block",
        "type_alias_declaration",
        "type_annotation",
        "type_parameters",
        "type_arguments",
        "import_statement",
        "string",
    ],
    wrappers: &[
        "export_statement",
        "ambient_declaration",
        "lexical_declaration",
        "variable_declaration",
        "expression_statement",
    ],
    decorators: &["decorator"],
};

/// Whether `value` is a function or a class. A component's may be wrapped in calls, as in `memo(() => …)`.
fn is_function(mut value: Node, is_component: bool) -> Option<bool> {
    loop {
        value = match value.kind() {
            "arrow_function" | "function_expression" | "generator_function" | "class" => return Some(true),
            "parenthesized_expression" | "as_expression" | "satisfies_expression" => value.named_child(0)?,
            "call_expression" if is_component => value.child_by_field_name("arguments")?.named_child(0)?,
            _ => return Some(false),
        }
    }
}

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    let (name_field_name, value_field_name) = match node.kind() {
        "variable_declarator" | "public_field_definition" => ("name", "value"),
        "field_definition" => ("property", "value"),
        "assignment_expression" => ("left", "right"),
        "pair" => ("key", "value"),
        // `export default function () {}` goes by that word.
        "export_statement" => {
            let default = node.children(&mut node.walk()).find(|child| child.kind() == "default")?;
            return is_function(node.child_by_field_name("value")?, false)?.then(|| default.byte_range());
        }
        _ => return name_field(node),
    };
    let name = node.child_by_field_name(name_field_name)?.byte_range();
    let is_component = node.kind() == "variable_declarator"
        && matches!(text.as_bytes().get(name.clone())?, [b'A'..=b'Z', b'a'..=b'z', ..]);
    is_function(node.child_by_field_name(value_field_name)?, is_component)?.then_some(name)
}
