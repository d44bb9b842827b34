//! The files that may go into a prompt, and what each costs in each form.
//!
//! A file is read, counted or outlined only when the plan comes to it, so a small prompt from a large tree is quick.
//! Its next neighbours are done along with it, in parallel.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;

use super::markup::{self, Row};
use super::secrets::holds_private_key;
use crate::file::Encoding;
use crate::format::Format;
use crate::outline::readable;
use crate::split::{End, longest_end};
use crate::workspace::listing::{Found, Skipped};
use crate::{Control, Counter, Error, Reason, Result};

const COUNTED_TOGETHER: usize = 64;
/// Parsing is far slower than counting, so less is done on the chance that it will be needed.
const OUTLINED_TOGETHER: usize = 16;
const MAX_TITLE_CHARS: usize = 120;
/// No real text has longer tokens, so a file's beginning is sought no further than this allows.
const MAX_BYTES_PER_TOKEN: usize = 64;

/// Some of a prompt.
pub struct Piece {
    pub text: String,
    pub tokens: usize,
}

/// How files are read and counted.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub encoding: Option<Encoding>,
    pub counter: &'a Counter,
    pub control: &'a Control,
}

impl Reader<'_> {
    pub fn count(&self, text: &str) -> Result<usize> {
        self.counter.count(text, self.control)
    }

    /// Gives the file's text to `work`, unless it turns out to be a secret.
    fn read<T>(&self, file: &Found, work: impl FnOnce(&str) -> T) -> Result<T, Skipped> {
        file.read(self.encoding, |text, _| {
            if !file.is_named && holds_private_key(text) {
                return Err(Skipped::new(&file.place.name, Reason::Secret, false));
            }
            Ok(work(text))
        })?
    }

    /// The file as a prompt holds it.
    pub fn whole(&self, file: &Found) -> Result<String, Skipped> {
        self.read(file, |text| markup::whole(&file.place.name, text))
    }

    /// As much of the file's start as fits `room`. It ends at the end of a line, unless that would waste more than
    /// about `spare` tokens.
    pub fn beginning(&self, file: &Found, room: usize, spare: usize) -> Result<Option<String>> {
        let name = &file.place.name;
        let room = room.saturating_sub(self.count(&markup::beginning(name, "\n"))?);
        let cut = |text: &str| {
            let window = &text[..text.floor_char_boundary(room.saturating_mul(MAX_BYTES_PER_TOKEN))];
            let head = &window[..longest_end(window, true, End::Head, room, self.counter)?.unwrap_or(0)];
            let line_end = head.rfind('\n').filter(|end| (head.len() - end) * room <= head.len() * spare);
            Ok((!head.is_empty()).then(|| markup::beginning(name, line_end.map_or(head, |end| &head[..=end]))))
        };
        self.read(file, cut).unwrap_or(Ok(None))
    }

    fn rows(&self, name: &str, text: &str) -> Result<Vec<Row>> {
        let headings = match Format::of(name.rsplit('/').next()).parse(text, self.control) {
            Ok(layout) => layout.headings,
            Err(Error::Limit { .. }) => Vec::new(),
            Err(error) => return Err(error),
        };
        let on_one_line =
            |title: &str| title.chars().take(MAX_TITLE_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect();
        Ok(headings
            .iter()
            .map(|heading| Row {
                level: heading.level,
                line: heading.line + 1,
                title: on_one_line(&readable(heading.title(text))),
            })
            .collect())
    }

    /// The file's outline with all its levels, then with one level less, and so on.
    fn outlines(&self, file: &Found) -> Result<Vec<Piece>> {
        let name = &file.place.name;
        let rows = self.read(file, |text| self.rows(name, text)).unwrap_or(Ok(Vec::new()))?;
        let levels: BTreeSet<_> = rows.iter().map(|row| row.level).collect();
        let piece = |level| {
            let text = markup::outline(name, &rows, level);
            Ok(Piece { tokens: self.count(&text)?, text })
        };
        levels.into_iter().rev().map(piece).collect()
    }
}

/// One file, and what is known of it so far.
pub struct Item {
    pub file: Found,
    /// Its tokens when whole, or why it cannot be had. The text is not kept, since most of it may never be used.
    pub whole: Option<Result<usize, Skipped>>,
    pub outlines: Option<Vec<Piece>>,
}

pub struct Shelf<'a> {
    pub items: Vec<Item>,
    pub reader: Reader<'a>,
}

impl Shelf<'_> {
    /// The tokens of a file when whole, or `None` if it cannot be had.
    pub fn whole_tokens(&mut self, index: usize) -> Result<Option<usize>> {
        if self.items[index].whole.is_none() {
            let reader = self.reader;
            self.items[index..].par_iter_mut().take(COUNTED_TOGETHER).try_for_each(|item| {
                reader.control.check()?;
                if item.whole.is_none() {
                    reader.control.note_file();
                    item.whole = Some(match reader.whole(&item.file) {
                        Ok(text) => Ok(reader.count(&text)?),
                        Err(skipped) => Err(skipped),
                    });
                }
                Ok::<_, Error>(())
            })?;
        }
        Ok(self.items[index].whole.clone().and_then(Result::ok))
    }

    /// The outlines of the first file of `wanted`, fullest first.
    pub fn outlines(&mut self, wanted: Range<usize>) -> Result<&[Piece]> {
        let (index, reader) = (wanted.start, self.reader);
        if self.items[index].outlines.is_none() {
            self.items[wanted].par_iter_mut().take(OUTLINED_TOGETHER).try_for_each(|item| {
                if item.outlines.is_none() {
                    item.outlines = Some(reader.outlines(&item.file)?);
                }
                Ok::<_, Error>(())
            })?;
        }
        Ok(self.items[index].outlines.as_deref().unwrap_or_default())
    }
}
