//! What a format says about a document: all that the outline, the sections and the splitter know of it.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr2_iter;

use crate::position::Locator;
use crate::{Limit, Result};

/// A title is cut off here. Every chunk carries the titles above it, so an endless one would be copied without end.
pub const MAX_TITLE_BYTES: usize = 1000;
/// A signature is cut off here.
const MAX_SIGNATURE_BYTES: usize = 200;
/// Only the first few syntax errors are worth naming.
pub const MAX_SYNTAX_ERRORS: usize = 20;
/// The end of a section that runs to the next heading of its level or higher, until [`Layout::finish`] finds it.
const OPEN: usize = usize::MAX;
const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];

/// The name of a section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Title {
    /// Text of the document. If it has several lines, they are joined by spaces.
    Source(Range<usize>),
    /// Text that is not in the document as it stands, such as HTML without its tags.
    Made(String),
}

/// A heading, or in source code a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// From 1. Higher in the outline is lower in number.
    pub level: u8,
    /// [`Self::title`] gives its text.
    pub name: Title,
    /// The line, from 0, on which its section starts.
    pub line: usize,
    /// All that it governs, itself and its subsections included.
    pub section: Range<usize>,
    /// The index of the heading whose section holds this one.
    pub parent: Option<usize>,
    /// Where a definition's first lines are, up to its body. [`Self::signature`] gives their text.
    pub(super) head: Range<usize>,
}

/// Lines that go on from an opening, which a chunk that starts among them needs to be read alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Continuation {
    /// The rows of a table, or the lines of a code block.
    pub within: Range<usize>,
    /// The table's header, or the opening fence.
    pub opening: Range<usize>,
}

/// The structure of one document. Offsets are in bytes, and every list is in the order of its starts.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// Their sections nest.
    pub headings: Vec<Heading>,
    /// Stretches that are not cut if they fit a chunk. They nest.
    pub kept_whole: Vec<Range<usize>>,
    /// Stretches that stay with the first word after them, where that breaks nothing else.
    pub introductions: Vec<Range<usize>>,
    /// Places inside a line that are as good to cut at as the start of one.
    pub cuts: Vec<usize>,
    /// They do not overlap.
    pub continuations: Vec<Continuation>,
    /// The format's parser gave up, so the document is taken for plain text.
    pub is_unparsed: bool,
    /// The first few lines, from 1, that the parser could not read. What is defined there may have no heading.
    pub syntax_error_lines: Vec<usize>,
    /// Where those errors are, until [`Self::finish`] finds their lines.
    pub(super) syntax_errors: Vec<usize>,
}

/// Where `part`, a slice of `text`, lies in it.
pub fn range_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The lines of `text[bytes]` that are not blank, trimmed.
pub fn trimmed_lines(text: &str, bytes: Range<usize>) -> impl Iterator<Item = &str> {
    let (all, mut start) = (&text[bytes], 0);
    let ends = memchr2_iter(b'\n', b'\r', all.as_bytes()).chain([all.len()]);
    ends.map(move |end| all[std::mem::replace(&mut start, end)..end].trim_matches(BLANK))
        .filter(|line| !line.is_empty())
}

impl Heading {
    /// Its title on one line, without the format's markers. `text` is the document.
    pub fn title<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        match &self.name {
            Title::Made(title) => title.into(),
            Title::Source(bytes) => {
                let lines = trimmed_lines(text, bytes.clone()).map(Cow::from);
                lines.reduce(|title, line| title + " " + line).unwrap_or_default()
            }
        }
    }

    /// A definition's first lines up to its body, as one line. None if they say no more than the title.
    pub fn signature<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let mut signature = trimmed_lines(text, self.head.clone()).map(Cow::from).reduce(|before, line| {
            if line.starts_with([')', ']']) {
                [before.trim_end_matches(','), &line].concat().into()
            } else if before.ends_with(['(', '[']) {
                before + line
            } else {
                before + " " + line
            }
        })?;
        if signature.len() > MAX_SIGNATURE_BYTES {
            signature = format!("{}…", &signature[..signature.floor_char_boundary(MAX_SIGNATURE_BYTES)]).into();
        }
        (signature != self.title(text)).then_some(signature)
    }
}

/// What formats call, in any order but for headings, which come in the document's.
impl Layout {
    /// Adds a heading whose own lines are `bytes`. Its section runs to the next heading of its level or higher.
    pub(super) fn add_heading(&mut self, level: u8, name: Title, bytes: Range<usize>) -> Result<()> {
        self.add_section(level, name, bytes.start..OPEN)?;
        self.introductions.push(bytes);
        Ok(())
    }

    /// Adds a heading whose section has an end of its own.
    pub(super) fn add_section(&mut self, level: u8, name: Title, section: Range<usize>) -> Result<()> {
        self.add_definition(level, name, section, 0..0)
    }

    /// Adds such a heading whose signature is at `head`.
    pub(super) fn add_definition(
        &mut self,
        level: u8,
        name: Title,
        section: Range<usize>,
        head: Range<usize>,
    ) -> Result<()> {
        self.headings.push(Heading { level, name, line: 0, section, parent: None, head });
        Limit::Headings.check(self.headings.len())
    }

    /// Adds a stretch that is kept whole. The white space at its end is not part of it.
    pub(super) fn keep_whole(&mut self, text: &str, bytes: Range<usize>) {
        self.kept_whole.push(bytes.start..bytes.start + text[bytes].trim_end().len());
    }

