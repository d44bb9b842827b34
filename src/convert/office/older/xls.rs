//! Weighs an `.xls`.
//!
//! Its first records say where each sheet starts, which may be anywhere, even inside another. So each sheet is weighed
//! from there. A cell is much larger than its record if it shows a shared string, or has a long number format.

use std::collections::HashMap;

use super::{Budget, number_at};
use crate::Reason;

const START: usize = 0x809;
const END: usize = 0x0A;
const CONTINUED: usize = 0x3C;
const STRINGS: usize = 0xFC;

/// A record's type and body.
type Record<'a> = (usize, &'a [u8]);

/// The records from a `START` to its `END`, each with whether it lies in a further such pair, as a chart's do.
fn records(stream: &[u8], start: usize) -> impl Iterator<Item = (Record<'_>, bool)> + Clone {
    let mut rest = stream.get(start..).filter(|rest| number_at::<2>(rest, 0) == START).unwrap_or_default();
    let mut depth = 0_usize;
    std::iter::from_fn(move || {
        let (kind, record);
        (kind, (record, rest)) = (number_at::<2>(rest, 0), rest.split_at_checked(4 + number_at::<2>(rest, 2))?);
        depth = depth + usize::from(kind == START) - usize::from(kind == END);
        (depth > 0).then(|| ((kind, &record[4..]), depth > 1))
    })
}

/// The length in characters of each of a workbook's shared strings, from the records that hold them.
///
/// A string may go on in the next record, which then says anew whether its characters take one byte or two.
fn string_lengths<'a>(mut parts: impl Iterator<Item = &'a [u8]>, count: usize) -> Vec<usize> {
    let Some(mut rest) = parts.next().and_then(|first| first.get(8..)) else { return Vec::new() };
    let read_string = || {
        if rest.is_empty() {
            rest = parts.next()?;
        }
        let (length, mut flags) = (number_at::<2>(rest, 0), *rest.get(2)?);
        let (style_bytes, guide_bytes) = (if flags & 8 == 0 { 0 } else { 2 }, if flags & 4 == 0 { 0 } else { 4 });
        let mut trailing = 4 * number_at::<2>(rest.get(3..3 + style_bytes)?, 0);
        trailing += number_at::<4>(rest.get(3 + style_bytes..3 + style_bytes + guide_bytes)?, 0);
        rest = &rest[3 + style_bytes + guide_bytes..];
        let mut characters = length;
        while characters << (flags & 1) > rest.len() {
            characters -= rest.len() >> (flags & 1);
            (flags, rest) = parts.next()?.split_first().map(|(flags, rest)| (*flags, rest))?;
        }
        trailing += characters << (flags & 1);
        while trailing > rest.len() {
            (trailing, rest) = (trailing - rest.len(), parts.next()?);
        }
        rest = &rest[trailing..];
        Some(length)
    };
    std::iter::from_fn(read_string).take(count).collect()
}

/// The most that a number format adds to a cell.
#[derive(Clone, Copy, Default)]
struct NumberFormat {
    bytes: usize,
    /// Each `@` shows the cell's text.
    text_copies: usize,
}

impl NumberFormat {
    fn max(self, other: Self) -> Self {
        Self { bytes: self.bytes.max(other.bytes), text_copies: self.text_copies.max(other.text_copies) }
    }
}

/// What the sheets share.
#[derive(Default)]
struct Workbook {
    sheet_starts: Vec<usize>,
    string_lengths: Vec<usize>,
    /// What a string counts for whose length could not be read.
    longest_possible_string: usize,
    formats: HashMap<usize, NumberFormat>,
    /// The key in `formats` of each of the cells' styles.
    styles: Vec<usize>,
}

/// How many places a number's first digit is from its point. They are all written out.
fn digits(number: f64) -> usize {
    let exponent = (number.to_bits() >> 52 & 0x7FF) as usize;
    if number == 0.0 || !number.is_finite() { 0 } else { exponent.abs_diff(1023) / 3 }
}

/// The same for a number in four bytes, which are a small integer or the top of a float.
fn packed_digits(packed: usize) -> usize {
    if packed & 2 == 0 { digits(f64::from_bits((packed as u64 & !3) << 32)) } else { 0 }
}

