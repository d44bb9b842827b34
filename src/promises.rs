//! The promises that hold for any input, as assertions. The property tests and the fuzz targets share them.
#![allow(clippy::unwrap_used, clippy::missing_panics_doc)]

use std::sync::{Arc, LazyLock};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::count::Tokenizer;
use crate::markdown::{Structure, headings, search, section_of, sections};
use crate::position::Locator;
use crate::split::{Chunk, Sizes, split, tail_start};
use crate::{Control, Counter};

/// A tiny BPE whose merges reach across spaces, so that a count is far from the sum over the pieces.
const TINY_BPE: &str = r#"{"version":"1.0","added_tokens":[],"model":{"type":"BPE","unk_token":"?",
  "vocab":{"?":0,"a":1,"b":2,"e":3," ":4,".":5,"\n":6,"ab":7,"aa":8,"aaaa":9," a":10,"e ":11,". ":12,"\n\n":13,"abe ":14,"  ":15},
  "merges":[["a","b"],["a","a"],["aa","aa"],["e"," "],[" ","a"],["."," "],["\n","\n"],["ab","e "],[" "," "]]}}"#;

/// One counter of each kind.
pub static COUNTERS: LazyLock<[Counter; 3]> = LazyLock::new(|| {
    [Counter::Classic, Counter::Calibrated, Counter::Exact(Arc::new(Tokenizer::parse(TINY_BPE, "tiny").unwrap()))]
});

pub fn count(counter: &Counter, text: &str) -> usize {
    counter.count(text, Control::unwatched()).unwrap()
}

/// Splits `text`, asserting that nothing is lost, every count is true and within the budget, the overlap is within
/// its own, and every chunk brings new text.
pub fn checked_split(text: &str, sizes: Sizes, markdown: bool, counter: &Counter) -> Vec<Chunk> {
    let control = Control::unwatched();
    let structure = if markdown { Structure::parse(text, control).unwrap() } else { Structure::default() };
    let chunks = split(text, 0..text.len(), &structure, sizes, counter, control).unwrap();
    let mut previous = 0..0;
    for Chunk { bytes, tokens } in &chunks {
        let chunk = &text[bytes.clone()];
        assert!(previous.start <= bytes.start && bytes.start <= previous.end && previous.end < bytes.end, "{chunks:?}");
        assert!(sizes.overlap > 0 || bytes.start == previous.end);
        assert!(count(counter, &text[bytes.start..previous.end]) <= sizes.clamped_overlap(), "overlap of {chunk:?}");
        assert_eq!(*tokens, count(counter, chunk), "{chunk:?}");
        assert!(*tokens <= sizes.budget || chunk.chars().count() == 1, "{chunk:?} costs {tokens}");
        previous = bytes.clone();
    }
    assert_eq!(previous.end, text.len());
    chunks
}

/// Asserts that the tail fits and that one more character would not.
pub fn check_tail(text: &str, tokens: usize, counter: &Counter) {
    let start = tail_start(text, true, tokens, counter).unwrap().unwrap();
    assert!(count(counter, &text[start..]) <= tokens);
    assert!(start == 0 || count(counter, &text[text.floor_char_boundary(start - 1)..]) > tokens);
}

/// Asserts that sections cover the text in order, and that every heading can be found and extracted.
pub fn check_sections(text: &str, level: u8) {
    let found = headings(text, Control::unwatched()).unwrap();
    let joined: String = sections(text, &found, level).iter().map(|section| &text[section.bytes.clone()]).collect();
    assert_eq!(joined, text);
    let mut locator = Locator::new(text);
    for (index, heading) in found.iter().enumerate().take(20) {
        assert_eq!(locator.line(heading.bytes.start), heading.line + 1);
        let bytes = section_of(text, &found, index).bytes;
        assert!(bytes.start == heading.bytes.start && bytes.end >= heading.bytes.end);
        let title = heading.title(text);
        assert!(!title.contains(['\r', '\n']));
        assert!(title.trim().is_empty() || search(text, &found, &title).contains(&index), "{title:?}");
    }
}

/// Asserts that parsing the skeleton, a window at a time, finds what parsing the whole source does.
pub fn check_structure(text: &str, tables: bool, window_bytes: usize) {
    // The parser knows nothing of front matter or of our rule for a lone CR; a first paragraph keeps out the one.
    let text = &format!("a\n\n{}\n", text.replace("\r\n", "\n").replace('\r', " "));
    let line_of = |offset: usize| text[..text.floor_char_boundary(offset)].matches('\n').count();
    let (mut depth, mut expected_headings, mut expected_blocks) = (0, Vec::new(), Vec::new());
    let options = if tables { Options::ENABLE_TABLES } else { Options::empty() };
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        let lines = (line_of(range.start), line_of(range.end.saturating_sub(1)));
        match &event {
            Event::Start(Tag::Heading { level, .. }) if depth == 0 => expected_headings.push((lines, *level as u8)),
            Event::Start(Tag::CodeBlock(kind)) if tables => {
                expected_blocks.push((lines, usize::from(*kind != CodeBlockKind::Indented)));
            }
            Event::Start(Tag::Table(_)) => expected_blocks.push((lines, 2)),
            _ => {}
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    let found = Structure::read(text, tables, window_bytes, Control::unwatched()).unwrap();
    let lines = |bytes: &std::ops::Range<usize>| (line_of(bytes.start), line_of(bytes.end - 1));
    assert_eq!(
        found.headings.iter().map(|h| (lines(&h.bytes), h.level)).collect::<Vec<_>>(),
        expected_headings,
        "{text:?}"
    );
    assert_eq!(
        found.blocks.iter().map(|b| (lines(&b.bytes), b.opening_lines)).collect::<Vec<_>>(),
        expected_blocks,
        "{text:?}"
    );
}
