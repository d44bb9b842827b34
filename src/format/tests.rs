//! What holds for every format, on generated text. `__test__/library/formats.test.mjs` has the examples.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::promises::{FILE_NAMES, check_sections, checked_split};
use crate::split::Options;
use crate::strategies::{any_counter, joined, seeded};

#[rustfmt::skip]
const PARTS: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\n\n", " ", "    ", "abe", "Title", "山川。", "🦉", "\r\n", "\"", ",", ";", "{", "}", "(", ")", ":",
    "# ", "\n## T\n", "\n```\n", "\n| a | b |\n|---|---|\n", "| 1 | 2 |\n", "\n=====\n", "\n-----\n", "$$", "\n$$\n", "\\[", "\\]", "::\n\n  ", "\n== T\n", "[a]\n",
    "<h2>", "</h2>", "<h1>T</h1>", "<table>", "<tr><td>1</td></tr>", "<tr>", "</table>", "<pre>", "</pre>", "<Steps>", "<a b='c'>", "<!--",
    "\n第一章 山\n", "\n第二节\n", "\nChapter 2\n", "\nPART II\n",
    "// note\n", "/** doc */", "@mark\n", "#[mark]\n", "fn f() {\n a;\n}", "def f():\n    a\n", "class A {", "class A:\n    ", "function f() {}", "func f() {\n}\n", "int f() {\n a;\n}", "impl A {", "export ", "const a = () => 1",
];

fn any_format() -> impl Strategy<Value = &'static str> {
    select(FILE_NAMES)
}

#[test]
fn every_format_is_among_those_tested() {
    for format in Format::all() {
        assert!(FILE_NAMES.iter().any(|name| std::ptr::eq(Format::of(Some(name)), format)), "{:?}", format.endings);
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_splitter_keeps_its_promises(
        text in joined(PARTS, 60), name in any_format(), budget in 1..70_usize, overlap in prop_oneof![Just(0), 0..40_usize],
        break_at in 0..4_u8, context: bool, counter in any_counter(),
    ) {
        checked_split(&text, Options { budget, overlap, break_at, context }, Format::of(Some(name)), &counter);
    }

    #[test]
    fn no_text_is_cut_to_shreds(text in joined(PARTS, 60), name in any_format(), budget in 8..50_usize, counter in any_counter()) {
        let chunks = checked_split(&text, Options { budget, ..Options::default() }, Format::of(Some(name)), &counter);
        for four in chunks.windows(4) {
            prop_assert!(four.iter().map(|chunk| chunk.tokens).sum::<usize>() > budget, "{four:?}");
        }
    }

    #[test]
    fn sections_cover_the_text_and_every_heading_can_be_found(text in joined(PARTS, 60), name in any_format(), level in 1..=6_u8) {
        check_sections(&text, Format::of(Some(name)), level);
    }

    #[test]
    fn line_ends_and_a_byte_order_mark_change_no_heading(text in joined(PARTS, 40), name in any_format()) {
        let outline = |text: &str| {
            let layout = Format::of(Some(name)).parse(text, Control::unwatched()).unwrap();
            layout.headings.iter().map(|heading| (heading.level, heading.title(text).into_owned(), heading.line)).collect::<Vec<_>>()
        };
        let text = text.replace('\r', "");
        prop_assert_eq!(outline(&format!("\u{FEFF}{}", text.replace('\n', "\r"))), outline(&text));
    }
}
