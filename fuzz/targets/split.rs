//! The splitter and the tail keep their promises. The first four bytes choose the settings.
#![no_main]

use dsh_token_native::*;

#[allow(dead_code)]
#[path = "../../src/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [budget, overlap, counter, markdown, text @ ..] = input else { return };
    let (text, counter) = (String::from_utf8_lossy(text), &promises::COUNTERS[usize::from(counter % 3)]);
    let sizes =
        split::Sizes { budget: 1 + usize::from(budget % 64), overlap: usize::from(overlap.saturating_sub(128)) };
    promises::checked_split(&text, sizes, markdown % 2 == 1, counter);
    promises::check_tail(&text, sizes.budget - 1, counter);
});
