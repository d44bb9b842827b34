//! The texts that can stand for a file in a prompt.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::markup;
use crate::format::{Heading, Layout};
use crate::load::Document;
use crate::outline::readable;
use crate::workspace::{Found, Masked, Reader, UnlessSkipped};
use crate::{Error, Result};

const MAX_ROW_CHARS: usize = 120;
/// Longer source is slow to parse, and is outlined only if it was named outright.
const MAX_PARSED_BYTES: usize = 400_000;

/// Some of a prompt.
#[derive(Default)]
pub struct Piece {
    /// With its wrapper.
    pub text: String,
    pub masked: Vec<Masked>,
}

/// A whole file.
pub fn whole(file: &Found, reader: Reader) -> Result<UnlessSkipped<Piece>> {
    reader.quote(file, |document, masked| Ok(of_document(file, document, masked)))
}

/// A whole file that has been read.
pub fn of_document(file: &Found, document: Document, masked: Vec<Masked>) -> Piece {
    let textless = document.converted.iter().flat_map(|(_, converted)| &converted.textless_pages).map(usize::to_string);
    let pages = textless.collect::<Vec<_>>().join(" ");
    let attributes = if pages.is_empty() { pages } else { format!(" pages-without-text=\"{pages}\"") };
    Piece { text: markup::wrapped("file", &file.place.name, &attributes, document.text), masked }
}

/// The headings down to `last_level`, each after its line's number and indented by its level.
fn outline_rows(text: &str, headings: &[Heading], last_level: u8, with_signatures: bool) -> String {
    let mut rows = String::new();
    for heading in headings.iter().filter(|heading| heading.level <= last_level) {
        let name = heading.signature(text).filter(|_| with_signatures).unwrap_or_else(|| readable(heading.title(text)));
        let on_one_line: String =
            name.chars().take(MAX_ROW_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect();
        _ = writeln!(rows, "{}:{}{on_one_line}", heading.line + 1, " ".repeat(heading.level.into()));
    }
    rows
}

/// A file's outlines, the fullest first: with signatures, then without, then with one level less, and so on.
pub fn outlines(file: &Found, Document { text, format, .. }: Document, reader: Reader) -> Result<Vec<Piece>> {
    if format.is_source() && text.len() > MAX_PARSED_BYTES && !file.is_named {
        return Ok(Vec::new());
    }
    let headings = match format.outline(text, reader.control) {
        Ok(Layout { headings, .. }) => headings,
        Err(Error::Limit { .. }) => Vec::new(),
        Err(error) => return Err(error),
    };
    let levels: BTreeSet<_> = headings.iter().map(|heading| heading.level).collect();
    let with_signatures = levels.last().filter(|_| format.is_source()).map(|&level| (level, true));
    let forms = with_signatures.into_iter().chain(levels.iter().rev().map(|&level| (level, false)));
    let outline = |(level, with_signatures)| {
        let rows = outline_rows(text, &headings, level, with_signatures);
        Piece { text: markup::wrapped("outline", &file.place.name, "", &rows), masked: Vec::new() }
    };
    Ok(forms.map(outline).collect())
}
