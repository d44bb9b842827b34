//! Sections cover the text, and the skeleton has the blocks of its source. The first byte chooses the settings.
#![no_main]

use dsh_token_native::*;

#[allow(dead_code)]
#[path = "../../src/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [settings, text @ ..] = input else { return };
    let text = String::from_utf8_lossy(text);
    promises::check_sections(&text, 1 + settings % 6);
    promises::check_structure(&text, settings % 2 == 1, 1 + usize::from(settings / 4));
});
