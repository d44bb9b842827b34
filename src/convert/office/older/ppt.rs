//! Weighs a `.ppt`.
//!
//! A chain of edits leads to a directory of where each slide is, and lists name the slides by it, as often as they
//! like. If that fails, `anydoc` reads the stream from start to end instead. Both ways are weighed.

use std::collections::HashMap;

use super::{Budget, number_at};
use crate::Reason;
use crate::convert::limits::{NESTING, PAGES};

const DIRECTORY: usize = 0x1772;
const LIST: usize = 0xFF0;
const LIST_ENTRY: usize = 0x3F3;
const NOTES: usize = 0x3F0;
const MASTER: usize = 0x3F8;
const MASTER_STYLE: usize = 0xFA3;
const TEXT_START: usize = 0xF9F;
const WIDE_TEXT: usize = 0xFA0;
const NARROW_TEXT: usize = 0xFA8;
const TEXT_STYLES: usize = 0xFA1;

struct Record<'a> {
    kind: usize,
    holds_records: bool,
    body: &'a [u8],
}

fn record_at(bytes: &[u8], offset: usize) -> Option<Record<'_>> {
    let body = bytes.get(offset + 8..)?.get(..number_at::<4>(bytes, offset + 4))?;
    Some(Record { kind: number_at::<2>(bytes, offset + 2), holds_records: bytes[offset] & 0xF == 0xF, body })
}

fn records(bytes: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let mut offset = 0;
    std::iter::from_fn(move || record_at(bytes, offset).inspect(|record| offset += 8 + record.body.len()))
}

/// The offset of each numbered record. The newest edit comes first, and wins.
fn directory(stream: &[u8], newest_edit: usize, budget: &Budget) -> Result<HashMap<usize, usize>, Reason> {
    const EDITS_READ: usize = 100;
    let (mut offsets, mut edit_offset) = (HashMap::new(), newest_edit);
    for _ in 0..EDITS_READ {
        let Some(edit) = record_at(stream, edit_offset).filter(|_| edit_offset != 0) else { break };
        if let Some(part) = record_at(stream, number_at::<4>(edit.body, 12)).filter(|part| part.kind == DIRECTORY) {
            budget.keep(16 * part.body.len())?;
            let mut numbers = part.body.as_chunks::<4>().0.iter().map(|bytes| number_at::<4>(bytes, 0));
            while let Some(first_and_count) = numbers.next() {
                for (id, offset) in (first_and_count & 0xF_FFFF..).zip(numbers.by_ref().take(first_and_count >> 20)) {
                    offsets.entry(id).or_insert(offset);
                }
            }
        }
        edit_offset = number_at::<4>(edit.body, 8);
    }
    Ok(offsets)
}

/// The deepest level of a list among the paragraphs' styles for a text of this length.
fn deepest_level(styles: &[u8], text_length: usize) -> usize {
    // A style has a field of two bytes for each of these masks that it matches. The colour has two.
    const BEFORE_TABS: [usize; 13] =
        [0xF, 0x10, 0x20, 0x20, 0x40, 0x80, 0x100, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000];
    const TABS: usize = 0x10_0000;
    const AFTER_TABS: [usize; 3] = [0x1_0000, 0xE_0000, 0x20_0000];
    let (mut offset, mut covered, mut deepest) = (0, 0, 0);
    while covered <= text_length && offset + 10 <= styles.len() {
        covered += number_at::<4>(styles, offset);
        deepest = deepest.max(number_at::<2>(styles, offset + 4));
        let mask = number_at::<4>(styles, offset + 6);
        let bytes_of = |fields: &[usize]| 2 * fields.iter().filter(|&field| mask & field != 0).count();
        offset += 10 + bytes_of(&BEFORE_TABS);
        if mask & TABS != 0 {
            offset += 2 + 4 * number_at::<2>(styles, offset);
        }
        offset += bytes_of(&AFTER_TABS);
    }
    deepest
}

struct Scales<'a> {
    budget: &'a Budget<'a>,
    /// Slides, notes and masters. Each slide is compared with all of the others.
    pages: usize,
    paragraphs: usize,
    deepest_level: usize,
    longest_text: usize,
}

