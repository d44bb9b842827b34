//! What a stretch of text would cost as a chunk.

use std::ops::Range;

use super::Chunk;
use super::prefix::{Prefix, Prefixes};
use crate::Result;
use crate::count::Ruler;

/// A tokenizer's sampled price of a stretch is never this many times too high, once the stretch is long.
const HOPELESS_FACTOR: usize = 4;
/// Below this many tokens, a stretch is always counted.
const SHORT_TOKENS: usize = 1024;

/// Measures chunks against the budget, with their prefixes if they have any.
pub struct Measure<'a> {
    pub ruler: Ruler<'a>,
    pub budget: usize,
    pub prefixes: Option<Prefixes<'a>>,
}

impl Measure<'_> {
    /// Whether [`Self::reach`] is a guess that [`Self::cost`] must confirm. A prefix changes the price of what follows it.
    pub fn is_rough(&self) -> bool {
        self.ruler.is_sampled() || self.prefixes.is_some()
    }

    fn prefix(&self, start: usize) -> Result<Option<Prefix>> {
        self.prefixes.as_ref().map(|prefixes| prefixes.at(start)).transpose()
    }

    /// What a chunk that starts at `start` costs besides its text: its prefix, and a model's special tokens.
    pub fn overhead(&self, start: usize) -> Result<usize> {
        Ok(self.prefix(start)?.map_or(self.ruler.counter.special_tokens(), |prefix| prefix.tokens))
    }

    /// The chunk of `bytes`, whether or not it fits.
    pub fn chunk(&self, bytes: Range<usize>) -> Result<Chunk> {
        if let Some(Prefix { text: prefix, .. }) = self.prefix(bytes.start)?.filter(|prefix| !prefix.text.is_empty()) {
            let text = &self.ruler.text[bytes.clone()];
            let tokens = self.ruler.counter.count(&[&prefix, text].concat(), self.ruler.control)?;
            // One character cannot be cut, so the prefix gives way.
            if tokens <= self.budget || text.chars().nth(1).is_some() {
                return Ok(Chunk { bytes, tokens, prefix });
            }
        }
        Ok(Chunk {
            tokens: self.ruler.count(bytes.clone())? + self.ruler.counter.special_tokens(),
            bytes,
            prefix: std::rc::Rc::default(),
        })
    }

    /// The tokens of `bytes` as a chunk. For a stretch far over the budget, only an estimate of them.
    pub fn cost(&self, bytes: Range<usize>) -> Result<usize> {
        if !self.is_rough() {
            return Ok(self.ruler.estimate(bytes));
        }
        let estimate = self.ruler.estimate(bytes.clone());
        if estimate / HOPELESS_FACTOR > self.budget.max(SHORT_TOKENS) {
            Ok(estimate)
        } else {
            Ok(self.chunk(bytes)?.tokens)
        }
    }

    /// Whether `bytes` would fit a chunk of its own.
    pub fn fits(&self, bytes: Range<usize>) -> Result<bool> {
        Ok(self.cost(bytes)? <= self.budget)
    }

    /// Where a chunk of `tokens` that starts at `start` ends.
    pub fn reach(&self, start: usize, tokens: usize) -> Result<usize> {
        Ok(self.ruler.reach(start, tokens.saturating_sub(self.overhead(start)?)))
    }
}
