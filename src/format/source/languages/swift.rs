//! Swift.

use std::ops::Range;

use tree_sitter::Node;

use super::blanking::{join_comments, keep_first_branches};
use super::rules::{Rules, child, is_marked, name_field};
use super::{Format, Language, Source};

pub static SWIFT: Format =
    Format::new(Source, "swift", &[".swift"], |text, control| LANGUAGE.parse(text, control)).run_by(&["swift"]);

static LANGUAGE: Language = Language::new(|| tree_sitter_swift::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &[
        "class_declaration",
        "protocol_declaration",
        "function_declaration",
        "protocol_function_declaration",
        "init_declaration",
        "deinit_declaration",
        "subscript_declaration",
        "typealias_declaration",
        "macro_declaration",
        "property_declaration",
    ],
    name,
    opaque: &["function_body", "computed_property", "property_declaration", "lambda_literal"],
    bodies: &["statements", "function_body", "computed_property", "class_body", "enum_class_body", "protocol_body"],
    strings: &["multi_line_string_literal", "raw_string_literal"],
    comments: &["comment", "multiline_comment"],
    has_directives: true,
    has_overloads: true,
    misreads_valid_code: true,
    preparations: &[keep_first_branches, join_comments],
    ..Rules::USUAL
};

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    let first = |kind| Some(child(node, kind)?.byte_range());
    match node.kind() {
        "deinit_declaration" => first("deinit"),
        "subscript_declaration" => first("subscript"),
        "macro_declaration" => first("simple_identifier"),
        // A property that is computed, or a constant that others can use.
        "property_declaration" => name_field(node).filter(|name| {
            let is_shared = || {
                is_marked(node, name, text, &["static"])
                    || node.parent().is_some_and(|above| above.kind() == "source_file")
            };
            node.child_by_field_name("computed_value").is_some()
                || (is_marked(node, name, text, &["public", "let"]) && is_shared())
        }),
        _ => name_field(node),
    }
}
