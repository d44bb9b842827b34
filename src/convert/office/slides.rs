//! Marks where slides start. `anydoc`'s model does not tell one from the next, so each is given a first paragraph.

use std::sync::LazyLock;

use anydoc::model::{Block, Inline};
use regex::bytes::{Captures, Regex};

use crate::convert::limits::PAGES;

/// The text of that paragraph. Its first character is for private use, so no document has it.
const MARK: &str = "\u{F8F0}slide";

/// The tag that opens a slide's shapes, in `PowerPoint` or in `OpenDocument`.
static SLIDE_START: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)<(?:(?:\w+:)?spTree|(draw:page))(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*(/?)>"#)
        .expect("the pattern is valid")
});

/// A part that holds one or more slides, with the mark in each.
pub fn marked(part: &[u8]) -> Vec<u8> {
    let (office, open) = ("http://schemas.openxmlformats.org", "urn:oasis:names:tc:opendocument:xmlns");
    let shape = format!(
        r#"<sp xmlns="{office}/presentationml/2006/main"><txBody><p xmlns="{office}/drawingml/2006/main"><pPr><buNone/></pPr><r><t>{MARK}</t></r></p></txBody></sp>"#
    );
    // It is a title, since the library moves those to the top of their slide.
    let frame = format!(
        r#"<frame xmlns="{open}:drawing:1.0" class="title"><text-box><p xmlns="{open}:text:1.0">{MARK}</p></text-box></frame>"#
    );
    let with_mark = |tag: &Captures| match (tag.get(1).is_some(), tag[2].is_empty()) {
        (true, true) => [&tag[0], frame.as_bytes()].concat(),
        (true, false) => [b"<draw:page>", frame.as_bytes(), b"</draw:page>"].concat(),
        (false, true) => [&tag[0], shape.as_bytes()].concat(),
        (false, false) => tag[0].to_vec(),
    };
    SLIDE_START.replacen(part, PAGES, with_mark).into_owned()
}

pub fn is_mark(block: &Block) -> bool {
    let (Block::Paragraph(content) | Block::Heading { content, .. }) = block else { return false };
    matches!(content.as_slice(), [Inline::Text { text, .. }] if text == MARK)
}
