//! Where a definition's signature is: its first lines, without its decorators, up to its body or its value.

use std::ops::Range;

use tree_sitter::Node;

use super::rules::Role;
use crate::format::lines::{indented_start, line_start};

/// The lines of decorators and comments start or end with these.
const DECORATOR_MARKS: [char; 6] = ['@', '[', '#', '/', ')', ']'];

/// Where the last child before the body ends, if there is a body.
fn end_before_body(node: Node, name_start: usize, roles: &[Role]) -> Option<usize> {
    let (mut cursor, mut end) = (node.walk(), node.start_byte());
    let mut has_next = cursor.goto_first_child();
    while has_next {
        let (child, field) = (cursor.node(), cursor.field_name());
        let is_value = matches!(field, Some("value" | "right"));
        // A name that is bound to a function has that function's parameters.
        if is_value && child.child_by_field_name("body").is_some() {
            return end_before_body(child, name_start, roles);
        }
        let is_body = Role::of(child, roles).is_body || is_value || matches!(field, Some("body" | "accessors"));
        if is_body && child.start_byte() > name_start {
            return Some(end);
        }
        if !child.is_extra() && !matches!(child.kind(), "=" | "=>" | ":" | ";") {
            end = child.end_byte();
        }
        has_next = cursor.goto_next_sibling();
    }
    None
}

/// `node` defines `name`, and lies in `bytes` with its wrapper.
pub fn find(node: Node, bytes: &Range<usize>, name: &Range<usize>, text: &str, roles: &[Role]) -> Range<usize> {
    let (Some(before_name), Some(from_name)) = (text.get(bytes.start..name.start), text.get(name.start..bytes.end))
    else {
        return 0..0;
    };
    let mut start = line_start(before_name, before_name.len());
    // In C the return type often has a line of its own.
    if start > 0 && indented_start(before_name, before_name.len()).is_some() {
        let above = line_start(before_name, start - 1);
        let line = before_name[above..start].trim();
        start = if line.starts_with(DECORATOR_MARKS) || line.ends_with(DECORATOR_MARKS) { start } else { above };
    }
    let end = end_before_body(node, name.start, roles).unwrap_or_else(|| {
        // With no body it ends at a block or a value, as in `type Tide struct {`, but not at one among its parameters.
        let mut depth = 0;
        let ends = |byte: u8| {
            depth += i32::from(matches!(byte, b'(' | b'[')) - i32::from(matches!(byte, b')' | b']'));
            depth <= 0 && matches!(byte, b'{' | b'=' | b';' | b'\n')
        };
        let rest = from_name.get(name.len()..).unwrap_or_default();
        name.end + rest.bytes().position(ends).unwrap_or(rest.len())
    });
    // A test's name is among its arguments, and C's `typedef` has its name last.
    let is_named_first = !before_name.ends_with(['"', '\'', '`']) && !before_name[start..].contains('}');
    if is_named_first { bytes.start + start..text.floor_char_boundary(end).max(name.start) } else { 0..0 }
}
