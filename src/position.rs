//! Lines and UTF-16 offsets of places in UTF-8 text.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use crate::count::utf16_units;

/// The byte that ends a line: LF, or CR in a text with no LF. Elsewhere a lone CR (a progress bar in a log) ends
/// none, so that line numbers agree with `grep -n`.
pub fn line_break(text: &str) -> u8 {
    if memchr(b'\n', text.as_bytes()).is_some() { b'\n' } else { b'\r' }
}

/// Where a line starts, counting from 1. A line break at the very end starts no line.
pub fn line_offset(text: &str, line: usize) -> Option<usize> {
    let mut starts = std::iter::once(0).chain(memchr_iter(line_break(text), text.as_bytes()).map(|end| end + 1));
    starts.nth(line.checked_sub(1)?).filter(|&start| start < text.len())
}

/// A running total over a text that moves to wherever it is asked, at the cost of the distance.
#[derive(Default)]
struct Tally {
    offset_bytes: usize,
    total: usize,
}

impl Tally {
    fn at(&mut self, text: &[u8], offset_bytes: usize, count: impl Fn(&[u8]) -> usize) -> usize {
        if offset_bytes >= self.offset_bytes {
            self.total += count(&text[self.offset_bytes..offset_bytes]);
        } else {
            self.total -= count(&text[offset_bytes..self.offset_bytes]);
        }
        self.offset_bytes = offset_bytes;
        self.total
    }
}

/// Translates byte offsets. Asking in nearly rising order takes one pass in all.
pub struct Locator<'a> {
    text: &'a [u8],
    line_break: u8,
    breaks: Tally,
    units: Tally,
}

impl<'a> Locator<'a> {
    /// A locator at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), line_break: line_break(text), breaks: Tally::default(), units: Tally::default() }
    }

    /// The UTF-16 offset of a byte offset.
    pub fn units(&mut self, offset_bytes: usize) -> usize {
        self.units.at(self.text, offset_bytes, utf16_units)
    }

    /// The line, from 1, that holds a byte. A line break belongs to the line that it ends.
    pub fn line(&mut self, offset_bytes: usize) -> usize {
        1 + self.breaks.at(self.text, offset_bytes, |bytes| memchr_iter(self.line_break, bytes).count())
    }

    /// The first and last line of a range that is not empty.
    pub fn lines(&mut self, bytes: &Range<usize>) -> (usize, usize) {
        (self.line(bytes.start), self.line(bytes.end - 1))
    }
}
