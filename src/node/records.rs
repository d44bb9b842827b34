//! Writes results as runs of numbers, which `native/records.js` reads back.
//!
//! Text crosses as UTF-16 offsets into the caller's own string: slicing it there is far cheaper than making strings
//! here, and keeps lone surrogates as they were.

use std::ops::Range;

use napi::bindgen_prelude::Uint32Array;

use crate::markdown::{Heading, Section};
use crate::position::Locator;

/// A count or an offset of a string within the limit.
pub fn narrow(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

pub struct Records<'a> {
    source: &'a str,
    locator: Locator<'a>,
    numbers: Vec<u32>,
}

impl<'a> Records<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, locator: Locator::new(source), numbers: Vec::with_capacity(64) }
    }

    pub fn number(&mut self, number: usize) {
        self.numbers.push(narrow(number));
    }

    /// Start and end.
    fn range(&mut self, bytes: &Range<usize>) {
        for offset_bytes in [bytes.start, bytes.end] {
            let offset_units = self.locator.units(offset_bytes);
            self.number(offset_units);
        }
    }

    /// Start, end, tokens, first line and last line.
    pub fn stretch(&mut self, bytes: &Range<usize>, tokens: usize) {
        self.range(bytes);
        let (first, last) = self.locator.lines(bytes);
        for number in [tokens, first, last] {
            self.number(number);
        }
    }

    /// How many lines a title has, and the range of each.
    pub fn title(&mut self, heading: Option<&Heading>) {
        let count_at = self.numbers.len();
        self.number(0);
        for line in heading.into_iter().flat_map(|heading| heading.title_lines(self.source)) {
            self.range(&line);
            self.numbers[count_at] += 1;
        }
    }

    /// Level, title and stretch.
    pub fn section(&mut self, section: &Section, tokens: usize) {
        self.number(section.level().into());
        self.title(section.heading);
        self.stretch(&section.bytes, tokens);
    }

    /// Writes the numbers into the caller's `scratch` if they fit, since a new array costs more than a small job.
    pub fn finish(self, scratch: &mut [u32]) -> Option<Uint32Array> {
        let Some(room) = scratch.get_mut(..self.numbers.len()) else { return Some(self.numbers.into()) };
        room.copy_from_slice(&self.numbers);
        None
    }
}
