//! The classic rule: 0.6 tokens for a Han character and 0.25 for any other, rounded up.

use super::kernel::{Rule, sum_utf8};

/// Prices are in twentieths of a token, so the arithmetic is exact.
pub const PER_TOKEN: u64 = 20;

/// The ranges that the rule takes for Han, each at `price`.
const fn han(price: u8) -> [(u16, u16, u8); 3] {
    [(0x3400, 0x4DBF, price), (0x4E00, 0x9FFF, price), (0xF900, 0xFAFF, price)]
}

pub struct Classic;

impl Rule for Classic {
    const OTHER: u8 = 5;
    const ASTRAL: u8 = 5;
    const RANGES: &[(u16, u16, u8)] = &han(12);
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
