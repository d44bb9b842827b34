//! C and C++. A header is read as C++, which takes nearly all of C.

use std::ops::Range;

use tree_sitter::Node;

use super::blanking::keep_first_branches;
use super::macros::blank_macros;
use super::rules::{Rules, name_field};
use super::{Format, Language, Source};

pub static C: Format = Format::new(Source, "c", &[".c"], |text, control| C_LANGUAGE.parse(text, control));

pub static CPP: Format = Format::new(
    Source,
    "cpp",
    &[".h", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".cu"],
    |text, control| CPP_LANGUAGE.parse(text, control),
);

static C_LANGUAGE: Language = Language::new(|| tree_sitter_c::LANGUAGE.into(), &RULES);
static CPP_LANGUAGE: Language = Language::new(|| tree_sitter_cpp::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &[
        "function_definition",
        "type_definition",
        "struct_specifier",
        "union_specifier",
        "enum_specifier",
        "class_specifier",
        "namespace_definition",
        "alias_declaration",
        "concept_definition",
        "init_declarator",
    ],
    name,
    opaque: &["type_definition", "init_declarator", "lambda_expression", "parameter_list", "compound_statement"],
    wrappers: &["template_declaration", "declaration"],
    bodies: &["compound_statement", "declaration_list", "field_declaration_list"],
    strings: &["string_literal", "raw_string_literal", "preproc_def", "preproc_function_def"],
    has_directives: true,
    has_overloads: true,
    misreads_valid_code: true,
    preparations: &[keep_first_branches, blank_macros],
    ..Rules::USUAL
};

/// A macro that the parser cannot see through makes it take these for the names of functions.
const KEYWORDS: [&str; 5] = ["if", "for", "while", "switch", "namespace"];

/// The name inside a declarator such as `*name(int)`.
fn declared(node: Node) -> Option<Range<usize>> {
    let mut node = node.child_by_field_name("declarator")?;
    while node.kind().ends_with("declarator") {
        node = node.child_by_field_name("declarator").or_else(|| node.named_child(0))?;
    }
    // Macros before a name can be taken for part of it.
    while node.kind() == "qualified_identifier" && node.has_error() {
        node = node.child_by_field_name("name")?;
    }
    Some(node.byte_range())
}

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    match node.kind() {
        "init_declarator" if node.child_by_field_name("value")?.kind() != "lambda_expression" => None,
        // `TEST(Tide, Rises) { … }` is known by all of that.
        "function_definition"
            if text.get(declared(node)?)?.starts_with("TEST") && node.child_by_field_name("type").is_none() =>
        {
            Some(node.child_by_field_name("declarator")?.byte_range())
        }
        "function_definition" | "type_definition" | "init_declarator" => {
            declared(node).filter(|name| text.get(name.clone()).is_some_and(|name| !KEYWORDS.contains(&name)))
        }
        // Without a body, `struct tide` only refers to a type.
        kind if kind.ends_with("_specifier") => node.child_by_field_name("body").and(name_field(node)),
        _ => name_field(node),
    }
}
