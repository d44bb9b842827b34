//! Chooses where one chunk ends: step 2 of the module's algorithm.

use std::ops::Range;

use super::boundary::{Boundaries, Level, is_space};
use super::measure::Measure;
use super::unbroken::{Keep, Unbroken};
use crate::Result;

/// Bytes past the budget's reach that are searched for the end of a piece, to cover its trailing white space.
const TRAILING_BYTES: usize = 64;
/// The end of a piece is looked for this share of the budget further on, since a rough reach may fall short.
const SEARCH_MARGIN_DIVISOR: usize = 8;
/// A piece whose price leaves this share of the budget free fits without being counted.
const SURE_MARGIN_DIVISOR: usize = 4;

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

/// One kind of piece: what lies between two boundaries of a level that lie in no unbroken stretch.
#[derive(Clone, Copy)]
struct Pieces {
    level: Level,
    keep: Keep,
}

pub struct Cutter<'a> {
    pub measure: Measure<'a>,
    pub boundaries: Boundaries<'a>,
    pub unbroken: Unbroken,
}

impl Cutter<'_> {
    fn text(&self) -> &str {
        self.measure.ruler.text
    }

    fn unbroken_at(&self, at: usize, pieces: Pieces) -> Result<Option<Range<usize>>> {
        self.unbroken.broken_by(at, pieces.keep, &self.measure)
    }

    /// Where `bytes` ends without its trailing white space.
    fn text_end(&self, bytes: Range<usize>) -> usize {
        bytes.start + self.text()[bytes].trim_end_matches(is_space).len()
    }

    /// The start of the piece that straddles the end of `room`, unless it starts before the room does.
    fn straddling_start(&self, pieces: Pieces, room: &Range<usize>) -> Result<Option<usize>> {
        let mut latest = room.end;
        while let Some(at) = self.boundaries.last(pieces.level, room.start..=latest) {
            match self.unbroken_at(at, pieces)? {
                Some(stretch) if at > room.start => latest = stretch.start.max(room.start),
                _ => return Ok(Some(at)),
            }
        }
        Ok(None)
    }

    /// The end of that piece, unless it lies so far from its `start` that the piece cannot fit a chunk.
    fn straddling_end(&self, pieces: Pieces, start: usize, room: &Range<usize>) -> Result<Option<usize>> {
        let Measure { ruler, budget, .. } = &self.measure;
        let (mut earliest, mut search_tokens) = (room.end + 1, budget + budget / SEARCH_MARGIN_DIVISOR + 1);
        loop {
            let horizon =
                self.text().ceil_char_boundary(ruler.reach(start, search_tokens).max(room.end) + TRAILING_BYTES);
            if let Some(end) = self.boundaries.first(pieces.level, earliest..=horizon, start) {
                match self.unbroken_at(end, pieces)? {
                    Some(stretch) => earliest = stretch.end,
                    None => return Ok(Some(end)),
                }
            } else if self.measure.fits(start..horizon)? {
                search_tokens *= 2;
            } else {
                // The piece's text may have ended, with a long run of white space still going on.
                let ends_in_space = horizon - self.text_end(start..horizon) >= TRAILING_BYTES / 2;
                return Ok((ends_in_space && self.unbroken_at(horizon, pieces)?.is_none()).then_some(horizon));
            }
        }
    }

    /// If `piece` fits a chunk of its own, where that chunk would end: after as much of its white space as has room.
    fn fitting_end(&self, piece: Range<usize>, fit: Fit) -> Result<Option<usize>> {
        let (measure, Range { start, end }) = (&self.measure, piece.clone());
        let tokens = measure.cost(piece.clone())?;
        if tokens <= measure.budget {
            return Ok(Some(end));
        }
        let text_end = self.text_end(piece);
        // No byte of white space costs more than a token, give or take one at the joint.
        let space_is_to_blame = start < text_end && text_end < end && tokens <= measure.budget + (end - text_end) + 1;
        if fit == Fit::TextAndSpace || !space_is_to_blame || !measure.fits(start..text_end)? {
            return Ok(None);
        }
        match self.text()[text_end..end].find(self.boundaries.line_break()) {
            Some(index) if measure.fits(start..text_end + index + 1)? => Ok(Some(text_end + index + 1)),
            _ => Ok(Some(text_end)),
        }
    }

    /// Whether `piece` is so far within the budget that a tokenizer need not count it.
    fn surely_fits(&self, piece: Range<usize>) -> Result<bool> {
        let Measure { ruler, budget, .. } = &self.measure;
        Ok(self.measure.overhead(piece.start)? + ruler.estimate(piece) <= budget - budget / SURE_MARGIN_DIVISOR)
    }

    /// The cut that keeps whole the piece at `start`, if it fits a chunk.
    fn keep_whole(&self, pieces: Pieces, start: usize, room: &Range<usize>, fit: Fit) -> Result<Option<Cut>> {
        let Some(end) = self.straddling_end(pieces, start, room)? else { return Ok(None) };
        let is_first = start == room.start;
        let end =
            if !is_first && self.surely_fits(start..end)? { Some(end) } else { self.fitting_end(start..end, fit)? };
        let Some(end) = end else { return Ok(None) };
        // With nothing but white space before it, the piece goes into this chunk, which then has less overlap.
        let follows_space = || self.text()[room.start..start].trim_start().is_empty();
        let is_taken = is_first || (follows_space() && self.measure.fits(room.start..end)?);
        Ok(Some(if is_taken { Cut { at: end, next: end + 1 } } else { Cut { at: start, next: end } }))
    }

    /// Where a chunk ends whose new text has this `room`. The cut is after the room's start. It is after the room's end
    /// only to keep the first piece whole, or to bring one character.
    pub fn cut(&self, room: Range<usize>, fit: Fit) -> Result<Cut> {
        if room.end == self.text().len() {
            return Ok(Cut { at: room.end, next: usize::MAX });
        }
        for keep in [Keep::BlocksAndIntroductions, Keep::Blocks, Keep::Nothing] {
            // No word is broken merely to keep its first letters with an introduction.
            let is_tried = |level: &Level| {
                keep != Keep::BlocksAndIntroductions || !matches!(level, Level::Grapheme | Level::CodePoint)
            };
            for level in Level::DESCENDING.into_iter().filter(is_tried) {
                let pieces = Pieces { level, keep };
                let Some(start) = self.straddling_start(pieces, &room)? else { continue };
                if let Some(cut) = self.keep_whole(pieces, start, &room, fit)? {
                    return Ok(cut);
                }
                if level == Level::CodePoint && start > room.start {
                    // What comes next fits no chunk, so this one takes all that it has room for.
                    return Ok(Cut { at: start, next: room.end + 1 });
                }
            }
        }
        let at = self.text().ceil_char_boundary(room.start + 1);
        Ok(Cut { at, next: at + 1 })
    }
}
