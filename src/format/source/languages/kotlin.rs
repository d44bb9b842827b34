//! Kotlin.

use std::borrow::Cow;
use std::ops::Range;

use tree_sitter::Node;

use super::blanking::{blank, join_comments};
use super::rules::{Rules, child, is_marked, name_field};
use super::{Format, Language, Source};
use crate::format::lines::{is_blank, line_end, lines};
use crate::format::range_of;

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
    owner: |node, _| receiver_type(node),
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
    misreads_valid_code: true,
    preparations: &[join_comments, join_constructors, comment_out_annotations],
    ..Rules::USUAL
};

/// A longer annotation is left as it is.
const MAX_ANNOTATION_BYTES: usize = 1000;

/// Puts a primary constructor on the line of its class, where the grammar expects it.
fn join_constructors(code: &mut Cow<str>, _: &Rules) {
    let (mut gaps, mut before) = (Vec::new(), "");
    for line in lines(code).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['/', '*'])) {
        let follows_name = before.contains("class ") && !before.contains(['(', '{', '/']);
        if follows_name && line.contains("constructor(") {
            gaps.push(range_of(code, before).end..range_of(code, line).start);
        }
        before = if follows_name && line.starts_with('@') && !line.contains("constructor(") { before } else { line };
    }
    for gap in gaps {
        code.to_mut().replace_range(gap.clone(), &" ".repeat(gap.len()));
    }
}

/// Where the annotation that `code` starts with ends, if it has its lines to itself.
fn annotation_length(code: &str) -> Option<usize> {
    let mut depth = 0;
    let ends = |byte: u8| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0 && byte.is_ascii_whitespace()
    };
    let length = code.bytes().take(MAX_ANNOTATION_BYTES).position(ends)?;
    (length >= "/**/".len() && is_blank(&code[length..line_end(code, length)])).then_some(length)
}

/// Makes comments of annotations. After one, the grammar reads `enum class Tide {` as a call of an infix function.
fn comment_out_annotations(code: &mut Cow<str>, _: &Rules) {
    let annotated = lines(code).map(str::trim_start).filter(|line| line.starts_with('@'));
    for start in annotated.map(|line| range_of(code, line).start).collect::<Vec<_>>() {
        if let Some(length) = Some(&code[start..]).filter(|rest| rest.starts_with('@')).and_then(annotation_length) {
            blank(code, start..start + length);
            code.to_mut().replace_range(start..start + 2, "/*");
            code.to_mut().replace_range(start + length - 2..start + length, "*/");
        }
    }
}

/// `String` in `fun String.shout()`.
fn receiver_type(node: Node) -> Option<Range<usize>> {
    let dot = child(node, ".")?;
    Some(dot.prev_named_sibling()?.byte_range())
}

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
