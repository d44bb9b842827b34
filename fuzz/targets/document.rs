//! Any document is converted or refused, and never panics. The first byte chooses its kind. To start from documents,
//! put that byte before each file of `src/convert/seeds/`.
#![no_main]

use dsh_token_native::*;

#[path = "../../src/convert/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    promises::checked_conversion(input);
});
