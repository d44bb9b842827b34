//! The splitter, the head and the tail keep their promises in every format. The first five bytes choose the settings.
#![no_main]

use dsh_token_native::*;

#[allow(dead_code)]
#[path = "../../src/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [budget, overlap, counter, format, switches, text @ ..] = input else { return };
    let (text, counter) = (String::from_utf8_lossy(text), &promises::COUNTERS[usize::from(counter % 3)]);
    let options = split::Options {
        budget: 1 + usize::from(budget % 64),
        overlap: usize::from(overlap.saturating_sub(128)),
        break_at: switches % 4,
        context: switches & 4 != 0,
    };
    promises::checked_split(&text, options, promises::format_numbered(*format), counter);
    promises::check_head(&text, options.budget - 1, counter);
    promises::check_tail(&text, options.budget - 1, counter);
});
