//! The lines around one line, for where no heading gives them bounds.

use std::ops::Range;

use super::source::Opened;
use crate::Result;
use crate::position::line_break;

/// About so many tokens are shown around a line.
pub const AROUND_TOKENS: usize = 400;
/// A line that alone has far more comes in pages of this size.
pub const LONG_LINE_PAGE_BYTES: usize = 2000;

/// The whole line that holds the byte at `offset`, and the nearest lines on both sides of it, inside `within`.
pub fn lines_around(document: &Opened, within: &Range<usize>, offset: usize) -> Result<Range<usize>> {
    let (text, line_break) = (document.text, char::from(line_break(document.text)));
    let line_start = text[within.start..offset].rfind(line_break).map_or(within.start, |at| within.start + at + 1);
    let mut earlier = text[within.start..line_start].split_inclusive(line_break).rev();
    let mut later = text[line_start..within.end].split_inclusive(line_break);
    let own = later.next().unwrap_or_default();
    let mut tokens = document.counter.count(own, document.control)?;
    // The length of a line that still fits.
    let mut take = |line: Option<&str>| -> Result<Option<usize>> {
        let Some(line) = line else { return Ok(None) };
        let with_line = tokens + document.counter.count(line, document.control)?.max(1);
        Ok((with_line <= AROUND_TOKENS).then(|| {
            tokens = with_line;
            line.len()
        }))
    };
    let (mut bytes, mut before, mut after) = (line_start..line_start + own.len(), Some(0), Some(0));
    while before.is_some() || after.is_some() {
        before = take(before.and_then(|_| earlier.next()))?;
        after = take(after.and_then(|_| later.next()))?;
        bytes = bytes.start - before.unwrap_or(0)..bytes.end + after.unwrap_or(0);
    }
    Ok(bytes)
}
