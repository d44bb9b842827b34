//! The classic rule: 0.6 tokens for a Han character and 0.25 for any other, rounded up.

use super::kernel::{Rule, sum_utf8};
use super::round_up;

/// Prices are in twentieths of a token, so the arithmetic is exact.
pub const PER_TOKEN: u64 = 20;
const HAN_PRICE: u8 = 12;

/// The ranges that the rule takes for Han, each at `price`.
const fn han(price: u8) -> [(u16, u16, u8); 3] {
    [(0x3400, 0x4DBF, price), (0x4E00, 0x9FFF, price), (0xF900, 0xFAFF, price)]
}

pub struct Classic;

impl Rule for Classic {
    const OTHER: u8 = 5;
    const ASTRAL: u8 = 5;
    const RANGES: &[(u16, u16, u8)] = &han(HAN_PRICE);
}

struct HanOnly;

impl Rule for HanOnly {
    const OTHER: u8 = 0;
    const ASTRAL: u8 = 0;
    const RANGES: &[(u16, u16, u8)] = &han(1);
}

/// How many characters the classic rule takes for Han.
pub fn han_chars(text: &str) -> u64 {
    sum_utf8::<HanOnly>(text.as_bytes())
}

/// The classic count of a text of so many `chars`, of which `han` are Han. It saves a pass where both are known.
pub fn classic_tokens(chars: usize, han: u64) -> usize {
    round_up(han * u64::from(HAN_PRICE) + (chars as u64 - han) * u64::from(Classic::OTHER), PER_TOKEN)
}
