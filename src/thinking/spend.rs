//! What one message spent, from its bill and, where that holds no reasoning count, from its text.
//!
//! The bill gives the size of the whole output exactly, and counting the text gives the proportions of its parts. So
//! the bill is shared out between the reasoning and the rest, which cancels any bias that the counter has for this
//! model or language. That fails for a model that shows only a summary of its thinking: its bill is far above the
//! count, and the excess is all thinking. So the rest is never stretched by more than a counter can be wrong.

use serde::{Deserialize, Serialize};

use super::content::Counted;
use super::{Content, Estimator};
use crate::session::Bill;

/// The most that a bill can exceed the count of its text, as a ratio, through the counter's fault alone.
const MAX_BIAS: f64 = 1.5;
/// A bill this many times smaller than the count cannot have included the thinking.
const IMPOSSIBLY_SMALL: u64 = 3;

/// The tokens of one or more messages. Thinking, `reported + estimated`, never exceeds `output`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spend {
    pub(crate) reported: u64,
    /// Thinking that the provider did not count. Stored heads have its older name.
    #[serde(rename = "folded")]
    pub(super) estimated: u64,
    pub(crate) output: u64,
    pub(super) total: u64,
    /// Some of the output was not billed, and was counted from its text.
    pub(crate) output_estimated: bool,
}

/// The thinking in `billed` tokens of output, whose reasoning and rest were counted as given.
#[allow(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "counts are small"
)]
fn share_out(billed: u64, reasoning: u64, rest: u64) -> u64 {
    let (billed, reasoning, rest) = (billed as f64, reasoning as f64, rest as f64);
    let counted = reasoning + rest;
    // Past the greatest bias, the bill says less and less about the counter, so the allowance for bias falls back to
    // none. It does so gradually, so that a slightly larger bill gives slightly more thinking.
    let allowance = (2.0 * MAX_BIAS - billed / counted).clamp(1.0, MAX_BIAS);
    (billed * reasoning / counted).max(billed - allowance * rest).round() as u64
}

/// The thinking of a message with no reported count, and its output if the bill cannot have covered that.
fn estimate(billed: u64, content: &impl Content, estimator: Estimator) -> (u64, Option<u64>) {
    if billed > 0 && !content.has_reasoning() {
        return (0, None);
    }
    let Counted { reasoning, visible, framing } = estimator.count(content);
    let rest = visible + framing;
    if billed == 0 || (reasoning > 0 && reasoning + visible > IMPOSSIBLY_SMALL * billed) {
        return (reasoning, Some(billed.max(rest) + reasoning));
    }
    // The classic rule trusts its count, unless that is above the bill.
    let trusts_count = estimator == Estimator::Classic && reasoning + rest <= billed;
    (if trusts_count { reasoning } else { share_out(billed, reasoning, rest) }, None)
}

impl Spend {
    pub(super) fn of(bill: &Bill, content: &impl Content, estimator: Estimator) -> Self {
        let &Bill { output: billed, reasoning: reported, .. } = bill;
        let (estimated, counted_output) = if reported > 0 { (0, None) } else { estimate(billed, content, estimator) };
        // Some providers bill the reasoning beside the output and not within it.
        let output = counted_output.unwrap_or(if reported > billed { billed + reported } else { billed });
        let total = bill.input + bill.cache_read + bill.cache_write + output;
        Self { reported, estimated, output, total, output_estimated: counted_output.is_some() }
    }

    pub(crate) fn thinking(&self) -> u64 {
        self.reported + self.estimated
    }
}

impl std::ops::AddAssign for Spend {
    fn add_assign(&mut self, other: Self) {
        self.reported += other.reported;
        self.estimated += other.estimated;
        self.output += other.output;
        self.total += other.total;
        self.output_estimated |= other.output_estimated;
    }
}