    /// Adds a block of lines, such as a table, whose opening lines end at `body_start`. The opening stays with the
    /// first line after it, and is the context of the rest.
    pub(super) fn add_block(&mut self, text: &str, bytes: Range<usize>, body_start: usize) {
        let first_line = text[body_start..bytes.end].split_inclusive('\n').next().unwrap_or_default();
        self.add_rows(text, bytes, body_start..body_start + first_line.len());
    }

    /// [`Self::add_block`], for a block whose first row after its opening need not be one line.
    pub(super) fn add_rows(&mut self, text: &str, bytes: Range<usize>, first_row: Range<usize>) {
        self.keep_whole(text, bytes.clone());
        if first_row.is_empty() {
            return;
        }
        let body_start = first_row.start;
        // That row is not broken merely to stay with the opening.
        self.keep_whole(text, first_row);
        self.introductions.push(bytes.start..body_start);
        self.continuations.push(Continuation { within: body_start..bytes.end, opening: bytes.start..body_start });
    }

    /// Puts every offset where `moved` says, which must keep them in order.
    pub(super) fn move_offsets(&mut self, moved: impl Fn(usize) -> usize) {
        let move_range = |bytes: &mut Range<usize>| *bytes = moved(bytes.start)..moved(bytes.end);
        for heading in &mut self.headings {
            move_range(&mut heading.section);
            move_range(&mut heading.head);
            if let Title::Source(bytes) = &mut heading.name {
                move_range(bytes);
            }
        }
        let continuations = self.continuations.iter_mut().flat_map(|rest| [&mut rest.within, &mut rest.opening]);
        self.kept_whole.iter_mut().chain(&mut self.introductions).chain(continuations).for_each(move_range);
        self.cuts.iter_mut().chain(&mut self.syntax_errors).for_each(|at| *at = moved(*at));
    }

    /// Moves everything along, for a text that was parsed without its first `distance` bytes.
    pub(super) fn shift(&mut self, distance: usize) {
        self.move_offsets(|at| at.saturating_add(distance));
        // What was left out is part of the first line.
        if let Some(first) = self.headings.first_mut().filter(|first| first.section.start == distance) {
            first.section.start = 0;
        }
    }

    /// Puts the lists in order, and works out each heading's line, parent and end.
    pub(super) fn finish(&mut self, text: &str) {
        self.kept_whole.sort_by_key(|bytes| (bytes.start, std::cmp::Reverse(bytes.end)));
        self.introductions.sort_by_key(|bytes| bytes.start);
        self.continuations.sort_by_key(|rest| rest.within.start);
        self.cuts.sort_unstable();

        let (mut locator, mut errors) = (Locator::new(text), std::mem::take(&mut self.syntax_errors));
        errors.sort_unstable();
        // An error at the very end is on the last line that holds anything.
        let last = text.trim_end().len().saturating_sub(1);
        self.syntax_error_lines = errors.into_iter().map(|at| locator.line(at.min(last))).collect();
        self.syntax_error_lines.dedup();
        self.syntax_error_lines.truncate(MAX_SYNTAX_ERRORS);

        for index in 0..self.headings.len() {
            let (earlier, [heading, ..]) = self.headings.split_at_mut(index) else { break };
            let (start, mut parent) = (heading.section.start, index.checked_sub(1));
            while let Some(above) = parent
                .map(|parent| &mut earlier[parent])
                .filter(|above| above.level >= heading.level || above.section.end <= start)
            {
                above.section.end = above.section.end.min(start);
                parent = above.parent;
            }
            (heading.parent, heading.line) = (parent, locator.line(start) - 1);
            match &mut heading.name {
                Title::Source(bytes) => {
                    bytes.end = bytes.end.min(text.floor_char_boundary(bytes.start + MAX_TITLE_BYTES));
                }
                Title::Made(title) => title.truncate(title.floor_char_boundary(MAX_TITLE_BYTES)),
            }
        }
        for index in 0..self.headings.len() {
            let outer_end = self.headings[index].parent.map_or(text.len(), |parent| self.headings[parent].section.end);
            self.headings[index].section.end = self.headings[index].section.end.min(outer_end);
        }
    }
}

/// What readers of a layout ask.
impl Layout {
    /// The heading `index` and those above it, innermost first.
    pub fn ancestry(&self, index: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(index, |&index| self.headings[index].parent)
    }

    /// The index of the innermost heading whose section holds a byte.
    pub fn heading_at(&self, offset_bytes: usize) -> Option<usize> {
        let last_started =
            self.headings.partition_point(|heading| heading.section.start <= offset_bytes).checked_sub(1);
        self.ancestry(last_started).find(|&index| offset_bytes < self.headings[index].section.end)
    }

    /// The headings whose sections start within `bytes`.
    pub fn headings_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let before = |offset: usize| self.headings.partition_point(|heading| heading.section.start < offset);
        before(bytes.start)..before(bytes.end)
    }

    /// The header or fence that a byte lies under.
    pub fn opening_at(&self, offset_bytes: usize) -> Option<Range<usize>> {
        let last_started = self.continuations.partition_point(|rest| rest.within.start <= offset_bytes).checked_sub(1);
        let rest = &self.continuations[last_started?];
        (offset_bytes < rest.within.end).then(|| rest.opening.clone())
    }
}
