//! The classic price of thinking: the original plugin's densities, by script.

use crate::count::kernel::{self, Rule};

/// Prices are in twentieths of a token.
pub const PER_TOKEN: u64 = 20;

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

/// The price of UTF-16 text, in twentieths of a token.
pub fn price_utf16(units: &[u16]) -> u64 {
    kernel::sum_utf16::<ByScript>(units)
}

pub fn price_utf8(text: &str) -> u64 {
    kernel::sum_utf8::<ByScript>(text.as_bytes())
}
