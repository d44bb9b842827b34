//! PHP.

use std::ops::Range;

use tree_sitter::Node;

use super::rules::{Rules, Share, child, code_of, is_marked, name_field, unquoted};
use super::{Format, Language, Source};

pub static PHP: Format =
    Format::new(Source, "php", &[".php", ".phtml"], |text, control| LANGUAGE.parse(text, control)).run_by(&["php"]);

static LANGUAGE: Language = Language::new(|| tree_sitter_php::LANGUAGE_PHP.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &[
        "namespace_definition",
        "class_declaration",
        "interface_declaration",
        "trait_declaration",
        "enum_declaration",
        "function_definition",
        "method_declaration",
        "const_declaration",
        "function_call_expression",
    ],
    name,
    opaque: &[
        "function_definition",
        "method_declaration",
        "anonymous_function",
        "arrow_function",
        "property_declaration",
    ],
    looks_inside: is_suite,
    wrappers: &["expression_statement"],
    bodies: &["compound_statement", "declaration_list", "enum_declaration_list", "switch_block", "colon_block"],
    strings: &["string", "encapsed_string", "heredoc", "nowdoc", "text_interpolation"],
    code_start: Some("<?php"),
    ..Rules::USUAL
};

fn called<'a>(call: Node, text: &'a str) -> Option<&'a str> {
    Some(code_of(call.child_by_field_name("function")?, text))
}

/// Whether a function is the argument of Pest's `describe`.
fn is_suite(function: Node, text: &str, _: Share) -> bool {
    let call = || function.parent()?.parent()?.parent();
    function.kind() == "anonymous_function" && call().and_then(|call| called(call, text)) == Some("describe")
}

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    match node.kind() {
        // `namespace Tides;` holds nothing.
        "namespace_definition" => node.child_by_field_name("body").and(name_field(node)),
        "const_declaration" => {
            let name = child(node, "const_element")?.named_child(0)?.byte_range();
            (!is_marked(node, &name, text, &["private"])).then_some(name)
        }
        "function_call_expression" => {
            called(node, text).filter(|function| ["describe", "it", "test"].contains(function))?;
            let arguments = node.child_by_field_name("arguments").filter(|all| all.named_child_count() > 1)?;
            unquoted(arguments.named_child(0)?.named_child(0).filter(|first| first.kind().ends_with("string"))?)
        }
        _ => name_field(node),
    }
}
