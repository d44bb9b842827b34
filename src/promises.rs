//! The promises that hold for any input, as assertions. The property tests and the fuzz targets share them.
#![allow(clippy::unwrap_used, clippy::missing_panics_doc)]

use std::sync::{Arc, LazyLock};

use crate::count::Tokenizer;
use crate::format::Format;
use crate::outline::{search, sections};
use crate::position::Locator;
use crate::split::{Chunk, End, Options, Splitter, longest_end};
use crate::{Control, Counter};

/// A tiny BPE whose merges reach across spaces, so that a count is far from the sum over the pieces.
const TINY_BPE: &str = r#"{"version":"1.0","added_tokens":[],"model":{"type":"BPE","unk_token":"?",
  "vocab":{"?":0,"a":1,"b":2,"e":3," ":4,".":5,"\n":6,"ab":7,"aa":8,"aaaa":9," a":10,"e ":11,". ":12,"\n\n":13,"abe ":14,"  ":15},
  "merges":[["a","b"],["a","a"],["aa","aa"],["e"," "],[" ","a"],["."," "],["\n","\n"],["ab","e "],[" "," "]]}}"#;

/// One counter of each kind.
pub static COUNTERS: LazyLock<[Counter; 3]> = LazyLock::new(|| {
    [Counter::Classic, Counter::Calibrated, Counter::Exact(Arc::new(Tokenizer::parse(TINY_BPE, "tiny").unwrap()))]
});

/// A name of each format.
#[rustfmt::skip]
pub const FILE_NAMES: &[&str] = &[
    "a.md", "a.mdx", "a.html", "a.rst", "a.adoc", "a.csv", "a.txt", "a.log",
    "a.rs", "a.py", "a.js", "a.ts", "a.tsx", "a.go", "a.java", "a.c", "a.cpp",
    "a.cs", "a.rb", "a.php", "a.kt", "a.swift", "a.sh", "a.vue", "a.svelte",
    "a.tex", "a.json", "a.jsonl", "a.yaml", "a.toml",
];

/// The format of one of [`FILE_NAMES`], or of text with no name.
#[cfg_attr(test, allow(dead_code, reason = "the fuzz targets use it"))]
pub fn format_numbered(number: u8) -> &'static Format {
    Format::of(FILE_NAMES.get(usize::from(number) % (FILE_NAMES.len() + 1)).copied())
}

pub fn count(counter: &Counter, text: &str) -> usize {
    counter.count(text, Control::unwatched()).unwrap()
}

/// Splits `text`, asserting that nothing is lost, every count is true and within the budget, the overlap is within
/// its own, and every chunk brings new text.
pub fn checked_split(text: &str, options: Options, format: &Format, counter: &Counter) -> Vec<Chunk> {
    let control = Control::unwatched();
    let layout = &format.parse(text, control).unwrap();
    let chunks = Splitter { text, layout, options, counter, control }.split(0..text.len()).unwrap();
    let mut previous = 0..0;
    for Chunk { bytes, tokens, prefix } in &chunks {
        let chunk = &text[bytes.clone()];
        assert!(previous.start <= bytes.start && bytes.start <= previous.end && previous.end < bytes.end, "{chunks:?}");
        assert!(options.overlap > 0 || bytes.start == previous.end);
        assert!(count(counter, &text[bytes.start..previous.end]) <= options.clamped_overlap(), "overlap of {chunk:?}");
        assert_eq!(*tokens, count(counter, &format!("{prefix}{chunk}")), "{chunk:?}");
        assert!(*tokens <= options.budget || chunk.chars().count() == 1, "{chunk:?} costs {tokens}");
        assert!(count(counter, prefix) <= options.budget / 2 && (options.context || prefix.is_empty()), "{prefix:?}");
        for heading in layout.headings.iter().filter(|heading| heading.level <= options.break_at) {
            let at = heading.section.start;
            assert!(
                at <= bytes.start || at >= bytes.end || text[bytes.start..at].trim().is_empty(),
                "{chunk:?} has no break"
            );
        }
        previous = bytes.clone();
    }
    assert_eq!(previous.end, text.len());
    chunks
}

/// Asserts that the head fits and that one more character would not.
pub fn check_head(text: &str, tokens: usize, counter: &Counter) {
    let end = longest_end(text, true, End::Head, tokens, counter).unwrap().unwrap();
    assert!(count(counter, &text[..end]) <= tokens);
    assert!(end == text.len() || count(counter, &text[..text.ceil_char_boundary(end + 1)]) > tokens);
}

/// Asserts that the tail fits and that one more character would not.
pub fn check_tail(text: &str, tokens: usize, counter: &Counter) {
    let start = longest_end(text, true, End::Tail, tokens, counter).unwrap().unwrap();
    assert!(count(counter, &text[start..]) <= tokens);
    assert!(start == 0 || count(counter, &text[text.floor_char_boundary(start - 1)..]) > tokens);
}

/// Asserts that sections cover the text in order, and that every heading can be found and extracted.
pub fn check_sections(text: &str, format: &Format, level: u8) {
    let layout = format.parse(text, Control::unwatched()).unwrap();
    let parts = sections(text, &layout, 0..text.len(), level);
    assert_eq!(parts.iter().map(|section| &text[section.bytes.clone()]).collect::<String>(), text);
    assert!(layout.headings.is_sorted_by_key(|heading| heading.section.start));
    let mut locator = Locator::new(text);
    for (index, heading) in layout.headings.iter().enumerate().take(20) {
        assert!(!text[heading.section.clone()].is_empty(), "{heading:?}");
        assert_eq!(locator.line(heading.section.start), heading.line + 1);
        assert!(heading.parent.is_none_or(|parent| layout.headings[parent].section.end >= heading.section.end));
        let title = heading.title(text);
        assert!(!title.contains(['\r', '\n']));
        assert!(
            title.trim().is_empty() || search(text, &layout, &title, Control::unwatched()).unwrap().contains(&index),
            "{title:?}"
        );
    }
}
