//! What holds for any document, as assertions. The tests and the fuzz target share them.
#![allow(clippy::unwrap_used)]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::Control;
use crate::convert::{Converted, Converter};
use crate::format::Format;

/// A line with just this parts the files of an archive in an input. The line after it is the next one's name.
const PART_BREAK: &str = "\n==\n";

/// The names by which an input's first byte chooses its kind.
pub const FILE_NAMES: [&str; 12] =
    ["a.pdf", "a.ipynb", "a.rtf", "a.docx", "a.pptx", "a.xlsx", "a.ods", "a.odp", "a.epub", "a.doc", "a.xls", "a.ppt"];

/// Mutations of a ZIP archive only break its checksums, so an input holds the parts as they are.
fn archive_of(parts: &[u8]) -> Option<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for part in String::from_utf8_lossy(parts).split(PART_BREAK) {
        let (name, contents) = part.split_once('\n')?;
        archive
            .start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
            .ok()?;
        archive.write_all(contents.as_bytes()).unwrap();
    }
    Some(archive.finish().ok()?.into_inner())
}

/// Converts an input, asserting that nothing panics, that the text is clean and that its pages are in order.
pub fn checked_conversion(input: &[u8]) -> Option<Converted> {
    let (kind, bytes) = input.split_first()?;
    let kind = usize::from(*kind) % FILE_NAMES.len();
    let bytes = if (3..9).contains(&kind) { archive_of(bytes)? } else { bytes.to_vec() };
    let converted = Converter::of(FILE_NAMES[kind]).unwrap().convert_unguarded(&bytes, Control::unwatched()).ok()?;
    let Converted { text, page_starts, textless_pages } = &converted;

    assert!(text.ends_with('\n') && !text.contains(['\0', '\r', '\x1B']), "{text:?}");
    assert!(page_starts.is_sorted() && page_starts.iter().all(|&start| start == 0 || text[..start].ends_with('\n')));
    assert!(textless_pages.is_sorted() && textless_pages.iter().all(|page| (1..=page_starts.len()).contains(page)));
    // A notebook's Markdown is its author's. In any other text, a heading is a `#` line that stands by itself.
    let layout = Format::of(Some("a.md")).parse(text, Control::unwatched()).unwrap();
    for heading in layout.headings.iter().filter(|_| FILE_NAMES[kind] != "a.ipynb") {
        let (before, own) = text.split_at(heading.section.start);
        assert!(own.starts_with('#') && (before.is_empty() || before.ends_with("\n\n")), "{text:?}");
    }
    Some(converted)
}
