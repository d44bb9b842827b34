//! Go.

use std::ops::Range;

use tree_sitter::Node;

use super::{Language, Rules, name_field};
use crate::format::Format;

pub static GO: Format = Format { endings: &[".go"], parse: |text, control| LANGUAGE.parse(text, control) };

static LANGUAGE: Language = Language::new(|| tree_sitter_go::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &["function_declaration", "method_declaration", "type_spec", "type_alias", "var_spec"],
    name,
    opaque: &["function_declaration", "method_declaration", "type_spec", "var_spec", "const_declaration"],
    wrappers: &["type_declaration", "var_declaration"],
    decorators: &[],
};

fn name(node: Node, _: &str) -> Option<Range<usize>> {
    let is_other_variable =
        node.kind() == "var_spec" && node.child_by_field_name("value")?.named_child(0)?.kind() != "func_literal";
    name_field(node).filter(|_| !is_other_variable)
}