impl Workbook {
    fn read(stream: &[u8], budget: &Budget) -> Result<Self, Reason> {
        const PASSWORD: usize = 0x2F;
        const SHEET: usize = 0x85;
        const STYLE: usize = 0xE0;
        const FORMAT: usize = 0x41E;
        let (mut workbook, mut records) = (Self::default(), records(stream, 0));
        while let Some(((kind, body), is_nested)) = records.next() {
            // A format is parsed into as much as a token for each byte.
            budget.keep(if kind == FORMAT { 256 + 64 * body.len() } else { 64 })?;
            match kind {
                _ if is_nested => {}
                PASSWORD => return Err(Reason::Encrypted),
                SHEET => workbook.sheet_starts.push(number_at::<4>(body, 0)),
                STYLE if body.len() >= 4 => workbook.styles.push(number_at::<2>(body, 2)),
                FORMAT => {
                    let found =
                        NumberFormat { bytes: body.len(), text_copies: memchr::memchr_iter(b'@', body).count() };
                    let format = workbook.formats.entry(number_at::<2>(body, 0)).or_default();
                    *format = format.max(found);
                }
                STRINGS => {
                    let more = records.clone().map_while(|((kind, body), _)| (kind == CONTINUED).then_some(body));
                    let parts = std::iter::once(body).chain(more);
                    let bytes: usize = parts.clone().map(<[u8]>::len).sum();
                    let count = if body.len() < 8 { bytes / 3 } else { number_at::<4>(body, 4).min(bytes / 3) };
                    budget.keep(80 * count + 2 * bytes)?;
                    workbook.string_lengths = string_lengths(parts, count);
                    workbook.longest_possible_string = bytes.min(u16::MAX.into());
                }
                _ => {}
            }
        }
        Ok(workbook)
    }

    /// The format of the style that is named at `offset` of a cell's record.
    fn format_at(&self, body: &[u8], offset: usize) -> NumberFormat {
        let key = self.styles.get(number_at::<2>(body, offset));
        key.and_then(|key| self.formats.get(key)).copied().unwrap_or_default()
    }

    fn weigh_sheet(&self, stream: &[u8], start: usize, budget: &Budget) -> Result<(), Reason> {
        const FORMULA: usize = 0x06;
        const FORMULA_TEXT: usize = 0x207;
        const SHARED_TEXT: usize = 0xFD;
        const TEXT: usize = 0x204;
        const RICH_TEXT: usize = 0xD6;
        const NUMBER: usize = 0x203;
        const PACKED_NUMBER: usize = 0x27E;
        const PACKED_NUMBERS: usize = 0xBD;
        const TRUTH_OR_ERROR: usize = 0x205;
        const CONTROL: usize = 0x5D;
        const CAPTION: usize = 0x1B6;
        const MERGES: usize = 0xE5;
        let text = |format: NumberFormat, characters: usize| {
            let shown = characters * format.text_copies.max(1);
            budget.text(shown)?;
            // A character takes up to three bytes. Those of a short text are in the cell's own weight.
            budget.keep((3 * (shown + format.bytes)).saturating_sub(64))
        };
        let cell = |format: NumberFormat, characters: usize| {
            budget.blocks(1)?;
            budget.steps(4 * format.bytes)?;
            text(format, characters)
        };
        // A formula's text comes in a later record.
        let mut formulas_format = NumberFormat::default();
        budget.blocks(1)?;
        for ((kind, body), _) in records(stream, start) {
            budget.steps(32 + body.len())?;
            let format = || self.format_at(body, 4);
            match kind {
                NUMBER | FORMULA => {
                    let number = body.get(6..).and_then(<[u8]>::first_chunk).copied().map(f64::from_le_bytes);
                    cell(format(), number.map_or(0, digits))?;
                    if kind == FORMULA {
                        formulas_format = formulas_format.max(format());
                    }
                }
                FORMULA_TEXT => text(formulas_format, number_at::<2>(body, 0))?,
                SHARED_TEXT => {
                    let length = self.string_lengths.get(number_at::<4>(body, 6));
                    cell(format(), length.copied().unwrap_or(self.longest_possible_string))?;
                }
                TEXT | RICH_TEXT => cell(format(), number_at::<2>(body, 6))?,
                PACKED_NUMBER | PACKED_NUMBERS => {
                    for number in body.get(4..).unwrap_or_default().as_chunks::<6>().0 {
                        cell(self.format_at(number, 0), packed_digits(number_at::<4>(number, 2)))?;
                    }
                }
                TRUTH_OR_ERROR | CONTROL => budget.blocks(1)?,
                CAPTION => budget.text(number_at::<2>(body, 10))?,
                CONTINUED => budget.keep(64)?,
                MERGES => {
                    for range in body.get(2..).unwrap_or_default().as_chunks::<8>().0 {
                        let span = |at| number_at::<2>(range, at).abs_diff(number_at::<2>(range, at + 2)) + 1;
                        budget.covered_places(span(0) * span(4).min(256))?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

pub fn weigh(stream: &[u8], budget: &Budget) -> Result<(), Reason> {
    let workbook = Workbook::read(stream, budget)?;
    workbook.sheet_starts.iter().try_for_each(|&start| workbook.weigh_sheet(stream, start, budget))
}
