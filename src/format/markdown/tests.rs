use proptest::prelude::*;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::*;
use crate::outline::search;
use crate::promises::check_sections;
use crate::strategies::{joined, seeded};

fn outline(text: &str) -> Vec<(u8, String, usize)> {
    let layout = MARKDOWN.parse(text, Control::unwatched()).unwrap();
    layout.headings.iter().map(|heading| (heading.level, heading.title(text).into(), heading.line)).collect()
}

/// Asserts that parsing the skeleton, a window at a time, finds what parsing the whole source does.
fn check_skeleton(text: &str, window_bytes: usize) {
    let text = &format!("{text}\n");
    let line_of = |offset: usize| text[..text.floor_char_boundary(offset)].matches('\n').count();
    let lines = |bytes: &Range<usize>| (line_of(bytes.start), line_of(bytes.end - 1));
    let (mut depth, mut expected, mut found) = (0, Vec::new(), Vec::new());
    for (event, bytes) in Parser::new(text).into_offset_iter() {
        match &event {
            Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                expected.push((lines(&bytes), format!("H{}", *level as u8)));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                expected.push((lines(&bytes), "IndentedCode".into()));
            }
            Event::Start(Tag::CodeBlock(_)) => expected.push((lines(&bytes), "FencedCode".into())),
            _ => {}
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    blocks::read(text, 0, Dialect::Markdown, window_bytes, Control::unwatched(), |Block { kind, bytes }| {
        match kind {
            Kind::Heading { level, .. } => found.push((lines(&bytes), format!("H{level}"))),
            Kind::Html { .. } => {}
            code => found.push((lines(&bytes), format!("{code:?}"))),
        }
        Ok(())
    })
    .unwrap();
    assert_eq!(found, expected, "{text:?}");
}

#[test]
fn a_title_is_its_source_without_the_markers() {
    let titles: Vec<_> =
        outline("# *A* ##\n## C#\n###\n### ###\n  two\r\n lines \n===\n# \\#\n").into_iter().map(|h| h.1).collect();
    assert_eq!(titles, ["*A*", "C#", "", "", "two lines", "\\#"]);
}

#[test]
fn front_matter_is_skipped_only_at_the_very_start() {
    assert_eq!(outline("\u{FEFF}---\ntitle: x\n# comment\n---\n# A\n"), [(1, "A".into(), 4)]);
    assert_eq!(outline("+++\n# comment\n+++\n# A\n"), [(1, "A".into(), 3)]);
    assert_eq!(outline("---\n\n# A\n\n---\n"), [(1, "A".into(), 2)]);
    assert_eq!(outline("\n---\nx\n---\n"), [(2, "x".into(), 2)]);
}

#[test]
fn a_lone_cr_ends_a_line_only_in_a_text_with_no_lf() {
    assert_eq!(outline("# A\r```\r# no\r```\r## B\r"), [(1, "A".into(), 0), (2, "B".into(), 4)]);
    assert_eq!(outline("10%\r# no\n# A\n"), [(1, "A".into(), 1)]);
}

#[test]
fn an_exact_title_beats_a_partial_one_whatever_its_case_width_or_markup() {
    let text = "# Install on Linux\n# **ＩＮＳＴＡＬＬ**\n# [`run()`](x.md) it\n# __init__\n# Vec<T>\n# [1.0] - May\n";
    let found = MARKDOWN.parse(text, Control::unwatched()).unwrap();
    for (wanted, expected) in [
        ("install", &[1, 0][..]),
        ("## Run() it", &[2]),
        ("__init__", &[3]),
        ("vec<t>", &[4]),
        ("1.0 - may", &[5]),
        ("zzz", &[]),
    ] {
        assert_eq!(search(text, &found, wanted, Control::unwatched()).unwrap(), expected, "{wanted}");
    }
}

#[test]
fn a_title_with_any_kind_of_white_space_can_be_found() {
    for space in ['\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{3000}'] {
        check_sections(&format!("{space}a{space}{space}b\t{space}\n===\n"), &MARKDOWN, 1);
    }
}

#[test]
fn like_list_items_each_hold_their_own_code_block() {
    for item in ["-      code\n", "-\t\tcode\n", "1. ~~~code\n"] {
        check_skeleton(&item.repeat(2), 100);
    }
}

#[test]
fn a_fence_left_open_in_a_list_ends_at_the_first_paragraph_after_it() {
    check_skeleton("- ~~~sh\n\none\n\ntwo\n\nthree\n\nfour\n===\n", 100);
}

#[rustfmt::skip]
const PARTS: &[&str] = &[
    "\n", "\n", "\n", "\n", "\n", "\n", "\n\n", "\n\n", "text", "text\n", "山", " ", "  ", "    ", "\t", "\u{C}", "# ", "## ", "#", "===\n", "---\n", "***\n",
    "> ", ">", "- ", "-", "* ", "1. ", "2) ", "12", ".", "```", "````", "~~~", "`", "|", "| a | b |\n", "a | b\n", "|---|---|\n", "--- | ---\n", ":-:\n", "\\",
    "<!--", "-->", "<div>", "</div>", "<pre>", "</pre>", "<SCRIPT", "</script>", "<?", "?>", "<!A", "<![CDATA[", "]]>", "<a ", "<",
    "[a]", "[a]: ", "[", "]", ":", "/url", "\"", "'t'", "(", ")", "[x] ",
];

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: u32::MAX, ..seeded(20_000) })]

    #[test]
    fn the_skeleton_has_the_blocks_of_its_source(text in joined(PARTS, 40), window_bytes in 1..60_usize) {
        // We see a heading right under HTML, where CommonMark does not.
        prop_assume!(!text.split("\n#").any(|before| before.trim_ascii_end().ends_with('>') && before.contains('<')));
        check_skeleton(&text, window_bytes);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn crlf_and_a_byte_order_mark_change_no_heading(text in joined(PARTS, 40)) {
        prop_assert_eq!(outline(&format!("\u{FEFF}{}", text.replace('\n', "\r\n"))), outline(&text));
    }
}
