//! Counts the letters of Chinese, Japanese and Korean.

use super::kernel::{Rule, sum_utf8};

struct CjkOnly;

impl Rule for CjkOnly {
    const OTHER: u8 = 0;
    const ASTRAL: u8 = 0;
    /// Hangul's letters; kana, Bopomofo and their extensions; Han; Hangul's syllables; more Han; half-width forms.
    const RANGES: &[(u16, u16, u8)] = &[
        (0x1100, 0x11FF, 1),
        (0x3040, 0x31BF, 1),
        (0x3400, 0x9FFF, 1),
        (0xAC00, 0xD7FF, 1),
        (0xF900, 0xFAFF, 1),
        (0xFF66, 0xFFDC, 1),
    ];
}

/// How many characters are Han, kana, Bopomofo or Hangul. Punctuation is not.
pub fn cjk_chars(text: &str) -> u64 {
    let is_rare_han = |&start: &usize| text[start..].starts_with(|c| matches!(c, '\u{20000}'..='\u{3FFFF}'));
    sum_utf8::<CjkOnly>(text.as_bytes()) + memchr::memchr_iter(0xF0, text.as_bytes()).filter(is_rare_han).count() as u64
}
