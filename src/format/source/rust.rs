//! Rust.

use std::ops::Range;

use tree_sitter::Node;

use super::{Language, Rules, name_field};
use crate::format::Format;

pub static RUST: Format = Format { endings: &[".rs"], parse: |text, control| LANGUAGE.parse(text, control) };

static LANGUAGE: Language = Language::new(|| tree_sitter_rust::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &[
        "function_item",
        "function_signature_item",
        "struct_item",
        "enum_item",
        "union_item",
        "type_item",
        "trait_item",
        "impl_item",
        "mod_item",
        "macro_definition",
        "const_item",
        "static_item",
    ],
    name,
    opaque: &["function_item", "closure_expression", "macro_definition", "macro_invocation", "use_declaration"],
    wrappers: &[],
    decorators: &["attribute_item"],
};

fn name(node: Node, _: &str) -> Option<Range<usize>> {
    match node.kind() {
        // `Display for Tide`, or `Tide`.
        "impl_item" => {
            let implementor = node.child_by_field_name("type")?;
            Some(node.child_by_field_name("trait").unwrap_or(implementor).start_byte()..implementor.end_byte())
        }
        // `mod tides;` only names a file.
        "mod_item" => node.child_by_field_name("body").and(name_field(node)),
        "const_item" | "static_item" if node.child_by_field_name("value")?.kind() != "closure_expression" => None,
        _ => name_field(node),
    }
}
