//! The syntax errors in a tree.

use tree_sitter::{Node, Tree};

#[derive(Default)]
pub struct Errors {
    /// Where they start.
    pub offsets: Vec<usize>,
    /// Whether one of them may have cost more than its own line, as a missing bracket does.
    pub may_spread: bool,
    /// The length of the longest.
    pub longest_bytes: usize,
}

fn stays_in_its_line(error: Node) -> bool {
    if error.is_missing() {
        return error.is_named() || matches!(error.kind(), ";" | ",");
    }
    let depth_change = |token: Node| match token.kind() {
        "{" | "(" | "[" | "${" | "#{" => 1,
        "}" | ")" | "]" | "end" => -1,
        _ => 0,
    };
    error.start_position().row == error.end_position().row
        && error.children(&mut error.walk()).map(depth_change).sum::<i32>() == 0
}

pub fn find(tree: &Tree) -> Errors {
    let (mut errors, mut cursor) = (Errors::default(), tree.walk());
    loop {
        let node = cursor.node();
        if node.is_error() || node.is_missing() {
            errors.offsets.push(node.start_byte());
            errors.longest_bytes = errors.longest_bytes.max(node.byte_range().len());
            errors.may_spread = errors.may_spread || !stays_in_its_line(node);
        } else if node.has_error() {
            if node.children(&mut node.walk()).any(|child| child.has_error()) && cursor.goto_first_child() {
                continue;
            }
            // A token that the tree does not show is missing.
            errors.offsets.push(node.end_byte());
            errors.may_spread = true;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return errors;
            }
        }
    }
}

/// How many more braces `code` opens than it closes, outside comments and quotes as C has them.
pub fn open_braces(code: &str) -> isize {
    let (mut rest, mut open) = (code, 0);
    while let Some(at) = rest.find(['{', '}', '"', '\'', '/']) {
        let (mark, after) = (rest.as_bytes()[at], &rest[at + 1..]);
        open += isize::from(mark == b'{') - isize::from(mark == b'}');
        let mut is_escaped = false;
        let closes_quote = |byte| {
            let closes = !is_escaped && (byte == mark || byte == b'\n');
            is_escaped = !is_escaped && byte == b'\\';
            closes
        };
        let skipped = match mark {
            b'/' if after.starts_with('/') => after.find('\n'),
            b'/' if after.starts_with('*') => after.find("*/").map(|end| end + 2),
            b'"' | b'\'' => after.bytes().position(closes_quote).map(|end| end + 1),
            _ => Some(0),
        };
        rest = &after[skipped.unwrap_or(after.len())..];
    }
    open
}
