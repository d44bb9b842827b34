use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::select;
use unicode_segmentation::UnicodeSegmentation;

use super::*;
use crate::Counter;
use crate::format::{Format, PLAIN};
use crate::promises::{check_head, check_tail, checked_split, count};
use crate::strategies::{any_counter, joined, seeded, wild_text};

/// A generated text, and where its pieces are, each with the white space after it.
#[derive(Debug, Default)]
struct Prose {
    text: String,
    pieces: Vec<Range<usize>>,
}

impl Prose {
    fn joined(parts: Vec<Self>, separator: &str, end: &str) -> Self {
        let (mut all, last) = (Self::default(), parts.len() - 1);
        for (index, part) in parts.into_iter().enumerate() {
            let start = all.text.len();
            all.text += &(part.text + if index == last { end } else { separator });
            all.pieces.extend(part.pieces.iter().map(|piece| start + piece.start..start + piece.end));
            all.pieces.push(start..all.text.len());
        }
        all
    }

    /// The piece without, and then with, all the white space after it.
    fn forms(&self, piece: &Range<usize>) -> (Range<usize>, &str) {
        let end = piece.start + self.text[piece.clone()].trim_end().len();
        (piece.start..end, &self.text[piece.start..self.text.len() - self.text[end..].trim_start().len()])
    }
}

fn prose() -> impl Strategy<Value = Prose> {
    let word = select(&["abe", "a", "aaaaa", "kiln", "2.75", "flask.b", "overnight", "Shelves"][..]);
    let word = word.prop_map(|word| Prose { text: word.into(), pieces: Vec::new() });
    let sentence = prop::collection::vec(word, 2..12).prop_map(|words| {
        let mut sentence = Prose::joined(words, " ", " end.");
        sentence.pieces.pop();
        sentence
    });
    let line = prop::collection::vec(sentence, 1..4).prop_map(|sentences| Prose::joined(sentences, " ", ""));
    let paragraph = prop::collection::vec(line, 1..4).prop_map(|lines| Prose::joined(lines, "\n", ""));
    prop::collection::vec(paragraph, 1..8).prop_map(|paragraphs| Prose::joined(paragraphs, "\n\n", "\n"))
}

/// Markdown blocks, each with how many of its lines introduce the rest and whether it is kept whole.
fn blocks() -> impl Strategy<Value = Vec<(String, usize, bool)>> {
    let block = (0..4, 1..12_usize).prop_map(|(kind, size)| match kind {
        0 => (format!("## Bed {size}\n\n{}\n", "Water the seedlings. ".repeat(size)), 2, false),
        1 => (format!("```sh\n{}```\n", "make a\n\n# note\n".repeat(size)), 1, true),
        2 => (format!("| a | b |\n|---|---|\n{}", "| 1 | low tide |\n".repeat(size)), 2, true),
        _ => (format!("{}\n", "Check the soil. ".repeat(size)), 0, false),
    });
    prop::collection::vec(block, 1..10)
}

fn sized(budget: usize, overlap: usize) -> Options {
    Options { budget, overlap, ..Options::default() }
}

fn cuts_inside(chunks: &[Chunk], bytes: &Range<usize>) -> Vec<usize> {
    chunks.iter().map(|chunk| chunk.bytes.end).filter(|&end| bytes.start < end && end < bytes.end).collect()
}

fn texts(text: &str, budget: usize) -> Vec<&str> {
    checked_split(text, sized(budget, 0), Format::of(None), &Counter::Classic)
        .iter()
        .map(|chunk| &text[chunk.bytes.clone()])
        .collect()
}

#[test]
fn the_first_pieces_of_what_is_cut_fill_up_the_chunk_before() {
    let text = "Short one.\n\nAlpha beta gamma. Delta epsilon zeta. Eta theta iota kappa.";
    assert_eq!(texts(text, 12), ["Short one.\n\nAlpha beta gamma. ", "Delta epsilon zeta. Eta theta iota kappa."]);
}

#[test]
fn a_chinese_sentence_keeps_its_closing_quote() {
    assert_eq!(
        texts("他说：「山高水长。」我们就此别过！后会有期。", 8),
        ["他说：「山高水长。」", "我们就此别过！后会有期。"]
    );
}

#[test]
fn a_block_that_fits_only_without_its_heading_stays_whole() {
    let block = format!("```\n{}```\n", "0123456\n".repeat(9));
    assert_eq!(texts(&format!("# Title\n\n{block}"), 20), ["# Title\n\n", &block]);
}

#[test]
fn a_full_stop_ends_a_chinese_sentence() {
    assert!(texts(&"这是第一句话的全部内容.".repeat(12), 50).iter().all(|chunk| chunk.ends_with('.')));
}

#[test]
fn a_heading_that_cannot_join_its_block_makes_no_chunk_of_its_own() {
    let block = format!("```\n{}```\n", "0123456\n".repeat(9));
    assert_eq!(texts(&format!("Intro.\n\n# Title\n\n{block}"), 20), ["Intro.\n\n# Title\n\n", &block]);
}

