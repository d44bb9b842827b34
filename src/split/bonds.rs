//! The places where Markdown forbids a cut.

use std::cell::Cell;
use std::ops::Range;

use crate::Result;
use crate::markdown::Structure;

/// A stretch that stays whole if it fits the budget, which is found out when a cut first falls in it.
struct Whole {
    bytes: Range<usize>,
    fits: Cell<Option<bool>>,
}

/// Stretches of a text with no cut strictly inside. Each list is in order and free of overlaps.
#[derive(Default)]
pub struct Bonds {
    /// Code blocks and tables.
    blocks: Vec<Whole>,
    /// The line that each block's opening introduces, which is not broken merely to stay with that opening.
    first_lines: Vec<Whole>,
    /// From each heading, table header or opening fence into the first character of what it introduces.
    introductions: Vec<Range<usize>>,
}

fn around<T>(list: &[T], at: usize, bytes: impl Fn(&T) -> &Range<usize>) -> Option<&T> {
    list.get(list.partition_point(|item| bytes(item).end <= at)).filter(|item| bytes(item).start < at)
}

impl Bonds {
    /// The bonds of `text`, which starts at `offset_bytes` of the document that `structure` describes.
    pub fn new(text: &str, offset_bytes: usize, structure: &Structure, line_break: char) -> Self {
        let local = |bytes: &Range<usize>| {
            Some(bytes.start.checked_sub(offset_bytes)?..bytes.end - offset_bytes)
                .filter(|bytes| bytes.end <= text.len())
        };
        let whole = |bytes: Range<usize>| {
            let end = bytes.start + text[bytes.clone()].trim_end().len();
            Whole { bytes: bytes.start..end, fits: Cell::new(None) }
        };
        let content_after = |at: usize| text.len() - text[at..].trim_start().len();

        let mut bonds = Self::default();
        let mut introductions: Vec<_> = structure.headings.iter().filter_map(|heading| local(&heading.bytes)).collect();
        for block in &structure.blocks {
            let Some(bytes) = local(&block.bytes) else { continue };
            let mut lines = text[bytes.clone()].split_inclusive(line_break);
            let body = bytes.start + lines.by_ref().take(block.opening_lines).map(str::len).sum::<usize>();
            if let Some(line) = lines.next().filter(|_| body > bytes.start) {
                introductions.push(bytes.start..body);
                bonds.first_lines.push(whole(body..body + line.len()));
            }
            bonds.blocks.push(whole(bytes));
        }
        introductions.sort_by_key(|bytes| bytes.start);
        for bytes in introductions {
            let end = (content_after(bytes.end) + 1).min(text.len());
            match bonds.introductions.last_mut() {
                Some(last) if bytes.start < last.end => last.end = last.end.max(end),
                _ => bonds.introductions.push(bytes.start..end),
            }
        }
        bonds
    }

    /// A bond that a cut at `at` would break. Those of introductions count only with `introductions`.
    pub fn broken_by(
        &self,
        at: usize,
        introductions: bool,
        fits: impl Fn(Range<usize>) -> Result<bool>,
    ) -> Result<Option<Range<usize>>> {
        for list in [&self.blocks, &self.first_lines] {
            let Some(whole) = around(list, at, |whole| &whole.bytes) else { continue };
            if whole.fits.get().is_none() {
                whole.fits.set(Some(fits(whole.bytes.clone())?));
            }
            if whole.fits.get() == Some(true) {
                return Ok(Some(whole.bytes.clone()));
            }
        }
        Ok(around(&self.introductions, at, |bytes| bytes).filter(|_| introductions).cloned())
    }
}
