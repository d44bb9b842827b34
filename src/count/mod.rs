//! The counters.

pub mod calibrated;
mod classic;
mod exact;
pub(crate) mod kernel;
mod ruler;
mod scripts;
#[cfg(test)]
mod tests;
mod vectors;

use std::sync::Arc;

pub use calibrated::UnitPrices;
pub(crate) use classic::{classic_tokens, han_chars};
pub use exact::Tokenizer;
pub(crate) use exact::likely_seams;
pub(crate) use kernel::{code_points, utf16_units};
pub(crate) use ruler::Ruler;
pub(crate) use scripts::cjk_chars;
pub use vectors::level_name;

use crate::transcode::make_well_formed;
use crate::{Control, Result};
use classic::Classic;

/// A way to count tokens. A text's count need not be the sum over its pieces.
#[derive(Clone)]
pub enum Counter {
    /// 0.6 per Han character and 0.25 per other.
    Classic,
    /// An estimate fitted to a modern tokenizer.
    Calibrated,
    /// A real tokenizer.
    Exact(Arc<Tokenizer>),
}

/// A price rounded up to whole tokens.
fn round_up(price: u64, per_token: u64) -> usize {
    usize::try_from(price.div_ceil(per_token)).unwrap_or(usize::MAX)
}

impl Counter {
    /// The tokens that every count includes besides those of the text, such as a model's `[CLS]`.
    pub fn special_tokens(&self) -> usize {
        if let Self::Exact(tokenizer) = self { tokenizer.special_tokens() } else { 0 }
    }

    /// The tokens in `text`.
    pub fn count(&self, text: &str, control: &Control) -> Result<usize> {
        match self {
            Self::Classic => Ok(round_up(kernel::sum_utf8::<Classic>(text.as_bytes()), classic::PER_TOKEN)),
            Self::Calibrated => Ok(round_up(calibrated::sum_in_shares(text)?, calibrated::PER_TOKEN)),
            Self::Exact(tokenizer) => tokenizer.count(text, control),
        }
    }
}

/// An estimate of UTF-16 text, which is taken in blocks and never converted.
pub trait Estimate: Default {
    /// Takes the next block, which must not end inside a surrogate pair. Its lone surrogates may become U+FFFD.
    fn add(&mut self, units: &mut [u16]);

    /// The tokens in all the blocks.
    fn tokens(&self) -> usize;
}

/// What [`Counter::Classic`] counts.
#[derive(Default)]
pub struct ClassicEstimate(u64);

impl Estimate for ClassicEstimate {
    fn add(&mut self, units: &mut [u16]) {
        self.0 += kernel::sum_utf16::<Classic>(units);
    }

    fn tokens(&self) -> usize {
        round_up(self.0, classic::PER_TOKEN)
    }
}

/// What [`Counter::Calibrated`] counts.
#[derive(Default)]
pub struct CalibratedEstimate(u64, calibrated::Pricer);

impl Estimate for CalibratedEstimate {
    fn add(&mut self, units: &mut [u16]) {
        make_well_formed(units);
        self.0 += self.1.sum(units);
    }

    fn tokens(&self) -> usize {
        round_up(self.0, calibrated::PER_TOKEN)
    }
}