#[test]
fn overlap_gives_way_rather_than_leave_a_chunk_with_only_white_space_that_is_new() {
    let text = format!("```\n{}abcd\n```\n\n## H\n\n{}\n\nend", "abc\n".repeat(47), "word word. ".repeat(17));
    for pair in checked_split(&text, sized(50, 20), Format::of(None), &Counter::Classic).windows(2) {
        assert_ne!(text[pair[0].bytes.end..pair[1].bytes.end].trim(), "");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn nothing_is_lost_and_no_chunk_exceeds_the_budget(
        text in wild_text(), budget in 1..60_usize, overlap in prop_oneof![Just(0), 0..70_usize], markdown: bool, counter in any_counter(),
    ) {
        let chunks = checked_split(&text, sized(budget, overlap), if markdown { Format::of(None) } else { &PLAIN }, &counter);
        prop_assert!(chunks.len() <= 1 || count(&counter, &text) > budget);
    }

    #[test]
    fn only_what_does_not_fit_is_cut(prose in prose(), budget in 3..150_usize, overlap in prop_oneof![Just(0), 0..40_usize], counter in any_counter()) {
        let chunks = checked_split(&prose.text, sized(budget, overlap), &PLAIN, &counter);
        for piece in &prose.pieces {
            let (bare, spaced) = prose.forms(piece);
            prop_assert!(count(&counter, spaced) > budget || cuts_inside(&chunks, &bare).is_empty(), "{spaced:?} is cut");
        }
    }

    #[test]
    fn a_grapheme_that_fits_is_not_cut(text in joined(&["🇳🇴", "e\u{301}\u{302}", "👩‍👩‍👧", "\r\n", "か\u{3099}"], 80), budget in 20..40_usize, counter in any_counter()) {
        let starts: Vec<_> = text.grapheme_indices(true).map(|(start, _)| start).collect();
        for chunk in checked_split(&text, sized(budget, 7), &PLAIN, &counter) {
            prop_assert!(starts.contains(&chunk.bytes.start), "{chunk:?}");
        }
    }

    #[test]
    fn overlap_is_the_longest_tail_that_starts_at_a_word_and_leaves_room(prose in prose(), budget in 20..120_usize, overlap in 1..60_usize) {
        let (text, counter, sizes) = (&prose.text, &Counter::Classic, sized(budget, overlap));
        for pair in checked_split(text, sizes, &PLAIN, counter).windows(2) {
            let (previous, next) = (&pair[0].bytes, &pair[1].bytes);
            let mut words = previous.clone().filter(|&at| {
                !text[at..].starts_with(char::is_whitespace) && (at == 0 || text[..at].ends_with(char::is_whitespace))
            });
            let longest = words.find(|&at| {
                count(counter, &text[at..previous.end]) <= sizes.clamped_overlap() && count(counter, &text[at..next.end]) <= budget
            });
            prop_assert!(longest.is_none_or(|longest| longest == next.start), "{longest:?} {pair:?}");
        }
    }

    #[test]
    fn no_chunk_is_blank_and_no_two_would_fit_in_one(prose in prose(), budget in 20..150_usize, counter in any_counter()) {
        let text = &prose.text;
        let chunks = checked_split(text, sized(budget, 0), &PLAIN, &counter);
        prop_assert!(chunks.iter().all(|chunk| !text[chunk.bytes.clone()].trim().is_empty()), "{chunks:?}");
        for pair in chunks.windows(2) {
            prop_assert!(count(&counter, &text[pair[0].bytes.start..pair[1].bytes.end]) > budget, "{pair:?}");
        }
    }

    #[test]
    fn no_chunk_is_a_few_leftover_words(words in 1..400_usize, budget in 40..120_usize, counter in any_counter()) {
        let chunks = checked_split(&"kiln abe ".repeat(words), sized(budget, 0), &PLAIN, &counter);
        prop_assert!(chunks.len() == 1 || chunks.iter().all(|chunk| chunk.tokens >= 8), "{chunks:?}");
    }

    #[test]
    fn markdown_blocks_stay_whole_or_are_cut_between_lines_after_their_opening(
        blocks in blocks(), budget in 45..160_usize, overlap in prop_oneof![Just(0), 0..30_usize], counter in any_counter(),
    ) {
        let text: String = blocks.iter().flat_map(|(block, ..)| [block, "\n"]).collect();
        let chunks = checked_split(&text, sized(budget, overlap), Format::of(None), &counter);
        let mut start = 0;
        for (block, opening_lines, kept) in &blocks {
            let body = start + block.split_inclusive('\n').take(*opening_lines).map(str::len).sum::<usize>();
            for cut in cuts_inside(&chunks, &(start..start + block.trim_end().len())) {
                prop_assert!(cut > body, "the opening of {block:?} is left behind");
                prop_assert!(!kept || (count(&counter, block) > budget && text[..cut].ends_with('\n')), "{block:?} is cut at {cut}");
            }
            start += block.len() + 1;
        }
    }

    #[test]
    fn a_head_or_a_tail_is_the_longest_that_fits(text in wild_text(), tokens in 0..80_usize, counter in any_counter()) {
        check_head(&text, tokens, &counter);
        check_tail(&text, tokens, &counter);
    }
}
