//! Measures any range of one text, and finds how far a number of tokens reaches, after a single pass.

use std::cell::Cell;
use std::ops::Range;

use rayon::prelude::*;

use super::classic::{self, Classic};
use super::exact::likely_seams;
use super::{Counter, Tokenizer, UnitPrices, calibrated, kernel, round_up};
use crate::control::on_all_cores;
use crate::{Control, Result};

/// Bytes between running totals.
const STRIDE: usize = 64;
/// A tokenizer's sampled prices are in these parts of a token: the finest in which a byte can still cost 3 tokens.
const SAMPLED_PER_TOKEN: u64 = 64;
/// Text that one thread samples at a time.
const SHARE_BYTES: usize = 64 << 10;

/// A price for every byte of a text, with running totals.
///
/// For the estimators the prices are the rule's own, so everything here is exact and takes constant or logarithmic
/// time. A tokenizer gives no offsets: its prices are sampled, so [`Self::reach`] and [`Self::reach_back`] are good
/// guesses, and [`Self::count`] tokenizes the range.
pub struct Ruler<'a> {
    pub text: &'a str,
    pub control: &'a Control,
    pub counter: &'a Counter,
    per_token: u64,
    prices: Vec<u8>,
    /// The price of the text before each multiple of [`STRIDE`].
    totals: Vec<u64>,
    /// The range last tokenized, and its count. A paragraph is often also a line, and then a chunk.
    last_count: Cell<(usize, usize, usize)>,
}

fn sum(prices: &[u8]) -> u64 {
    prices.iter().map(|&price| u16::from(price)).fold(0, u16::wrapping_add).into()
}

/// Counts `text` in pieces of about `piece_bytes` and spreads each count evenly over its piece.
fn sample(tokenizer: &Tokenizer, text: &str, piece_bytes: usize, prices: &mut [u8]) -> Result<()> {
    let (mut start, mut tokens) = (0, Vec::new());
    while start < text.len() {
        let from = start + piece_bytes;
        let end = likely_seams(text, from..from + piece_bytes).next().unwrap_or_else(|| text.ceil_char_boundary(from));
        let price = tokenizer.encode(&text[start..end], &mut tokens)?.len() as u64 * SAMPLED_PER_TOKEN;
        let each = u8::try_from(price / (end - start) as u64).unwrap_or(u8::MAX);
        let dearer = usize::try_from(price).unwrap_or(0) % (end - start);
        prices[start..end].fill(each);
        prices[start..start + dearer].fill(each.saturating_add(1));
        start = end;
    }
    Ok(())
}

fn sample_all(
    tokenizer: &Tokenizer,
    text: &str,
    piece_bytes: usize,
    prices: &mut [u8],
    control: &Control,
) -> Result<()> {
    if text.len() < 2 * SHARE_BYTES {
        return sample(tokenizer, text, piece_bytes, prices);
    }
    on_all_cores(|| {
        prices.par_chunks_mut(SHARE_BYTES).enumerate().try_for_each(|(index, prices)| {
            control.check()?;
            let offset = index * SHARE_BYTES;
            let end = text.floor_char_boundary(offset + prices.len());
            let start = text.ceil_char_boundary(offset);
            // The last share may hold nothing but the end of a character.
            let share = text.get(start..end).unwrap_or_default();
            sample(tokenizer, share, piece_bytes, &mut prices[start - offset..])
        })
    })
}

impl<'a> Ruler<'a> {
    /// Prices `text`, finely enough to measure ranges of about `scale_tokens`.
    pub fn new(text: &'a str, counter: &'a Counter, scale_tokens: usize, control: &'a Control) -> Result<Self> {
        let mut prices = vec![0; text.len()];
        let per_token = match counter {
            Counter::Classic => {
                kernel::mark_utf8::<Classic>(text.as_bytes(), &mut prices);
                classic::PER_TOKEN
            }
            Counter::Calibrated => {
                calibrated::mark_utf8(text, &mut prices);
                calibrated::PER_TOKEN
            }
            Counter::Exact(tokenizer) => {
                sample_all(tokenizer, text, (scale_tokens / 2).clamp(16, 512), &mut prices, control)?;
                SAMPLED_PER_TOKEN
            }
        };
        Ok(Self::with_prices(text, counter, per_token, prices, control))
    }

