//! Finds the parts of a `.doc`, for `doc_text` and `doc_lists` to weigh.
//!
//! The main stream has a header, the characters, and pages of formatting for runs of them. The header points into a
//! second stream, the table. That lists those pages, and the pieces of the main stream that make up the text. A third
//! stream, the data, holds pictures, and any formatting that is too long for its page.

use std::collections::HashSet;

use super::{Budget, bytes_at, doc_lists, doc_text, number_at};
use crate::Reason;
use crate::convert::limits::DOC_CHARACTERS;

/// The character that stands for a picture.
pub const PICTURE: usize = 1;

/// A stretch of the text.
pub struct Piece<'a> {
    pub offset: usize,
    pub characters: usize,
    /// The bytes of a character: one or two.
    pub width: usize,
    /// Formatting for the whole piece.
    pub formatting: &'a [u8],
    /// A single setting instead, packed into two bytes, or 0.
    pub setting: usize,
}

impl Piece<'_> {
    /// Where each of its characters is in the main stream.
    pub fn offsets(&self) -> impl Iterator<Item = usize> + use<> {
        (self.offset..self.offset + self.characters * self.width).step_by(self.width)
    }

    pub fn character_at(&self, main: &[u8], offset: usize) -> usize {
        if self.width == 1 { number_at::<1>(main, offset) } else { number_at::<2>(main, offset) }
    }
}

/// Formatting, by the offset in the main stream at which it starts.
pub struct Run<'a> {
    pub start: usize,
    pub end: usize,
    pub formatting: &'a [u8],
}

/// All that `doc_text` needs to know.
pub struct Parts<'a> {
    pub main: &'a [u8],
    pub data: &'a [u8],
    pub styles: &'a [u8],
    pub pieces: Vec<Piece<'a>>,
    pub character_runs: Vec<Run<'a>>,
    pub paragraph_runs: Vec<Run<'a>>,
    /// The places in the text whose character gives way to the mark of a note.
    pub note_marks: HashSet<usize>,
    pub label_bytes: usize,
}

/// The names that the table may have, the likelier first.
pub fn table_names(main: &[u8]) -> [&'static str; 2] {
    if number_at::<2>(main, 0x0A) & 0x200 == 0 { ["0Table", "1Table"] } else { ["1Table", "0Table"] }
}

/// The part of the table whose offset and length are at `field` of the header.
pub fn part<'a>(main: &[u8], table: &'a [u8], field: usize) -> &'a [u8] {
    bytes_at(table, number_at::<4>(main, field), number_at::<4>(main, field + 4))
}

/// The pieces that are read, in their order. They may overlap.
fn pieces<'a>(main: &[u8], table: &'a [u8], budget: &Budget) -> Result<Vec<Piece<'a>>, Reason> {
    const PIECES: usize = 0x1A2;
    const IS_NARROW: usize = 0x4000_0000;
    // The text, the footnotes, the headers and so on.
    let mut characters_left: usize = (0x4C..0x64).step_by(4).map(|field| number_at::<4>(main, field)).sum();
    if characters_left > main.len() {
        return Err(Reason::Damaged);
    }
    if characters_left > DOC_CHARACTERS {
        return Err(Reason::TooComplex);
    }
    let mut pieces = Vec::new();
    if number_at::<4>(main, PIECES + 4) == 0 {
        let (offset, end) = (number_at::<4>(main, 0x18), number_at::<4>(main, 0x1C));
        pieces.push(Piece { offset, characters: end.saturating_sub(offset), width: 1, formatting: &[], setting: 0 });
    }
    let (mut rest, mut formats) = (part(main, table, PIECES), Vec::new());
    while rest.first() == Some(&1) {
        budget.keep(64)?;
        formats.push(bytes_at(rest, 3, number_at::<2>(rest, 1)));
        rest = rest.get(3 + number_at::<2>(rest, 1)..).unwrap_or_default();
    }
    let list = bytes_at(rest, 5, number_at::<4>(rest, 1));
    let count = list.len().saturating_sub(4) / 12;
    budget.keep(count * 128)?;
    pieces.extend((0..count).map(|index| {
        let entry = 4 * (count + 1) + 8 * index;
        let (place, setting) = (number_at::<4>(list, entry + 2), number_at::<2>(list, entry + 6));
        let width = if place & IS_NARROW == 0 { 2 } else { 1 };
        let formatting = formats.get(setting >> 1).filter(|_| setting & 1 != 0);
        Piece {
            offset: place % IS_NARROW * width / 2,
            characters: number_at::<4>(list, 4 * index + 4).saturating_sub(number_at::<4>(list, 4 * index)),
            width,
            formatting: formatting.copied().unwrap_or_default(),
            setting: if formatting.is_some() { 0 } else { setting },
        }
    }));
    pieces.retain_mut(|piece| {
        piece.characters = piece.characters.min(characters_left);
        let is_whole = piece.offset + piece.characters * piece.width <= main.len();
        characters_left -= if is_whole { piece.characters } else { 0 };
        is_whole
    });
    Ok(pieces)
}

