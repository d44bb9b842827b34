//! Writes results as runs of numbers, which `native/records.js` reads back.
//!
//! Text crosses as UTF-16 offsets into the caller's own string: slicing it there is far cheaper than making strings
//! here, and keeps lone surrogates as they were.

use std::ops::Range;

use napi::bindgen_prelude::Uint32Array;

use crate::format::{Heading, Title, range_of, trimmed_lines};
use crate::outline::Section;
use crate::position::Locator;
use crate::split::Place;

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
    pub fn stretch(&mut self, place: &Place, tokens: usize) {
        let numbers = [place.units.start, place.units.end, tokens, place.start_line, place.end_line];
        self.numbers.extend(numbers.map(narrow));
    }

    /// How many UTF-16 units a text has that is not in the source, and those units.
    pub fn string(&mut self, text: &str) {
        self.number(crate::count::utf16_units(text.as_bytes()));
        self.numbers.extend(text.encode_utf16().map(u32::from));
    }

    /// How many lines of the source a title has, and the range of each; or 0, and the title as a string.
    pub fn title(&mut self, heading: Option<&Heading>) {
        let count_at = self.numbers.len();
        self.number(0);
        match heading.map(|heading| &heading.name) {
            Some(Title::Made(title)) => return self.string(title),
            Some(Title::Source(bytes)) => {
                for line in trimmed_lines(self.source, bytes.clone()) {
                    self.range(&range_of(self.source, line));
                    self.numbers[count_at] += 1;
                }
            }
            None => {}
        }
        if self.numbers[count_at] == 0 {
            self.number(0);
        }
    }

    /// Level, title, line and signature, which is empty if there is none.
    pub fn heading(&mut self, heading: &Heading) {
        self.number(heading.level.into());
        self.title(Some(heading));
        self.number(heading.line);
        self.string(&heading.signature(self.source).unwrap_or_default());
    }

    /// Level, title and stretch.
    pub fn section(&mut self, section: &Section, tokens: usize) {
        self.number(section.level().into());
        self.title(section.heading);
        self.range(&section.bytes);
        let (start_line, end_line) = self.locator.lines(&section.bytes);
        self.numbers.extend([tokens, start_line, end_line].map(narrow));
    }

    /// Writes the numbers into the caller's `scratch` if they fit, since a new array costs more than a small job.
    pub fn finish(self, scratch: &mut [u32]) -> Option<Uint32Array> {
        let Some(room) = scratch.get_mut(..self.numbers.len()) else { return Some(self.numbers.into()) };
        room.copy_from_slice(&self.numbers);
        None
    }
}