    /// A ruler of the calibrated counter, for a text that has been priced already.
    pub fn priced(text: &'a str, unit_prices: &UnitPrices, control: &'a Control) -> Self {
        let mut prices = vec![0; text.len()];
        unit_prices.mark(text, &mut prices);
        Self::with_prices(text, &Counter::Calibrated, calibrated::PER_TOKEN, prices, control)
    }

    fn with_prices(text: &'a str, counter: &'a Counter, per_token: u64, prices: Vec<u8>, control: &'a Control) -> Self {
        let mut totals = Vec::with_capacity(text.len() / STRIDE + 1);
        totals.push(0);
        kernel::running_totals::<STRIDE>(&prices, &mut totals);
        Self { text, control, counter, per_token, prices, totals, last_count: Cell::default() }
    }

    /// Whether [`Self::reach`] is a guess that [`Self::count`] must confirm.
    pub fn is_sampled(&self) -> bool {
        matches!(self.counter, Counter::Exact(_))
    }

    fn price_before(&self, offset_bytes: usize) -> u64 {
        let stride = offset_bytes / STRIDE;
        self.totals[stride] + sum(&self.prices[stride * STRIDE..offset_bytes])
    }

    /// The last byte offset with at most `price` before it.
    fn offset_at(&self, price: u64) -> usize {
        let stride = self.totals.partition_point(|&total| total <= price) - 1;
        let mut total = self.totals[stride];
        let within = self.prices[stride * STRIDE..].iter().take_while(|&&next| {
            total += u64::from(next);
            total <= price
        });
        stride * STRIDE + within.count()
    }

    /// The first characters of a range cost differently once the text before them is gone. Gives where they end,
    /// and their price.
    fn opening(&self, bytes: Range<usize>) -> (usize, u64) {
        if !matches!(self.counter, Counter::Calibrated) {
            return (bytes.start, 0);
        }
        let text = &self.text[bytes.clone()];
        let length = text.char_indices().nth(calibrated::CONTEXT_UNITS).map_or(text.len(), |(offset, _)| offset);
        (bytes.start + length, calibrated::plain_sum(&text[..length]))
    }

    /// The tokens in a range according to the prices.
    pub fn estimate(&self, bytes: Range<usize>) -> usize {
        let (rest, opening) = self.opening(bytes.clone());
        round_up(opening + self.price_before(bytes.end) - self.price_before(rest), self.per_token)
    }

    /// The counter's count of a range, taken as a text of its own, without any special tokens.
    pub fn count(&self, bytes: Range<usize>) -> Result<usize> {
        if !self.is_sampled() {
            return Ok(self.estimate(bytes));
        }
        let (start, end, _) = self.last_count.get();
        if bytes != (start..end) {
            let tokens = self.counter.count(&self.text[bytes.clone()], self.control)? - self.counter.special_tokens();
            self.last_count.set((bytes.start, bytes.end, tokens));
        }
        Ok(self.last_count.get().2)
    }

    /// The end of the longest range from `start` within `tokens`.
    pub fn reach(&self, start: usize, tokens: usize) -> usize {
        let (rest, opening) = self.opening(start..self.text.len());
        let Some(left) = (tokens as u64).saturating_mul(self.per_token).checked_sub(opening) else {
            let ends = (start..rest).rev().filter(|&end| self.text.is_char_boundary(end));
            return ends.into_iter().find(|&end| self.estimate(start..end) <= tokens).unwrap_or(start);
        };
        self.text.floor_char_boundary(self.offset_at(self.price_before(rest).saturating_add(left)))
    }

    /// About where a range of `tokens` that ends at `end` starts.
    pub fn reach_back(&self, end: usize, tokens: usize) -> usize {
        match self.price_before(end).checked_sub((tokens as u64).saturating_mul(self.per_token)) {
            Some(price) => self.text.floor_char_boundary(self.offset_at(price).min(end)),
            None => 0,
        }
    }
}
