//! No input panics the log reader, and damage before the last frame never changes the figures in silence.
#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use dsh_token_native::session::read_log;
use dsh_token_native::thinking::{Estimator, Thinking, View};
use dsh_token_native::{Control, Result};

const LOG: &[u8] = include_bytes!("../../__test__/fixtures/logs/web-all-turn-kinds/session.jsonl.zstd");

fn fold(bytes: &[u8]) -> Result<View> {
    let mut thinking = Thinking::new(Estimator::Calibrated);
    read_log(Cursor::new(bytes), "log", &mut thinking, Control::unwatched())?;
    Ok(thinking.view())
}

static EXPECTED: LazyLock<View> = LazyLock::new(|| fold(LOG).unwrap());
static LAST_FRAME: LazyLock<usize> = LazyLock::new(|| LOG.windows(4).rposition(|magic| magic == &LOG[..4]).unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let plain = [br#"{"type":"session","version":3}"#.as_slice(), b"\n", input, b"\n"].concat();
    for bytes in [input, &plain, &zstd::encode_all(&plain[..], 1).unwrap()] {
        assert!(fold(bytes).map_or(true, |view| view.turns.len() > 200 || view.is_consistent()));
    }

    let [high, low, patch @ ..] = input else { return };
    let (mut damaged, start) = (LOG.to_vec(), usize::from(u16::from_be_bytes([*high, *low])) % *LAST_FRAME);
    damaged[start..*LAST_FRAME].iter_mut().zip(patch).for_each(|(byte, new)| *byte = *new);
    assert!(fold(&damaged).map_or(true, |view| view == *EXPECTED));
});
