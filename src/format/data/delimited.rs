//! CSV and TSV: a record is kept whole, and the header is the context of every other.
//!
//! Only the ends of records are needed, and those do not depend on which of the usual separators a file uses.

use memchr::{memchr, memchr3};

use crate::format::lines::is_blank;
use crate::format::{Format, Kind, Layout};
use crate::{Control, Result};

pub static DELIMITED: Format = Format::new(Kind::Data, "csv", &[".csv", ".tsv", ".tab", ".psv"], parse);

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// The header is looked for among this many records, since a spreadsheet may put a title above it.
const HEADER_RECORDS: usize = 10;

/// Where the quoted field that opens at `quote` ends. A quote that closes no field makes the first one plain text.
fn field_end(text: &str, quote: usize) -> Option<usize> {
    let mut at = quote + 1;
    loop {
        at += memchr(b'"', &text.as_bytes()[at..])? + 1;
        match text[at..].trim_start_matches(' ').chars().next() {
            Some('"') if text[at..].starts_with('"') => at += 1,
            None | Some('\r' | '\n') => return Some(at),
            Some(next) => return SEPARATORS.contains(&next).then_some(at),
        }
    }
}

/// Where the record that starts at `start` ends, after its line break, and whether it has several lines.
fn record_end(text: &str, start: usize) -> (usize, bool) {
    let (mut at, mut has_breaks) = (start, false);
    while let Some(found) = memchr3(b'"', b'\n', b'\r', &text.as_bytes()[at..]).map(|index| at + index) {
        at = found + 1;
        if text.as_bytes()[found] != b'"' {
            return (at + usize::from(text[found..].starts_with("\r\n")), has_breaks);
        }
        let before = text[start..found].trim_end_matches(' ');
        if (before.is_empty() || before.ends_with(SEPARATORS))
            && let Some(end) = field_end(text, found)
        {
            (at, has_breaks) = (end, has_breaks || text[found..end].contains('\n'));
        }
    }
    (text.len(), has_breaks)
}

/// How many fields a record has, up to the last that is not empty.
fn width(record: &str) -> usize {
    let mut is_quoted = false;
    let separates = |character| {
        is_quoted ^= character == '"';
        !is_quoted && SEPARATORS.contains(&character)
    };
    record.split(separates).enumerate().filter(|(_, field)| !is_blank(field)).last().map_or(0, |(index, _)| index + 1)
}

fn parse(text: &str, control: &Control) -> Result<Layout> {
    let (mut layout, mut first_records, mut start) = (Layout::default(), Vec::new(), 0);
    while start < text.len() {
        control.check()?;
        let (end, has_breaks) = record_end(text, start);
        if has_breaks {
            layout.keep_whole(text, start..end);
        }
        // A spreadsheet may end its records with CR alone, and the lines within a field with LF.
        layout.cuts.extend(text[..end].ends_with('\r').then_some(end));
        if first_records.len() < HEADER_RECORDS {
            first_records.push(start..end);
        }
        start = end;
    }
    // The header is the first record that is over half as wide as most, which a title is not.
    let mut widths: Vec<_> =
        first_records.iter().map(|record| width(&text[record.clone()])).filter(|&width| width > 0).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or(0);
    if let Some(header) = first_records.into_iter().find(|record| 2 * width(&text[record.clone()]) > usual) {
        let first_record = header.end..record_end(text, header.end).0;
        layout.add_rows(text, header.start..text.len(), first_record);
    }
    Ok(layout)
}
