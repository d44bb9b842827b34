//! Cuts code into pieces by its indentation, which still tells what was meant when a bracket is missing.

use std::ops::Range;

use tree_sitter::{Node, Tree};

use super::rules::Rules;
use crate::format::lines::{indentation, indented_start, is_blank, line_end, line_start, lines};

/// A line that starts with one of these goes on with the statement before it, in some language. Where it does not, two
/// pieces are merely taken for one.
const CONTINUING_WORDS: &str = "else elif elsif catch finally except rescue ensure when where case default end fi done \
    esac then do extends implements throws";
/// What opens a block whose lines are often not indented.
const FLAT_BLOCKS: [&str; 3] = ["namespace", "inline namespace", "extern \""];
const CONTINUING_MARKS: [char; 13] = ['}', ')', ']', '{', '.', ',', ';', ':', '?', '|', '&', '=', '>'];

/// Deeper nodes are not looked at, which keeps the search for intact ones linear.
const MAX_DEPTH: u32 = 64;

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

fn continues(line: &str) -> bool {
    let first = first_word(line);
    line.starts_with(CONTINUING_MARKS) || CONTINUING_WORDS.split(' ').any(|word| word == first)
}

/// Whether a node of several lines can be trusted. One that has run on past its end holds a statement that is no more
/// indented than itself, or ends in a brace that is not under its start.
fn is_intact(node: Node, code: &str, rules: &Rules) -> bool {
    let bytes = code.floor_char_boundary(node.start_byte())..code.floor_char_boundary(node.end_byte());
    if node.has_error() || rules.comments.contains(&node.kind()) {
        return !node.has_error();
    }
    if rules.strings.contains(&node.kind()) {
        // After an open quote the parser takes the code between two strings for a string, and text follows that.
        let is_end = |next: char| next.is_whitespace() || ";,.)]}".contains(next);
        return code[..bytes.end].ends_with('\n') || code[bytes.end..].chars().next().is_none_or(is_end);
    }
    let Some(start) = indented_start(code, bytes.start) else { return false };
    let (own, indent) = (code[start..bytes.end].trim_end(), bytes.start - start);
    let last = &own[line_start(own, own.len())..];
    let is_inside = |line: &str| {
        is_blank(line) || indentation(line) > indent || (indentation(line) == indent && continues(line.trim_start()))
    };
    (indentation(last) == indent || !last.ends_with('}')) && lines(own).skip(1).all(is_inside)
}

/// Where the outermost intact nodes are, in order. None is cut.
fn intact_nodes(tree: &Tree, code: &str, rules: &Rules) -> Vec<Range<usize>> {
    let (mut found, mut cursor) = (Vec::new(), tree.walk());
    loop {
        let node = cursor.node();
        if node.start_position().row < node.end_position().row {
            if is_intact(node, code, rules) {
                found.push(node.start_byte()..code[..code.floor_char_boundary(node.end_byte())].trim_end().len());
            } else if cursor.depth() < MAX_DEPTH && cursor.goto_first_child() {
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
    let mut intact = intact_nodes(tree, code, rules).into_iter().peekable();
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
    indent_flat_blocks(&mut lines);
    lines
}

/// Counts as indented the lines of a block that are not, as is usual in a namespace of C++. Such a block ends at a brace
/// that has no indented lines before it.
fn indent_flat_blocks(lines: &mut [Line]) {
    // The line of code before, and the last that was more than a brace.
    let (mut open, mut indent, mut last, mut head) = (Vec::new(), 0, "", "");
    for line in lines {
        if !line.is_aside {
            let (is_level, is_closer) = (indent == line.indent, line.first.starts_with('}'));
            if is_level
                && !is_closer
                && last.contains('{')
                && !last.contains('}')
                && FLAT_BLOCKS.iter().any(|start| head.starts_with(start))
            {
                open.push(indent);
            }
            let is_stray = is_level && is_closer && !last.ends_with('{');
            open.pop_if(|&mut outer| line.indent < outer || (line.indent == outer && is_stray));
            (indent, last, head) = (line.indent, line.last, if line.first == "{" { head } else { line.first });
        }
        line.indent += open.len();
    }
}

impl Line<'_> {
    /// Whether a piece that starts with this line and ends with `last` belongs to the next, as a decorator or C's return
    /// type does.
    fn leads_on(&self, last: &Line, rules: &Rules) -> bool {
        let is_decorator = self.first.starts_with(['@', '[', '#']) || first_word(self.first) == "template";
        if is_decorator {
            let is_in_block = self.last.ends_with('{') && last.indent > self.indent;
            return !is_in_block && !last.last.contains([';', '{']) && !last.last.ends_with('}');
        }
        let is_words = |line: &str| line.chars().all(|mark| mark.is_alphanumeric() || " \t_*&:<>".contains(mark));
        rules.block_end == "}" && is_words(self.first) && is_words(last.last)
    }
}

/// `lines` as statements or definitions, each with the comments above it.
pub fn pieces<'a, 'b>(lines: &'a [Line<'b>], rules: &Rules) -> Vec<&'a [Line<'b>]> {
    let mut code = lines.iter().enumerate().filter(|(_, line)| !line.is_aside);
    let Some((mut last, mut head)) = code.next() else { return vec![lines] };
    let (mut pieces, mut start, indent) = (Vec::new(), 0, head.indent);
    for (index, line) in code {
        if line.indent <= indent && !continues(line.first) {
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

/// How many of the lines of an enum's `body` are its constants, if members follow them.
pub fn enum_constants(opening: &Line, body: &[Line]) -> Option<usize> {
    let indent = body.iter().find(|line| !line.is_aside && opening.first.split(' ').any(|word| word == "enum"))?.indent;
    Some(1 + body.iter().position(|line| !line.is_aside && line.indent <= indent && line.last.ends_with(';'))?)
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
        let opens_block = closers.ends_with(['}', ']'])
            || line.last.ends_with(" (")
            || (closers.is_empty() && rules.block_end != "}");
        let rest = &piece[index..];
        if let Some(first) =
            rest.iter().find(|line| !line.is_aside).filter(|first| opens_block && first.indent > indent)
        {
            // What is less indented than the body's first line, but more than the piece, may be the rest of a condition.
            let is_inside = |line: &&Line| {
                line.is_aside || line.indent >= first.indent || (line.indent > indent && !continues(line.first))
            };
            let length = rest.iter().take_while(is_inside).count();
            bodies.push(index..index + length);
            index += length;
        }
    }
    bodies
}
