//! Weighs the documents that are not XML: RTF, and the `.doc`, `.ppt` and `.xls` of Office before 2007.

use std::io::{Cursor, Read};

use super::weight::{Load, Weight};
use super::xml;
use crate::Reason;
use crate::convert::limits::{DOC_CHARACTERS, ELEMENT_WEIGHT, NESTING};

/// What a paragraph or a cell weighs. There is no tree of XML beside it.
const BLOCK: Weight = Weight { nodes: ELEMENT_WEIGHT * 3 / 4, text_bytes: 0 };

/// Any group or command of an RTF may start a paragraph or a run of text, and `anydoc` recurses over its groups.
pub fn weigh_rtf(mut rest: &[u8], load: &Load) -> Result<(), Reason> {
    let (mut marks, mut depth) = (0, 0_usize);
    while let Some(at) = memchr::memchr3(b'{', b'}', b'\\', rest) {
        let length = match &rest[at..] {
            [b'}', ..] => {
                depth = depth.saturating_sub(1);
                1
            }
            [b'{', ..] => {
                (marks, depth) = (marks + 1, depth + 1);
                1
            }
            // So many bytes of a picture follow, which may hold any of these marks.
            [_, b'b', b'i', b'n', after @ ..] => {
                let digits = after.iter().take_while(|digit| digit.is_ascii_digit()).count();
                xml::number(&after[..digits]).map_or(2, |bytes| bytes.min(after.len()) + digits + "\\bin ".len())
            }
            // A character.
            [_, b'\'' | b'{' | b'}' | b'\\', ..] | [_, b'u', b'0'..=b'9' | b'-', ..] => 2,
            _ => {
                marks += 1;
                2
            }
        };
        if depth > NESTING {
            return Err(Reason::TooComplex);
        }
        rest = rest.get(at + length..).unwrap_or_default();
    }
    load.add(Weight { nodes: ELEMENT_WEIGHT / 2, text_bytes: 0 }, marks)
}

/// The number of `WIDTH` bytes at an offset, or 0 past the end.
fn number_at<const WIDTH: usize>(bytes: &[u8], offset: usize) -> usize {
    let digits = bytes.get(offset..offset + WIDTH).unwrap_or_default();
    digits.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// The records of a workbook, each with its type.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, record);
        (kind, (record, rest)) = (number_at::<2>(rest, 0), rest.split_at_checked(4 + number_at::<2>(rest, 2))?);
        Some((kind, &record[4..]))
    })
}

/// The length in characters of each of a workbook's shared strings, from the records that hold them.
///
/// A string may go on in the next record, which then says anew whether its characters take one byte or two.
fn string_lengths<'a>(mut parts: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    let (mut lengths, mut rest) = (Vec::new(), parts.next().and_then(|first| first.get(8..)).unwrap_or_default());
    let mut read_string = || {
        if rest.is_empty() {
            rest = parts.next()?;
        }
        let (length, mut flags) = (number_at::<2>(rest, 0), *rest.get(2)?);
        let (style_bytes, guide_bytes) = (if flags & 8 == 0 { 0 } else { 2 }, if flags & 4 == 0 { 0 } else { 4 });
        let mut trailing = 4 * number_at::<2>(rest.get(3..3 + style_bytes)?, 0);
        trailing += number_at::<4>(rest.get(3 + style_bytes..3 + style_bytes + guide_bytes)?, 0);
        rest = &rest[3 + style_bytes + guide_bytes..];
        let mut characters = length;
        while characters << (flags & 1) > rest.len() {
            characters -= rest.len() >> (flags & 1);
            (flags, rest) = parts.next()?.split_first().map(|(flags, rest)| (*flags, rest))?;
        }
        trailing += characters << (flags & 1);
        while trailing > rest.len() {
            (trailing, rest) = (trailing - rest.len(), parts.next()?);
        }
        rest = &rest[trailing..];
        Some(length)
    };
    lengths.extend(std::iter::from_fn(&mut read_string));
    lengths
}

