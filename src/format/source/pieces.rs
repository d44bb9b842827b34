//! Cuts code into pieces by its indentation, which still tells what was meant when a bracket is missing.

use std::ops::Range;

use tree_sitter::{Node, Tree};

use super::rules::Rules;
use crate::format::lines::{indentation, indented_start, is_blank, line_end, line_start};

/// A line that starts with one of these goes on with the statement before it, in some language. Where it does not, two
/// pieces are merely taken for one.
const CONTINUING_WORDS: &str = "else elif elsif catch finally except rescue ensure when where case default end fi done \
    esac then do extends implements throws";
const CONTINUING_MARKS: [char; 13] = ['}', ')', ']', '{', '.', ',', ';', ':', '?', '|', '&', '=', '>'];

/// A line that is not blank, or the lines of something that the parser has read well.
pub struct Line<'a> {
    /// With the blank lines after it.
    pub bytes: Range<usize>,
    indent: usize,
    /// Its first and last line, trimmed.
    first: &'a str,
    last: &'a str,
    /// A comment or a label, whose indentation says nothing.
    is_aside: bool,
}

fn first_word(line: &str) -> &str {
    line.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap_or_default()
}

/// Whether a node of several lines has no error, and has not taken the end of an outer block for its own.
fn is_intact(node: Node, code: &str) -> bool {
    let bytes = code.floor_char_boundary(node.start_byte())..code.floor_char_boundary(node.end_byte());
    let last = &code[line_start(code, bytes.start + code[bytes.clone()].trim_end().len())..bytes.end];
    let is_closed =
        last.trim_end().trim_end_matches([';', ')']).ends_with('}') || first_word(last.trim_start()) == "end";
    let is_aligned = |start| !is_closed || indentation(last) == bytes.start - start;
    // A heredoc's text starts at the end of a line.
    !node.has_error()
        && indented_start(code, bytes.start).map_or(code[bytes.start..].starts_with(['\r', '\n']), is_aligned)
}

/// Where the outermost intact nodes are, in order. Their lines may be those of a string, with any indentation.
fn intact_nodes(tree: &Tree, code: &str) -> Vec<Range<usize>> {
    let (mut found, mut cursor) = (Vec::new(), tree.walk());
    loop {
        let node = cursor.node();
        if node.start_position().row < node.end_position().row {
            if is_intact(node, code) {
                found.push(node.start_byte()..code[..code.floor_char_boundary(node.end_byte())].trim_end().len());
            } else if cursor.goto_first_child() {
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return found;
            }
        }
    }
}

pub fn lines_of<'a>(tree: &Tree, code: &'a str, rules: &Rules) -> Vec<Line<'a>> {
    let (mut lines, mut start) = (Vec::<Line>::new(), 0);
    let mut intact = intact_nodes(tree, code).into_iter().peekable();
    while start < code.len() {
        let text = &code[start..line_end(code, start)];
        let bytes = start..start + text.len();
        while intact.next_if(|node| node.end <= start).is_some() {}
        let is_inside = intact.peek().is_some_and(|node| node.start < start);
        match lines.last_mut() {
            Some(line) if is_blank(text) => line.bytes.end = bytes.end,
            Some(line) if is_inside => (line.bytes.end, line.last) = (bytes.end, text.trim()),
            None if is_blank(text) => {}
            _ => {
                let first = text.trim();
                let is_label = rules.block_end == "}" && first.strip_suffix(':') == Some(first_word(first));
                let is_comment = first.starts_with(rules.line_comment) || first.starts_with("/*");
                let is_aside = is_label || is_comment || (rules.has_directives && first.starts_with('#'));
                lines.push(Line { bytes: bytes.clone(), indent: indentation(text), first, last: first, is_aside });
            }
        }
        start = bytes.end;
    }
    lines
}

impl Line<'_> {
    fn continues(&self) -> bool {
        self.first.starts_with(CONTINUING_MARKS)
            || CONTINUING_WORDS.split(' ').any(|word| word == first_word(self.first))
    }

    /// Whether a piece that starts with this line and ends with `last` belongs to the next, as a decorator or C's return
    /// type does.
    fn leads_on(&self, last: &Line, rules: &Rules) -> bool {
        let is_decorator = self.first.starts_with(['@', '[', '#']) || first_word(self.first) == "template";
        let is_type = || rules.has_directives && !last.last.contains(['(', ')']);
        !last.last.contains([';', '{']) && !last.last.ends_with('}') && (is_decorator || is_type())
    }
}

/// `lines` as statements or definitions, each with the comments above it.
pub fn pieces<'a, 'b>(lines: &'a [Line<'b>], rules: &Rules) -> Vec<&'a [Line<'b>]> {
    let mut code = lines.iter().enumerate().filter(|(_, line)| !line.is_aside);
    let Some((mut last, mut head)) = code.next() else { return vec![lines] };
    let (mut pieces, mut start, indent) = (Vec::new(), 0, head.indent);
    for (index, line) in code {
        if line.indent <= indent && !line.continues() {
            if !head.leads_on(&lines[last], rules) {
                let comments = lines[last + 1..index].iter().rev().take_while(|above| above.indent <= line.indent);
                let end = index - comments.count();
                pieces.push(&lines[std::mem::replace(&mut start, end)..end]);
            }
            head = line;
        }
        last = index;
    }
    pieces.push(&lines[start..]);
    pieces
}

/// Brings `closers`, which would close the open brackets from the last to the first, up to date with `line`.
pub fn track_brackets(closers: &mut String, line: &str, rules: &Rules) {
    let mut quote = None;
    for (at, character) in line.char_indices() {
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            (None, '"' | '\'' | '`') => quote = line[at + 1..].contains(character).then_some(character),
            (None, '{') => closers.push('}'),
            (None, '[') => closers.push(']'),
            (None, '(') => closers.push(')'),
            (None, '}' | ']' | ')') => drop(closers.pop()),
            _ if line[at..].starts_with(rules.line_comment) => return,
            _ => {}
        }
    }
}

/// Which lines of a piece are the bodies of its blocks. An `if` with an `else` has two.
pub fn bodies(piece: &[Line], rules: &Rules) -> Vec<Range<usize>> {
    let (mut bodies, mut closers, mut index) = (Vec::new(), String::new(), 0);
    let indent = piece.iter().find(|line| !line.is_aside).map_or(0, |line| line.indent);
    while let Some(line) = piece.get(index) {
        index += 1;
        if line.is_aside {
            continue;
        }
        if line.first.as_ptr() != line.last.as_ptr() {
            track_brackets(&mut closers, line.first, rules);
        }
        track_brackets(&mut closers, line.last, rules);
        let opens_block = closers.ends_with(['}', ']']) || (closers.is_empty() && rules.block_end != "}");
        let rest = &piece[index..];
        if let Some(first) =
            rest.iter().find(|line| !line.is_aside).filter(|first| opens_block && first.indent > indent)
        {
            // What is less indented than the body's first line, but more than the piece, may be the rest of a condition.
            let is_inside = |line: &&Line| {
                line.is_aside || line.indent >= first.indent || (line.indent > indent && !line.continues())
            };
            let length = rest.iter().take_while(is_inside).count();
            bodies.push(index..index + length);
            index += length;
        }
    }
    bodies
}
