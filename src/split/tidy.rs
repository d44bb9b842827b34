//! Keeps worthless chunks out of the result: step 4 of the module's algorithm.

use super::Chunk;
use super::cut::Fit;
use super::fill::{Filler, end_of};
use crate::Result;

/// New text is a scrap if it is under this share of the budget,
const SCRAP_BUDGET_DIVISOR: usize = 10;
/// or under this many tokens;
const SCRAP_TOKENS: usize = 12;
/// but never if it is this share of the room that the overlap leaves.
const SCRAP_ROOM_DIVISOR: usize = 4;

impl Filler<'_> {
    /// New text of this many tokens is no scrap.
    fn enough_tokens(&self) -> usize {
        let budget = self.cutter.measure.budget;
        (budget / SCRAP_BUDGET_DIVISOR).max(SCRAP_TOKENS).min((budget - self.overlap) / SCRAP_ROOM_DIVISOR).max(1)
    }

    /// The tokens of new text that `chunk` brings after `previous`; 0 for white space.
    fn new_tokens(&self, previous: Option<&Chunk>, chunk: &Chunk) -> Result<usize> {
        let (measure, new_start) = (&self.cutter.measure, end_of(previous));
        if measure.ruler.text[new_start..chunk.bytes.end].trim_start().is_empty() {
            return Ok(0);
        }
        let repeated = measure.overhead(chunk.bytes.start)? + measure.ruler.estimate(chunk.bytes.start..new_start);
        Ok(chunk.tokens.saturating_sub(repeated).max(1))
    }

    /// If `chunk` is a scrap, ends `last` earlier so that both hold more than the scrap did.
    fn rebalance(&self, before: Option<&Chunk>, last: &Chunk, chunk: &Chunk) -> Result<Option<[Chunk; 2]>> {
        let scrap_tokens = self.new_tokens(Some(last), chunk)?;
        if scrap_tokens >= self.enough_tokens() {
            return Ok(None);
        }
        // A piece that fits only without its trailing white space is cut rather than leave a blank chunk.
        let fits: &[Fit] = if scrap_tokens == 0 { &[Fit::Text, Fit::TextAndSpace] } else { &[Fit::Text] };
        for &fit in fits {
            for given_tokens in [self.enough_tokens(), 1] {
                let shorter = self.next(before, last.tokens.saturating_sub(given_tokens), fit)?;
                if shorter.bytes.end >= last.bytes.end {
                    continue;
                }
                let longer = self.next(Some(&shorter), self.cutter.measure.budget, Fit::Text)?;
                let least = self.new_tokens(before, &shorter)?.min(self.new_tokens(Some(&shorter), &longer)?);
                if longer.bytes.end >= chunk.bytes.end && least > scrap_tokens {
                    return Ok(Some([shorter, longer]));
                }
            }
        }
        Ok(None)
    }

    /// A chunk that has given text away may now fit in the one before.
    fn merge_last_two(&self, chunks: &mut Vec<Chunk>) -> Result<()> {
        let [.., before, last] = &mut chunks[..] else { return Ok(()) };
        let merged = self.cutter.measure.chunk(before.bytes.start..last.bytes.end)?;
        if merged.tokens <= self.cutter.measure.budget {
            *before = merged;
            chunks.pop();
        }
        Ok(())
    }

    /// If the overlap of `chunk` repeats all the new text of the last of `chunks`, takes that one's place.
    ///
    /// With an overlap of more than a third of the budget, that is true of ordinary chunks, and is what was asked for. So
    /// only one that fills at most half its room is dropped.
    fn absorb_last(&self, chunks: &mut Vec<Chunk>, chunk: Chunk) -> Result<Chunk> {
        let [.., before, last] = &chunks[..] else { return Ok(chunk) };
        let (measure, new_text) = (&self.cutter.measure, before.bytes.end..chunk.bytes.end);
        let is_repeated = chunk.bytes.start <= new_text.start;
        if !is_repeated || 2 * self.new_tokens(Some(before), last)? > measure.budget - self.overlap {
            return Ok(chunk);
        }
        let absorbing = self.with_overlap_that_fits(self.overlap_start(before.bytes.clone())?, new_text)?;
        if absorbing.tokens > measure.budget {
            return Ok(chunk);
        }
        chunks.pop();
        Ok(absorbing)
    }

    /// Gives the chunk that is to follow `chunks` in place of `chunk`. The last of `chunks` may change for it.
    pub fn tidy(&self, chunks: &mut Vec<Chunk>, mut chunk: Chunk) -> Result<Chunk> {
        if let Some((last, earlier)) = chunks.split_last_mut()
            && let Some(pair) = self.rebalance(earlier.last(), last, &chunk)?
        {
            [*last, chunk] = pair;
            self.merge_last_two(chunks)?;
        }
        self.absorb_last(chunks, chunk)
    }
}
