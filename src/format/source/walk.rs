//! Turns a syntax tree into a layout, in one walk.
//!
//! - A definition outside function bodies is a heading. Its section runs from the comments and decorators right above
//!   it to its own end.
//! - Every definition is kept whole if it fits, and so is every statement of several lines, with the comments above it.
//!   Those nest, so a long function is cut between its outermost statements, and only a statement that is too long
//!   itself is cut inside.
//! - In a long line, as in minified code, the start of each statement is a place to cut.
//!
//! A syntax error leaves an error node with ordinary nodes inside, so the walk still finds what it can.

use std::ops::Range;

use tree_sitter::{Node, Tree, TreeCursor};

use super::excerpt::Excerpt;
use super::rules::{Role, Rules};
use super::{Language, signature};
use crate::format::lines::{indented_start, is_blank, line_end};
use crate::format::{Layout, Title};
use crate::{Control, Result};

/// Nodes deeper than this are not visited, which bounds the walk's own stack.
const MAX_DEPTH: usize = 150;
/// Nor are definitions inside more than this many others outlined.
const MAX_LEVEL: u8 = 32;
/// A node of one line is large, and looked into, from this length.
const LONG_LINE_BYTES: usize = 240;

/// What a node learns from those above it.
#[derive(Clone, Default)]
struct Above {
    depth: usize,
    /// How many definitions it is in.
    level: u8,
    is_hidden: bool,
    /// Its parent is a large body, or the whole file.
    is_statement: bool,
    /// The wrapper that it is in.
    wrapper: Option<Extent>,
}

/// Where a definition is.
#[derive(Clone)]
struct Extent {
    code: Range<usize>,
    /// Where its comments and decorators start.
    preamble_start: usize,
}

/// The last run of comments and decorators.
struct Preamble {
    bytes: Range<usize>,
    /// It ends in something that belongs to the next node even across a blank line.
    is_binding: bool,
}

struct Walk<'a> {
    text: &'a str,
    excerpt: &'a Excerpt<'a>,
    rules: &'a Rules,
    roles: &'a [Role],
    control: &'a Control,
    preamble: Option<Preamble>,
    layout: Layout,
}

/// Its offsets are those of the excerpt's text.
pub fn layout_of(tree: &Tree, excerpt: &Excerpt, language: &Language, control: &Control) -> Result<Layout> {
    let (text, rules, roles) = (&*excerpt.text, language.rules, language.roles());
    let mut walk = Walk { text, excerpt, rules, roles, control, preamble: None, layout: Layout::default() };
    walk.visit_children(&mut tree.walk(), &Above { is_statement: true, ..Above::default() })?;
    Ok(walk.layout)
}