impl Scales<'_> {
    fn add_page(&mut self) -> Result<(), Reason> {
        self.pages += 1;
        if self.pages > 3 * PAGES { Err(Reason::TooComplex) } else { Ok(()) }
    }

    /// Weighs records that follow so many characters of a shape's text, and gives the most that there may be after.
    fn weigh(&mut self, bytes: &[u8], mut text_length: usize, depth: usize) -> Result<usize, Reason> {
        if depth > NESTING {
            return Err(Reason::TooComplex);
        }
        for Record { kind, holds_records, body } in records(bytes) {
            self.budget.steps(32)?;
            match kind {
                NOTES => self.add_page()?,
                MASTER_STYLE => self.budget.blocks(1)?,
                _ => {}
            }
            match kind {
                _ if holds_records => {
                    // Some of these are skipped, so a text that starts in one may not end the one before it.
                    text_length = text_length.max(self.weigh(body, text_length, depth + 1)?);
                }
                TEXT_START => text_length = 0,
                WIDE_TEXT | NARROW_TEXT => {
                    // These bytes end a paragraph and a line.
                    let paragraphs = 1 + memchr::memchr2_iter(b'\r', 0xB, body).count();
                    self.budget.blocks(paragraphs)?;
                    self.budget.text(body.len())?;
                    self.paragraphs += paragraphs;
                    text_length += body.len() >> usize::from(kind == WIDE_TEXT);
                    self.longest_text = self.longest_text.max(text_length);
                }
                TEXT_STYLES => {
                    // The text is measured anew for each of these, and every eight bytes may start a run.
                    self.budget.steps(2 * text_length)?;
                    self.budget.keep(16 * body.len())?;
                    self.deepest_level = self.deepest_level.max(deepest_level(body, text_length));
                }
                _ => {}
            }
        }
        Ok(text_length)
    }
}

/// `user` is the stream that says where the newest edit is.
pub fn weigh(stream: &[u8], user: &[u8], budget: &Budget) -> Result<(), Reason> {
    const HAS_PASSWORD: usize = 0xF3D1_C4DF;
    if number_at::<4>(user, 12) == HAS_PASSWORD {
        return Err(Reason::Encrypted);
    }
    let mut scales = Scales { budget, pages: 0, paragraphs: 0, deepest_level: 0, longest_text: 0 };
    scales.weigh(stream, 0, 0)?;

    let newest_edit = number_at::<4>(user, 16);
    let offsets = directory(stream, newest_edit, budget)?;
    let numbered = |id: usize| record_at(stream, *offsets.get(&id)?);
    // An edit that is too short to name the document would leave that to an older one.
    let edit = record_at(stream, newest_edit).filter(|_| newest_edit != 0);
    if edit.as_ref().is_some_and(|edit| (16..20).contains(&edit.body.len())) {
        return Err(Reason::Damaged);
    }
    let document = edit.and_then(|edit| numbered(number_at::<4>(edit.body, 16)));
    for list in document.iter().flat_map(|document| records(document.body)).filter(|record| record.kind == LIST) {
        // A list has text of its own, which a slide's may go on from.
        scales.weigh(list.body, 0, 0)?;
        let text_length = scales.longest_text;
        for entry in records(list.body).filter(|record| record.kind == LIST_ENTRY) {
            scales.add_page()?;
            if let Some(page) = numbered(number_at::<4>(entry.body, 0)) {
                scales.weigh(page.body, text_length, 0)?;
            }
        }
    }
    // With no list of masters, all those in the directory are read.
    for master in offsets.keys().filter_map(|&id| numbered(id)).filter(|record| record.kind == MASTER) {
        scales.add_page()?;
        scales.weigh(master.body, 0, 0)?;
    }
    if scales.deepest_level.min(scales.paragraphs) > NESTING {
        return Err(Reason::TooComplex);
    }
    budget.list_items(scales.paragraphs, scales.deepest_level.min(scales.paragraphs))
}
