//! Go.

use std::ops::Range;

use tree_sitter::Node;

use super::rules::{Rules, code_of, name_field};
use super::{Format, Language, Source};

pub static GO: Format = Format::new(Source, "go", &[".go"], |text, control| LANGUAGE.parse(text, control));

static LANGUAGE: Language = Language::new(|| tree_sitter_go::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &["function_declaration", "method_declaration", "type_spec", "type_alias", "var_spec", "const_spec"],
    name,
    owner: |node, _| receiver_type(node),
    opaque: &["function_declaration", "method_declaration", "type_spec", "var_spec", "const_spec"],
    wrappers: &["type_declaration", "var_declaration", "const_declaration"],
    bodies: &["block", "statement_list", "field_declaration_list"],
    strings: &["raw_string_literal"],
    ..Rules::USUAL
};

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    if matches!(node.kind(), "var_spec" | "const_spec") {
        let value = node.child_by_field_name("value")?.named_child(0)?;
        let is_exported = text.get(name_field(node)?)?.starts_with(char::is_uppercase);
        // A constant made of `iota` is only the first of a list.
        if value.kind() != "func_literal" && (!is_exported || code_of(value, text).contains("iota")) {
            return None;
        }
    }
    name_field(node)
}

/// `Map` in `func (m *Map[K, V]) Get()`.
fn receiver_type(node: Node) -> Option<Range<usize>> {
    let mut written = node.child_by_field_name("receiver")?.named_child(0)?.child_by_field_name("type")?;
    while written.kind() != "type_identifier" {
        written = written.named_child(0)?;
    }
    Some(written.byte_range())
}
