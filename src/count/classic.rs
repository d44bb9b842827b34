//! The classic rule: 0.6 tokens for a Han character and 0.25 for any other, rounded up.

use super::kernel::{Rule, sum_utf8, within};

/// Prices are in twentieths of a token, so the arithmetic is exact.
pub const PER_TOKEN: u64 = 20;
const HAN: u16 = 12;
const OTHER: u16 = 5;

#[inline]
fn is_han(unit: u16) -> bool {
    within(unit, 0x3400, 0x4DBF) | within(unit, 0x4E00, 0x9FFF) | within(unit, 0xF900, 0xFAFF)
}

pub struct Classic;

impl Rule for Classic {
    const ASTRAL: u16 = OTHER;

    #[inline]
    fn price(unit: u16) -> u16 {
        if is_han(unit) { HAN } else { OTHER }
    }
}

struct HanOnly;

impl Rule for HanOnly {
    const ASTRAL: u16 = 0;

    #[inline]
    fn price(unit: u16) -> u16 {
        is_han(unit).into()
    }
}

/// How many characters the classic rule takes for Han.
pub fn han_chars(text: &str) -> u64 {
    sum_utf8::<HanOnly>(text.as_bytes())
}
