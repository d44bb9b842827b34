//! Ruby.

use std::ops::Range;

use tree_sitter::Node;

use super::blanking::join_comments;
use super::rules::{Rules, code_of, name_field, unquoted};
use super::{Format, Language, Source};

pub static RUBY: Format =
    Format::new(Source, "ruby", &[".rb", ".rake", ".gemspec", ".ru", "rakefile", "gemfile"], |text, control| {
        LANGUAGE.parse(text, control)
    })
    .run_by(&["ruby"]);

static LANGUAGE: Language = Language::new(|| tree_sitter_ruby::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &["module", "class", "method", "singleton_method", "assignment", "call"],
    name,
    opaque: &["method", "singleton_method", "lambda", "do_block", "block", "string"],
    looks_inside: |node, text, _| {
        node.kind().ends_with("block") && !node.parent().is_some_and(|call| calls(call, text, TESTS))
    },
    bodies: &["body_statement", "block_body", "then"],
    strings: &["string", "heredoc_body"],
    line_comment: "#",
    block_end: "end",
    preparations: &[join_comments],
    ..Rules::USUAL
};

/// Methods that take a name and a block: those of one test or task,
const TESTS: &[&str] = &["it", "test", "specify", "scenario", "task"];
/// and those of a group.
const GROUPS: &[&str] = &["describe", "context", "feature", "shared_examples", "shared_context", "namespace"];

fn calls(call: Node, text: &str, methods: &[&str]) -> bool {
    call.child_by_field_name("method").is_some_and(|method| methods.contains(&code_of(method, text)))
}

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    match node.kind() {
        // `self.start`.
        "singleton_method" => Some(node.child_by_field_name("object")?.start_byte()..name_field(node)?.end),
        "assignment" => Some(node.child_by_field_name("left").filter(|left| left.kind() == "constant")?.byte_range()),
        "call" => {
            node.child_by_field_name("block").filter(|_| calls(node, text, TESTS) || calls(node, text, GROUPS))?;
            let first = node.child_by_field_name("arguments")?.named_child(0)?;
            // A task may be given with what it needs, as in `task test: :build`.
            let first = first.child_by_field_name("key").unwrap_or(first);
            match first.kind() {
                "string" => unquoted(first),
                "simple_symbol" => Some(first.start_byte() + 1..first.end_byte()),
                _ => Some(first.byte_range()),
            }
        }
        _ => name_field(node),
    }
}
