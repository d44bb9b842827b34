//! Kotlin.

use std::ops::Range;

use tree_sitter::Node;

use super::blanking::join_comments;
use super::rules::{Rules, child, is_marked, name_field};
use super::{Format, Language, Source};

pub static KOTLIN: Format =
    Format::new(Source, "kotlin", &[".kt", ".kts"], |text, control| LANGUAGE.parse(text, control)).run_by(&["kotlin"]);

static LANGUAGE: Language = Language::new(|| tree_sitter_kotlin_ng::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &[
        "class_declaration",
        "object_declaration",
        "companion_object",
        "function_declaration",
        "secondary_constructor",
        "type_alias",
        "property_declaration",
    ],
    name,
    opaque: &[
        "function_declaration",
        "secondary_constructor",
        "anonymous_initializer",
        "property_declaration",
        "lambda_literal",
        "import",
    ],
    bodies: &["block", "function_body", "class_body", "enum_class_body", "lambda_literal"],
    strings: &["multiline_string_literal"],
    comments: &["line_comment", "block_comment"],
    has_enum_members: true,
    has_overloads: true,
    preparations: &[join_comments],
    ..Rules::USUAL
};

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    let keyword = |word| Some(child(node, word)?.byte_range());
    match node.kind() {
        "companion_object" => name_field(node).or_else(|| keyword("companion")),
        "secondary_constructor" => keyword("constructor"),
        "type_alias" => Some(node.child_by_field_name("type")?.byte_range()),
        // A property that is computed, or a constant that others can use.
        "property_declaration" => {
            let name = child(node, "variable_declaration")?.named_child(0)?.byte_range();
            let is_constant = is_marked(node, &name, text, &["const"]) || node.parent()?.kind() == "source_file";
            let is_shown = is_constant && !is_marked(node, &name, text, &["private"]);
            (is_shown || child(node, "getter").is_some()).then_some(name)
        }
        _ => name_field(node),
    }
}
