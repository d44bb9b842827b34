//! In every format, sections cover the text and each heading can be found. The first two bytes choose the settings.
#![no_main]

use dsh_token_native::*;

#[allow(dead_code)]
#[path = "../../src/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [format, level, text @ ..] = input else { return };
    promises::check_sections(&String::from_utf8_lossy(text), promises::format_numbered(*format), 1 + level % 6);
});
