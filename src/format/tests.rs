//! What holds for every format, on generated text. `__test__/library/formats.test.mjs` has the examples.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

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
    "\n  ", "def a\n", "\nend\n", "fun f() {\n", "f() {\n", "<?php ", "<script>", "</script>", "\n#if A\n", "\n#endif\n", "it('a', () => {\n",
    "\n\\section{T}\n", "\n\\begin{a}\n", "\n\\end{a}\n", "\n\n1. One\n\n", "\n\n1.1. Two\n\n", "\n\n2. Three\n\n",
    "{\"a\":", "[", "]", "1", "\na: ", "\n  b: ", "\n- ", "\n---\n", "\n[a.b]\n", "\n[[a]]\n", "\na = ",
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

#[test]
fn an_outline_that_passes_over_deep_values_has_the_same_headings() {
    let record =
        r#"{"name":{"a":1},"metadata":{"name":"web"},"at":["the first of two long notes","and the second of them"]},"#;
    let text = format!(r#"{{"all":[{}{{}}],"end":{{"a":1}}}}"#, record.repeat(40_000));
    let (json, control) = (Format::of(Some("a.json")), Control::unwatched());
    let (outline, layout) = (json.outline(&text, control).unwrap(), json.parse(&text, control).unwrap());
    assert_eq!(outline.headings, layout.headings);
    assert!(outline.cuts.len() < layout.cuts.len());
    assert_eq!(outline.headings[40_000].title(&text), "[39999]: web");
}

/// Any JSON value, with short keys.
fn any_json() -> impl Strategy<Value = Value> {
    let leaf = select(vec![json!(1), json!(null), json!("a, \"b\": [山] # c"), json!([]), json!({})]);
    leaf.prop_recursive(4, 60, 5, |inner| {
        let members = prop::collection::btree_map("[a-e]{1,3}", inner.clone(), 0..5);
        prop_oneof![
            prop::collection::vec(inner, 0..5).prop_map(Value::from),
            members.prop_map(|members| json!(members))
        ]
    })
}

/// Each key of `value` with its own value, in order.
fn members_of(value: &Value) -> Vec<Value> {
    match value {
        Value::Object(members) => {
            members.iter().flat_map(|(key, value)| [vec![json!({ key: value })], members_of(value)].concat()).collect()
        }
        Value::Array(items) => items.iter().flat_map(members_of).collect(),
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_section_of_a_key_is_that_key_and_its_value(value in any_json(), is_indented: bool, is_yaml: bool) {
        let code = if is_indented { format!("{value:#}") } else { value.to_string() };
        // After a comment, JSON is left to the parser of YAML.
        let (name, text) = if is_yaml { ("a.yaml", format!("#\n{code}")) } else { ("a.json", code) };
        let layout = Format::of(Some(name)).parse(&text, Control::unwatched()).unwrap();
        let outline = Format::of(Some(name)).outline(&text, Control::unwatched()).unwrap();
        prop_assert_eq!(&outline.headings, &layout.headings);
        let keys = layout.headings.iter().filter(|heading| !heading.title(&text).starts_with('['));
        let sections = keys.map(|key| format!("{{{}}}", text[key.section.clone()].trim_end().trim_end_matches(',')));
        let found: Vec<Value> = sections.map(|section| serde_json::from_str(&section).unwrap()).collect();
        prop_assert_eq!((found, layout.syntax_error_lines), (members_of(&value), Vec::new()));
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
