//! What one message spent, from its bill and, where that holds no reasoning count, from its text.

use serde::{Deserialize, Serialize};

use crate::count::kernel::{self, Rule};

/// Prices are in twentieths of a token.
const PER_TOKEN: u64 = 20;

/// One token per unit of CJK, one per 2.5 of other non-Latin alphabets, one per 4 of anything else.
struct ByScript;

impl Rule for ByScript {
    const OTHER: u8 = 5;
    const ASTRAL: u8 = 10;
    const RANGES: &[(u16, u16, u8)] = &[
        (0x0370, 0x07BF, 8),
        (0x08A0, 0x10FF, 8),
        (0x1200, 0x137F, 8),
        (0x1780, 0x17FF, 8),
        (0x3000, 0x30FF, 20),
        (0x3400, 0x4DBF, 20),
        (0x4E00, 0x9FFF, 20),
        (0xAC00, 0xD7AF, 20),
        (0xF900, 0xFAFF, 20),
        (0xFF00, 0xFFEF, 20),
    ];
}

/// The price of UTF-16 text, in the fraction of a token that [`super::Value::price`] uses.
pub fn price_utf16(units: &[u16]) -> u64 {
    kernel::sum_utf16::<ByScript>(units)
}

pub fn price_utf8(bytes: &[u8]) -> u64 {
    kernel::sum_utf8::<ByScript>(bytes)
}

/// A message's bill, in tokens; 0 where it says nothing.
pub struct Usage {
    /// With cache reads and writes.
    pub input: u64,
    pub output: u64,
    pub reasoning: u64,
}

/// The tokens of one or more messages. Thinking, `reported + folded`, never exceeds `output`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spend {
    pub reported: u64,
    pub folded: u64,
    pub output: u64,
    pub total: u64,
}

impl Spend {
    /// `prices` gives the price of the reasoning text and of all else that the model wrote, and is called only if
    /// the bill has no reasoning count.
    pub fn of(usage: &Usage, prices: impl FnOnce() -> (u64, u64)) -> Self {
        let &Usage { input, output: billed, reasoning: reported } = usage;
        let (folded, output) = if reported > 0 {
            (0, if reported > billed { billed + reported } else { billed })
        } else {
            let (reasoning, visible) = prices();
            let (reasoning, visible) = (reasoning.div_ceil(PER_TOKEN), visible.div_ceil(PER_TOKEN));
            let priced = reasoning + visible;
            if reasoning == 0 || priced <= billed {
                (reasoning, billed)
            } else if priced <= 3 * billed {
                // The prices ran high: share out the bill instead, rounding half up.
                let share =
                    (2 * u128::from(billed) * u128::from(reasoning) + u128::from(priced)) / (2 * u128::from(priced));
                (u64::try_from(share).unwrap_or(billed), billed)
            } else {
                // So small a bill cannot have included the thinking.
                (reasoning, billed.max(visible) + reasoning)
            }
        };
        Self { reported, folded, output, total: input + output }
    }

    pub fn thinking(&self) -> u64 {
        self.reported + self.folded
    }
}

impl std::ops::AddAssign for Spend {
    fn add_assign(&mut self, other: Self) {
        self.reported += other.reported;
        self.folded += other.folded;
        self.output += other.output;
        self.total += other.total;
    }
}
