use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::markdown::{Markdown, Table};
use super::promises::{FILE_NAMES, checked_conversion};
use super::{Converted, Converter};
use crate::format::Format;
use crate::{Control, Reason};

const SEEDS: [(&str, &str); 8] = [
    ("a.pdf", include_str!("seeds/pdf.txt")),
    ("a.ipynb", include_str!("seeds/ipynb.txt")),
    ("a.rtf", include_str!("seeds/rtf.txt")),
    ("a.docx", include_str!("seeds/docx.txt")),
    ("a.pptx", include_str!("seeds/pptx.txt")),
    ("a.xlsx", include_str!("seeds/xlsx.txt")),
    ("a.ods", include_str!("seeds/ods.txt")),
    ("a.epub", include_str!("seeds/epub.txt")),
];

fn input_of((name, seed): (&str, &str)) -> Vec<u8> {
    let kind = FILE_NAMES.iter().position(|own| *own == name).unwrap();
    [&[u8::try_from(kind).unwrap()], seed.as_bytes()].concat()
}

#[test]
fn every_seed_is_a_document_with_a_heading() {
    for seed in SEEDS {
        let text = checked_conversion(&input_of(seed)).expect(seed.0).text;
        assert!(text.lines().next().is_some_and(|line| line.starts_with("# ") && line.contains("One")), "{text}");
    }
}

#[test]
fn an_abort_stops_a_conversion() {
    let control = Control::default();
    control.abort();
    let pdf = Converter::of("a.pdf").unwrap().convert(SEEDS[0].1.as_bytes(), &control);
    assert_eq!(pdf.err(), Some(Reason::Unreadable));
}

/// What is written into a document, in its own words.
#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Paragraph(String),
    Code(String),
    Table(Vec<String>),
    Quote(Vec<Block>),
    Item(&'static str, bool, Vec<Block>),
}

/// Text that is full of what Markdown gives a meaning.
fn marks() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    let marks = &[
        "a", " ", "    ", "\t", "\n", "\n\n", "\r", "\0", "#", "# ", "=", "-", "---", "+++", "- ", "* ", "> ", ">", "1. ", "2) ",
        "```", "~~~", "<h1>", "</h1>", "<!--", "<pre>", "<", "$$", "\\[", "\\]", "|", ":", "\u{A0}",
    ][..];
    prop::collection::vec(prop::sample::select(marks), 0..8).prop_map(|marks| marks.concat())
}

fn blocks() -> impl Strategy<Value = Vec<Block>> {
    let leaf = prop_oneof![
        marks().prop_map(|marks| Block::Heading(format!("Title{marks}"))),
        marks().prop_map(Block::Paragraph),
        marks().prop_map(Block::Code),
        prop::collection::vec(marks(), 0..5).prop_map(Block::Table),
    ];
    let block = leaf.prop_recursive(3, 12, 3, |inner| {
        let (inner, marker) = (prop::collection::vec(inner, 0..3), prop::sample::select(&["- ", "1. ", "12. "][..]));
        let item = (marker, any::<bool>(), inner.clone())
            .prop_map(|(marker, is_first, inner)| Block::Item(marker, is_first, inner));
        prop_oneof![inner.prop_map(Block::Quote), item]
    });
    prop::collection::vec(block, 0..6)
}

fn write(blocks: &[Block], out: &mut Markdown, titles: &mut Vec<String>) -> Result<(), Reason> {
    blocks.iter().try_for_each(|block| match block {
        Block::Heading(title) => {
            titles.push(super::markdown::one_line(title));
            out.heading(2, title)
        }
        Block::Paragraph(text) => out.paragraph(text),
        Block::Code(code) => out.code("", code),
        Block::Table(cells) => {
            let mut table = Table::default();
            for row in cells.chunks(2) {
                table.start_row();
                row.iter().try_for_each(|cell| table.add(0, cell))?;
            }
            out.table(&table)
        }
        Block::Quote(inner) => out.quote(|out| write(inner, out, titles)),
        Block::Item(marker, is_first, inner) => out.item(marker, *is_first, |out| write(inner, out, titles)),
    })
}

/// A change to an input: where, how many bytes go, and what comes in their place.
fn edits() -> impl Strategy<Value = Vec<(prop::sample::Index, usize, Vec<u8>)>> {
    let pieces = &[
        "",
        "0",
        "-1",
        "9",
        "99999999999999999999",
        "1e38",
        " ",
        "\n",
        "(",
        "<",
        ">>",
        "[",
        "/",
        "\\",
        "#",
        "é",
        " 2 0 R ",
    ][..];
    let piece = prop_oneof![
        4 => prop::sample::select(pieces).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 1..3),
    ];
    prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, piece), 1..4)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_headings_that_are_read_are_just_those_that_were_written(blocks in blocks()) {
        let (mut out, mut titles) = (Markdown::default(), Vec::new());
        write(&blocks, &mut out, &mut titles).unwrap();
        let Converted { text, .. } = out.into();
        let layout = Format::of(Some("a.md")).parse(&text, Control::unwatched()).unwrap();
        prop_assert_eq!(layout.headings.iter().map(|heading| heading.title(&text)).collect::<Vec<_>>(), titles, "{:?}", text);
    }

    #[test]
    fn a_mutated_document_keeps_the_promises(edits in edits()) {
        for seed in SEEDS {
            let mut input = input_of(seed);
            for (place, removed, piece) in &edits {
                let start = 1 + place.index(input.len() - 1);
                input.splice(start..input.len().min(start + removed), piece.iter().copied());
            }
            checked_conversion(&input);
        }
    }
}
