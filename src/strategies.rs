//! Generated inputs that several test modules use.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::Counter;
use crate::promises::COUNTERS;

/// The same cases on every run. `PROPTEST_CASES` asks for more of them.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |asked| asked.parse().unwrap());
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Up to `max` of `parts`, in any order.
pub fn joined(parts: &'static [&'static str], max: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(parts), 0..max).prop_map(|parts| parts.concat())
}

/// Text of every awkward kind.
pub fn wild_text() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PARTS: &[&str] = &[
        "a", "abe ", "aaaaaaa", "word ", "2.75", "e.g. ", ". ", "! ", " ", "    ", "\t", "\n", "\n", "\n\n", "\r\n", "\r", "\u{A0}",
        "山川", "。", "，", "」", "かな", "한", "я", "🦉", "𠮷", "🇳🇴", "e\u{301}", "👩‍👩‍👧", "\u{FEFF}", "\u{3000}",
        "# ", "\n## T\n", "\n```\n", "\n| a | b |\n|---|---|\n", "|", "> ", "- ", "\n===\n", "\n---\n",
    ];
    joined(PARTS, 120)
}

/// One of the counters, by its index, which a failing case can print.
#[derive(Clone, Copy, Debug)]
pub struct AnyCounter(usize);

impl std::ops::Deref for AnyCounter {
    type Target = Counter;

    fn deref(&self) -> &Counter {
        &COUNTERS[self.0]
    }
}

pub fn any_counter() -> impl Strategy<Value = AnyCounter> {
    (0..COUNTERS.len()).prop_map(AnyCounter)
}