impl Walk<'_> {
    /// Where a node is, without the line break that some grammars end it with.
    fn bytes_of(&self, node: Node) -> Range<usize> {
        let (start, end) =
            (self.text.floor_char_boundary(node.start_byte()), self.text.floor_char_boundary(node.end_byte()));
        start..start + self.text[start..end].trim_ascii_end().len()
    }

    /// Where what starts at `start` starts with its comments and decorators.
    fn with_preamble(&self, start: usize) -> usize {
        let is_adjacent = |preamble: &&Preamble| {
            let Some(gap) = self.text.get(preamble.bytes.end..start) else { return false };
            gap.trim_ascii_end().is_empty() && (preamble.is_binding || gap.matches('\n').count() <= 1)
        };
        self.preamble.as_ref().filter(is_adjacent).map_or(start, |preamble| preamble.bytes.start)
    }

    fn note_preamble(&mut self, bytes: Range<usize>, role: Role) {
        let (start, text) = (self.with_preamble(bytes.start), &self.text[bytes.clone()]);
        let is_about_file =
            text.starts_with("#!") || self.rules.file_comment.is_some_and(|mark| text.starts_with(mark));
        // A comment after code is about that code.
        let belongs_to_next = role.is_decorator
            || (!is_about_file && (start < bytes.start || indented_start(self.text, start).is_some()));
        self.preamble = belongs_to_next.then_some(Preamble { bytes: start..bytes.end, is_binding: role.is_decorator });
    }

    /// `end`, or the end of its line if only punctuation or a comment follows.
    fn with_line_end(&self, end: usize) -> usize {
        let rest = self.text[end..].trim_start_matches([' ', '\t', '\r', ';', ',']);
        let is_last = rest.is_empty() || rest.starts_with('\n') || rest.starts_with(self.rules.line_comment);
        if is_last { line_end(self.text, end) } else { end }
    }

    /// Keeps `bytes` whole together with its indentation.
    fn keep_whole(&mut self, bytes: Range<usize>) {
        self.layout.kept_whole.push(indented_start(self.text, bytes.start).unwrap_or(bytes.start)..bytes.end);
    }

    fn title(&self, node: Node, name: Range<usize>) -> Title {
        match (self.rules.owner)(node, self.text).and_then(|owner| self.text.get(owner)) {
            Some(owner) => Title::Made(format!("{owner}.{}", &self.text[name])),
            None => Title::Source(name),
        }
    }

    fn add_definition(&mut self, node: Node, level: u8, name: Range<usize>, extent: &Extent) -> Result<()> {
        let head = signature::find(node, &extent.code, &name, self.text, self.roles);
        let extent = extent.preamble_start..extent.code.end;
        let start = indented_start(self.text, extent.start).unwrap_or(extent.start);
        let start = start.max(self.layout.headings.last().map_or(0, |before| before.section.start + 1));
        // Its comment and first line stay with what follows.
        let head_end = line_end(&self.text[..extent.end], name.start.min(extent.end));
        if head_end < extent.end {
            self.layout.introductions.push(extent.start..head_end);
        }
        let section = self.text.ceil_char_boundary(start)..self.with_line_end(extent.end);
        self.layout.add_definition(level, self.title(node, name), section, head)?;
        self.keep_whole(extent);
        Ok(())
    }

    fn add_statement(&mut self, start: usize, bytes: Range<usize>, is_large: bool) {
        if start < bytes.start {
            self.keep_whole(start..bytes.end);
            self.layout.introductions.push(start..bytes.start);
        }
        if is_large || start < bytes.start {
            self.keep_whole(bytes);
        }
    }

    fn visit(&mut self, cursor: &mut TreeCursor, node: Node, above: &Above) -> Result<()> {
        let role = Role::of(node, self.roles);
        let bytes = self.bytes_of(node);
        if role.is_comment || role.is_decorator {
            self.note_preamble(bytes, role);
            return Ok(());
        }
        let is_large = bytes.len() > LONG_LINE_BYTES || node.start_position().row < node.end_position().row;
        let starts_line = || indented_start(self.text, bytes.start).is_some();
        if above.is_statement && !starts_line() && self.text[..bytes.start].ends_with([';', '}']) {
            self.layout.cuts.push(bytes.start);
        }
        if !role.is_body && (above.is_statement || (is_large && indented_start(self.text, bytes.start).is_some())) {
            self.add_statement(self.with_preamble(bytes.start), bytes.clone(), is_large);
        }

        let is_closed = || role.is_opaque && !(self.rules.looks_inside)(node, self.text, self.excerpt.share(&bytes));
        let mut below = Above {
            depth: above.depth + 1,
            level: above.level,
            is_hidden: above.is_hidden || is_closed() || above.level == MAX_LEVEL,
            is_statement: role.is_body && is_large,
            wrapper: None,
        };
        if !above.is_hidden && (role.may_define || role.is_wrapper) {
            let extent = above
                .wrapper
                .clone()
                .unwrap_or(Extent { preamble_start: self.with_preamble(bytes.start), code: bytes });
            let name = role.may_define.then(|| (self.rules.name)(node, self.text)).flatten();
            if let Some(name) = name.filter(|name| self.text.get(name.clone()).is_some_and(|name| !is_blank(name))) {
                below.level += 1;
                self.add_definition(node, below.level, name, &extent)?;
            } else if role.is_wrapper && self.holds_one(node) {
                below.wrapper = Some(extent);
            }
        }
        if (is_large || !below.is_hidden) && below.depth < MAX_DEPTH {
            self.visit_children(cursor, &below)?;
        }
        Ok(())
    }

    /// Whether a wrapper is for one definition, unlike `const a = …, b = …`.
    fn holds_one(&self, wrapper: Node) -> bool {
        let may_define = |child: &Node| Role::of(*child, self.roles).may_define;
        wrapper.named_child_count() == 1
            || wrapper.named_children(&mut wrapper.walk()).filter(may_define).nth(1).is_none()
    }

    fn visit_children(&mut self, cursor: &mut TreeCursor, above: &Above) -> Result<()> {
        let mut has_next = cursor.goto_first_child();
        let has_children = has_next;
        while has_next {
            self.control.check()?;
            let node = cursor.node();
            if node.is_named() {
                self.visit(cursor, node, above)?;
            }
            has_next = cursor.goto_next_sibling();
        }
        if has_children {
            cursor.goto_parent();
        }
        Ok(())
    }
}
