//! Says where chunks are, in the terms that callers use: UTF-16 offsets, lines and headings.

use std::ops::Range;

use super::Chunk;
use crate::format::Layout;
use crate::position::Locator;

/// White space that is looked past. The bound keeps a text of nothing else linear.
const LOOK_CHARS: usize = 256;

/// The first character from `start` on that is not white space. A chunk lies under whatever that character does.
pub(super) fn first_visible(text: &str, start: usize) -> usize {
    let visible = text[start..].char_indices().take(LOOK_CHARS).find(|(_, character)| !character.is_whitespace());
    start + visible.map_or(0, |(offset, _)| offset)
}

/// Where one chunk is.
pub struct Place {
    /// In UTF-16 units.
    pub units: Range<usize>,
    /// From 1.
    pub start_line: usize,
    /// Inclusive.
    pub end_line: usize,
    /// The header or fence that it starts under.
    pub opening: Option<Range<usize>>,
}

/// Locates the chunks of one document. Asking for them in order takes one pass in all.
pub struct Located<'a> {
    text: &'a str,
    layout: &'a Layout,
    locator: Locator<'a>,
    path: Vec<usize>,
}

impl<'a> Located<'a> {
    /// At the start of the document.
    pub fn new(text: &'a str, layout: &'a Layout) -> Self {
        Self { text, layout, locator: Locator::new(text), path: Vec::new() }
    }

    /// Where `chunk` is, and the indices of the headings that it starts under, outermost first.
    pub fn place(&mut self, Chunk { bytes, .. }: &Chunk) -> (Place, &[usize]) {
        let at = first_visible(&self.text[..bytes.end], bytes.start);
        self.path.clear();
        self.path.extend(self.layout.ancestry(self.layout.heading_at(at)));
        self.path.reverse();
        let (start_line, end_line) = self.locator.lines(bytes);
        let units = self.locator.units(bytes.start)..self.locator.units(bytes.end);
        (Place { units, start_line, end_line, opening: self.layout.opening_at(at) }, &self.path)
    }
}
