//! Chooses where one chunk ends.
//!
//! Only the text around the cut is examined. From the paragraph down, the piece that straddles the end of the
//! chunk's room is found; if it fits a chunk of its own it is kept whole, and otherwise the next level is tried.

use std::ops::Range;

use super::bonds::Bonds;
use super::boundary::{Boundaries, Level, is_space};
use crate::Result;
use crate::count::Ruler;

/// Bytes past the budget's reach that are searched for the end of a piece, to cover its trailing white space.
const TRAILING_BYTES: usize = 64;

/// When a piece counts as fitting a chunk of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// Its text fits; the white space after it may spill into the next chunk.
    Text,
    /// It fits together with the white space after it.
    TextAndSpace,
}

/// The end of a chunk.
pub struct Cut {
    pub at: usize,
    /// The end of the piece that did not get in; less room than that gives the same cut.
    pub next: usize,
}

pub struct Cutter<'a> {
    pub ruler: Ruler<'a>,
    pub boundaries: Boundaries<'a>,
    pub bonds: Bonds,
    pub budget: usize,
}

impl Cutter<'_> {
    fn fits(&self, bytes: Range<usize>) -> Result<bool> {
        Ok(self.ruler.count(bytes)? <= self.budget)
    }

    fn bond_at(&self, at: usize, introductions: bool) -> Result<Option<Range<usize>>> {
        self.bonds.broken_by(at, introductions, |bytes| self.fits(bytes))
    }

    /// The last boundary in `from..=to` that breaks no bond.
    fn last_free(&self, level: Level, from: usize, mut to: usize, introductions: bool) -> Result<Option<usize>> {
        while let Some(at) = self.boundaries.last(level, from..=to) {
            match self.bond_at(at, introductions)? {
                Some(bond) if at > from => to = bond.start.max(from),
                _ => return Ok(Some(at)),
            }
        }
        Ok(None)
    }

    /// The end of the piece that starts at `start` and runs past the end of the chunk's `room`, if it fits a chunk.
    fn fitting_end(
        &self,
        level: Level,
        start: usize,
        room: Range<usize>,
        fit: Fit,
        introductions: bool,
    ) -> Result<Option<usize>> {
        let (is_first, room_end) = (start == room.start, room.end);
        let text = self.ruler.text;
        let trimmed = |end: usize| start + text[start..end].trim_end_matches(is_space).len();
        let (mut from, mut allowance) = (room_end + 1, self.budget + self.budget / 8 + 1);
        let end = loop {
            let horizon = text.ceil_char_boundary(self.ruler.reach(start, allowance).max(room_end) + TRAILING_BYTES);
            if let Some(end) = self.boundaries.first(level, from..=horizon, start) {
                match self.bond_at(end, introductions)? {
                    Some(bond) => from = bond.end,
                    None => break end,
                }
            } else if self.fits(start..horizon)? {
                // A sampled reach fell short.
                allowance *= 2;
            } else if horizon - trimmed(horizon) >= TRAILING_BYTES / 2
                && self.bond_at(horizon, introductions)?.is_none()
            {
                break horizon;
            } else {
                return Ok(None);
            }
        };
        // A piece that merely waits for the next chunk is not tokenized if it is well within the budget.
        let surely_fits = !is_first && self.ruler.estimate(start..end) <= self.budget - self.budget / 4;
        if surely_fits || self.fits(start..end)? {
            return Ok(Some(end));
        }
        let text_end = trimmed(end);
        // No byte of white space costs more than a token, give or take one at the joint.
        let is_hopeless = self.ruler.count(start..end)? > self.budget + (end - text_end) + 1;
        if fit == Fit::TextAndSpace
            || text_end == start
            || text_end == end
            || is_hopeless
            || !self.fits(start..text_end)?
        {
            return Ok(None);
        }
        match text[text_end..end].find(self.boundaries.line_break()) {
            Some(index) if self.fits(start..text_end + index + 1)? => Ok(Some(text_end + index + 1)),
            _ => Ok(Some(text_end)),
        }
    }

    /// Whether `lead` is only white space, and fits a chunk together with the piece that ends at `end`.
    fn takes_blank_lead(&self, lead: Range<usize>, end: usize) -> Result<bool> {
        Ok(self.ruler.text[lead.clone()].trim_start().is_empty() && self.fits(lead.start..end)?)
    }

    /// Where a chunk whose new text starts at `from` ends, if it has room up to `room_end`. The cut is after `from`.
    /// It is after `room_end` only to keep the first piece whole, or to bring one character.
    pub fn cut(&self, from: usize, room_end: usize, fit: Fit) -> Result<Cut> {
        let text = self.ruler.text;
        if room_end == text.len() {
            return Ok(Cut { at: room_end, next: usize::MAX });
        }
        for introductions in [true, false] {
            for level in Level::DESCENDING {
                let Some(start) = self.last_free(level, from, room_end, introductions)? else { continue };
                match self.fitting_end(level, start, from..room_end, fit, introductions)? {
                    Some(end) if start == from || self.takes_blank_lead(from..start, end)? => {
                        return Ok(Cut { at: end, next: end + 1 });
                    }
                    Some(end) => return Ok(Cut { at: start, next: end }),
                    // An introduction that fits no chunk with what it introduces gains nothing by waiting for the next.
                    None if level == Level::CodePoint && start > from && !introductions => {
                        return Ok(Cut { at: start, next: room_end + 1 });
                    }
                    None => {}
                }
            }
        }
        let at = text.ceil_char_boundary(from + 1);
        Ok(Cut { at, next: at + 1 })
    }
}
