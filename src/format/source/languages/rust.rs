//! Rust.

use std::ops::Range;

use tree_sitter::Node;

use super::rules::{Rules, child, name_field};
use super::{Format, Language, Source};

pub static RUST: Format = Format::new(Source, "rust", &[".rs"], |text, control| LANGUAGE.parse(text, control));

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
    decorators: &["attribute_item"],
    bodies: &["block", "match_block", "declaration_list", "field_declaration_list"],
    strings: &["string_literal", "raw_string_literal"],
    comments: &["line_comment", "block_comment"],
    file_comment: Some("//!"),
    ..Rules::USUAL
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
        "const_item" | "static_item" if child(node, "visibility_modifier").is_none() => {
            name_field(node).filter(|_| child(node, "closure_expression").is_some())
        }
        _ => name_field(node),
    }
}