/// The runs on the pages that `list` names, in order. A page may be named any number of times.
fn runs<'a>(main: &'a [u8], list: &[u8], of_paragraphs: bool, budget: &Budget) -> Result<Vec<Run<'a>>, Reason> {
    const PAGE_BYTES: usize = 512;
    let (mut runs, pages) = (Vec::new(), list.len().saturating_sub(4) / 8);
    for index in 0..pages {
        let page = bytes_at(main, PAGE_BYTES * (number_at::<4>(list, 4 * (pages + 1 + index)) & 0x3F_FFFF), PAGE_BYTES);
        let count = number_at::<1>(page, PAGE_BYTES - 1);
        for run in 0..count {
            let Some(&place) = page.get(4 * (count + 1) + run * if of_paragraphs { 13 } else { 1 }) else { break };
            let offset = 2 * usize::from(place);
            let formatting = match number_at::<1>(page, offset) {
                _ if place == 0 => &[],
                length if !of_paragraphs => bytes_at(page, offset + 1, length),
                0 => bytes_at(page, offset + 2, 2 * number_at::<1>(page, offset + 1)),
                words => bytes_at(page, offset + 1, 2 * words - 1),
            };
            budget.keep(150 + 2 * formatting.len())?;
            runs.push(Run { start: number_at::<4>(page, 4 * run), end: number_at::<4>(page, 4 * run + 4), formatting });
        }
    }
    runs.sort_by_key(|run| run.start);
    Ok(runs)
}

/// Where the footnotes and endnotes are marked. No two of them may share their text.
fn note_marks(main: &[u8], table: &[u8], budget: &Budget) -> Result<HashSet<usize>, Reason> {
    let mut places = HashSet::new();
    for (marks_field, texts_field, length_field) in [(0xAA, 0xB2, 0x50), (0x20A, 0x212, 0x60)] {
        let numbers = |field| part(main, table, field).as_chunks::<4>().0.iter().map(|bytes| number_at::<4>(bytes, 0));
        let count = part(main, table, marks_field).len().saturating_sub(4) / 6;
        budget.blocks(2 * count)?;
        places.extend(numbers(marks_field).take(count));
        let starts = numbers(texts_field).take(count + 1);
        // The last note may take in the character that ends the text.
        let is_inside = starts.clone().all(|start| start <= number_at::<4>(main, length_field) + 2);
        if count > 0 && !(is_inside && starts.is_sorted()) {
            return Err(Reason::Damaged);
        }
    }
    Ok(places)
}

/// Takes the pictures out of a document, since one is unpacked anew wherever it is shown, and weighs the rest.
pub fn weigh_without_pictures(
    main: &mut [u8],
    table: &[u8],
    data: &mut Vec<u8>,
    budget: &Budget,
) -> Result<(), Reason> {
    const WORD_97: usize = 0xA5EC;
    const IGNORED_CHARACTER: u8 = 0x1F;
    if number_at::<2>(main, 0) != WORD_97 {
        return Err(Reason::Damaged);
    }
    if number_at::<2>(main, 0x0A) & 0x100 != 0 {
        return Err(Reason::Encrypted);
    }
    for piece in pieces(main, table, budget)? {
        for offset in piece.offsets() {
            if piece.character_at(main, offset) == PICTURE {
                main[offset] = IGNORED_CHARACTER;
            }
        }
    }
    // A piece may lie over the header, so everything is found anew.
    let data_end = doc_text::weigh(
        &Parts {
            main,
            data,
            styles: part(main, table, 0xA2),
            pieces: pieces(main, table, budget)?,
            character_runs: runs(main, part(main, table, 0xFA), false, budget)?,
            paragraph_runs: runs(main, part(main, table, 0x102), true, budget)?,
            note_marks: note_marks(main, table, budget)?,
            label_bytes: doc_lists::weigh(main, table, budget)?,
        },
        budget,
    )?;
    data.truncate(data_end);
    Ok(())
}
