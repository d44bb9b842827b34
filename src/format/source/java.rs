//! Java.

use std::ops::Range;

use tree_sitter::Node;

use super::{Language, Rules, name_field};
use crate::format::Format;

pub static JAVA: Format = Format { endings: &[".java"], parse: |text, control| LANGUAGE.parse(text, control) };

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
    decorators: &[],
};

fn name(node: Node, _: &str) -> Option<Range<usize>> {
    let is_other_field =
        node.kind() == "variable_declarator" && node.child_by_field_name("value")?.kind() != "lambda_expression";
    name_field(node).filter(|_| !is_other_field)
}
