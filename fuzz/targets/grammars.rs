//! No grammar's C code takes the process down, on text that nests and repeats. Run it with a sanitizer in that code:
//! `CFLAGS=-fsanitize=address CC=clang cargo fuzz run -O grammars -- -detect_leaks=0`.
//!
//! The first byte chooses the format. The rest is units, parted by the byte 0xFF. A unit's first byte says how often it
//! is repeated, and whether each repeat is indented further.
#![no_main]

use dsh_token_native::*;

#[allow(dead_code)]
#[path = "../../src/promises.rs"]
mod promises;

/// On either side of what fills a byte, or the buffer of a scanner.
const REPEATS: [usize; 16] = [1, 1, 1, 1, 1, 2, 3, 9, 64, 130, 204, 255, 256, 384, 512, 1030];
const MAX_BYTES: usize = 200_000;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [format, units @ ..] = input else { return };
    let mut text = String::new();
    for (setting, unit) in units.split(|&byte| byte == 0xFF).filter_map(<[u8]>::split_first) {
        let (unit, indent) = (String::from_utf8_lossy(unit), if setting & 16 == 0 { "" } else { " " });
        for level in 0..REPEATS[usize::from(setting % 16)] {
            if text.len() < MAX_BYTES {
                text.extend([&indent.repeat(level), &*unit]);
            }
        }
    }
    promises::check_sections(&text, promises::format_numbered(*format), 2);
});