fn weigh_workbook(stream: &[u8], load: &Load) -> Result<(), Reason> {
    const SHEET: usize = 0x85;
    const STRINGS: usize = 0xFC;
    const CONTINUED: usize = 0x3C;
    const STRING_CELL: usize = 0xFD;
    const NUMBER_CELLS: usize = 0xBD;
    const OTHER_CELLS: [usize; 6] = [0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E];
    const PASSWORD: usize = 0x2F;
    if records(stream).any(|(kind, _)| kind == PASSWORD) {
        return Err(Reason::Encrypted);
    }
    let from_strings = records(stream).skip_while(|(kind, _)| *kind != STRINGS);
    let lengths = string_lengths(
        from_strings.take_while(|(kind, _)| matches!(*kind, STRINGS | CONTINUED)).map(|record| record.1),
    );
    let mut sheet_starts = std::collections::HashSet::new();
    records(stream).try_for_each(|(kind, body)| match kind {
        SHEET if !sheet_starts.insert(number_at::<4>(body, 0)) => Err(Reason::Damaged),
        STRING_CELL => {
            load.add(Weight { text_bytes: lengths.get(number_at::<4>(body, 6)).copied().unwrap_or(0), ..BLOCK }, 1)
        }
        NUMBER_CELLS => load.add(BLOCK, body.len() / 6),
        _ => load.add(BLOCK, OTHER_CELLS.contains(&kind).into()),
    })
}

/// Checks the counts in Word's header and its `tables`, which `anydoc` makes room for unseen.
fn check_word_header(stream: &[u8], tables: &[Option<Vec<u8>>]) -> Result<(), Reason> {
    const WORD_97: usize = 0xA5EC;
    const PAGE_BYTES: usize = 512;
    let field = |offset: usize| number_at::<4>(stream, offset);
    if number_at::<2>(stream, 0) != WORD_97 {
        return Err(Reason::Damaged);
    }
    if field(0x0A) & 0x100 != 0 {
        return Err(Reason::Encrypted);
    }
    // The text, the footnotes, the headers and so on.
    let characters: usize = (0x4C..0x64).step_by(4).map(field).sum();
    let pages_of_styles = field(0xFE).max(field(0x106)) / 8;
    let has_lists = field(0x2E6) > 0 && field(0x2EE) > 0;
    let own_table = tables[usize::from(field(0x0A) & 0x200 != 0)].as_ref().or(tables.iter().flatten().next());
    let lists = own_table.filter(|_| has_lists).map_or(0, |table| number_at::<4>(table, field(0x2EA)));
    if characters > stream.len()
        || pages_of_styles > stream.len() / PAGE_BYTES
        || lists > field(0x2EE).min(u16::MAX.into())
    {
        return Err(Reason::Damaged);
    }
    if characters > DOC_CHARACTERS { Err(Reason::TooComplex) } else { Ok(()) }
}

/// Weighs one of Office's older files, which is a little file system with the document as one of its streams.
pub fn weigh_older(bytes: &[u8], load: &Load) -> Result<(), Reason> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|_| Reason::Damaged)?;
    // The newer formats are wrapped in such a file when they have a password.
    if file.exists("EncryptedPackage") {
        return Err(Reason::Encrypted);
    }
    let mut read = |name: &str| {
        let mut stream = Vec::new();
        file.open_stream(name)
            .and_then(|opened| opened.take(bytes.len() as u64).read_to_end(&mut stream))
            .ok()
            .map(|_| stream)
    };
    for name in ["WordDocument", "PowerPoint Document", "Workbook", "Book"] {
        let Some(stream) = read(name) else { continue };
        if matches!(name, "Workbook" | "Book") {
            weigh_workbook(&stream, load)?;
            continue;
        }
        // These two bytes end a paragraph and a cell.
        load.add(BLOCK, memchr::memchr2_iter(b'\r', 7, &stream).count())?;
        if name == "WordDocument" {
            check_word_header(&stream, &["0Table", "1Table"].map(&mut read))?;
        }
    }
    Ok(())
}
