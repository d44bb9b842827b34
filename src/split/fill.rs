//! Makes the next chunk: its overlap, its room and its cut.
//!
//! With an estimator, the room is known exactly and the first cut stands. With a tokenizer or a prefix it is a guess,
//! so the chunk is counted. One that is over the budget is cut again with less room; one that has tokens left, and may
//! have space for the next piece, is cut again with more.

use std::ops::Range;

use super::Chunk;
use super::boundary::Level;
use super::cut::{Cut, Cutter, Fit};
use super::ends::earliest_fitting;
use super::measure::Measure;
use crate::Result;

/// Times that a chunk which fits is given more room.
const MAX_EXTENSIONS: usize = 6;
/// The next piece is still tried if its price is too high by this share of the tokens that are left,
const PRICE_MARGIN_DIVISOR: usize = 4;
/// and by this many tokens more.
const PRICE_MARGIN_TOKENS: usize = 2;

pub struct Filler<'a> {
    pub cutter: Cutter<'a>,
    pub overlap: usize,
}

/// Where the new text after `chunk` starts.
pub fn end_of(chunk: Option<&Chunk>) -> usize {
    chunk.map_or(0, |chunk| chunk.bytes.end)
}

impl Filler<'_> {
    /// The earliest start in `within`, at a word or else a grapheme, that `fits`; with none, the end of `within`.
    fn earliest_start(
        &self,
        within: Range<usize>,
        guess: usize,
        fits: impl Fn(usize) -> Result<bool>,
    ) -> Result<usize> {
        for level in [Level::Word, Level::Grapheme] {
            if let Some(start) = earliest_fitting(&self.cutter.boundaries, level, within.clone(), guess, &fits)? {
                return Ok(start);
            }
        }
        Ok(within.end)
    }

    /// Where the longest overlap starts that is an end of `bytes`.
    pub fn overlap_start(&self, bytes: Range<usize>) -> Result<usize> {
        let (ruler, end) = (&self.cutter.measure.ruler, bytes.end);
        self.earliest_start(bytes, ruler.reach_back(end, self.overlap), |start| {
            Ok(ruler.count(start..end)? <= self.overlap)
        })
    }

    /// The chunk of `new_text`, with as much of the overlap from `start` as it has room for.
    pub fn with_overlap_that_fits(&self, mut start: usize, new_text: Range<usize>) -> Result<Chunk> {
        let measure = &self.cutter.measure;
        let guess = measure.ruler.reach_back(new_text.end, measure.budget);
        // A shorter overlap can cost more than a longer one, so both bounds are applied until neither moves it.
        loop {
            let fitting =
                self.earliest_start(start..new_text.start, guess, |start| measure.fits(start..new_text.end))?;
            start = self.overlap_start(fitting..new_text.start)?;
            if start == fitting {
                return measure.chunk(start..new_text.end);
            }
        }
    }

    /// The end of a larger room, if the piece after `cut` may fit in the `left` tokens. It is never past `ceiling`.
    fn extended_room(&self, cut: &Cut, left: usize, ceiling: usize) -> Result<Option<usize>> {
        let ruler = &self.cutter.measure.ruler;
        let generous_reach = ruler.reach(cut.at, left + left / PRICE_MARGIN_DIVISOR + PRICE_MARGIN_TOKENS);
        if generous_reach.min(ceiling) < cut.next
            || ruler.count(cut.at..ruler.text.ceil_char_boundary(cut.next))? > left + PRICE_MARGIN_TOKENS
        {
            return Ok(None);
        }
        Ok(Some(ruler.text.ceil_char_boundary(ruler.reach(cut.at, left).clamp(cut.next, ceiling))))
    }

    /// The chunk after `previous`, filled to about `fill_tokens`.
    pub fn next(&self, previous: Option<&Chunk>, fill_tokens: usize, fit: Fit) -> Result<Chunk> {
        let measure = &self.cutter.measure;
        let Measure { ruler, budget, .. } = measure;
        let new_start = end_of(previous);
        let start = match previous {
            Some(previous) if self.overlap > 0 => self.overlap_start(previous.bytes.clone())?,
            _ => new_start,
        };
        let mut room_end = measure.reach(start, fill_tokens)?.max(new_start);
        // No cut past this is tried again.
        let mut ceiling = ruler.text.len();
        let (mut best, mut extensions, mut retreat_factor) = (None::<Chunk>, 0, 1);
        loop {
            let cut = self.cutter.cut(new_start..room_end, fit)?;
            let chunk = measure.chunk(start..cut.at)?;
            if let Some(best) = best.filter(|best| chunk.tokens > *budget || best.bytes.end >= cut.at) {
                return Ok(best);
            }
            if chunk.tokens <= *budget {
                if !measure.is_rough() || extensions == MAX_EXTENSIONS {
                    return Ok(chunk);
                }
                match self.extended_room(&cut, fill_tokens.saturating_sub(chunk.tokens), ceiling)? {
                    Some(end) => (room_end, best, extensions) = (end, Some(chunk), extensions + 1),
                    None => return Ok(chunk),
                }
            } else if cut.at > room_end {
                return self.with_overlap_that_fits(start, new_start..cut.at);
            } else {
                ceiling = ruler.text.floor_char_boundary(cut.at - 1);
                room_end = ruler.reach_back(cut.at, (chunk.tokens - budget) * retreat_factor).clamp(new_start, ceiling);
                (best, retreat_factor) = (None, 2 * retreat_factor);
            }
        }
    }
}
