//! The files that may go into a prompt, and what each costs in each form.
//!
//! A file is counted or outlined only when the plan asks for it, so a small prompt from a large tree is quick.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::markup::{self, Row};
use super::secrets::holds_private_key;
use crate::format::Format;
use crate::load::Encoding;
use crate::outline::readable;
use crate::split::{End, longest_end};
use crate::workspace::listing::{Found, Skipped};
use crate::{Control, Counter, Error, Reason, Result};

/// Source that is longer than this is taken for a bundle,
const BUNDLE_BYTES: usize = 400_000;
/// and so is source whose lines are longer than this on average.
const BUNDLE_LINE_BYTES: usize = 300;
const MAX_TITLE_CHARS: usize = 120;
/// No real text has longer tokens, so a file's beginning is sought no further than this allows.
const MAX_BYTES_PER_TOKEN: usize = 64;

/// Some of a prompt.
pub struct Piece {
    pub text: String,
    pub tokens: usize,
}

/// What a file is like as a whole. Its text is not kept, since most files may never be used.
#[derive(Clone, Copy)]
pub struct Whole {
    /// With its wrapper.
    pub tokens: usize,
    /// Whether it is source that a tool seems to have written, and that nobody named outright.
    pub is_bundle: bool,
}

fn is_bundle(name: &str, text: &str) -> bool {
    let lines = || memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).count() + 1;
    Format::of(Some(name)).is_source() && (text.len() > BUNDLE_BYTES || text.len() / lines() > BUNDLE_LINE_BYTES)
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
        let headings = match Format::of(Some(name)).parse(text, self.control) {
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

    fn measure(&self, file: &Found) -> Result<Result<Whole, Skipped>> {
        self.control.note_file();
        let measure = |text: &str| {
            let tokens = self.count(&markup::whole(&file.place.name, text))?;
            Ok(Whole { tokens, is_bundle: !file.is_named && is_bundle(&file.place.name, text) })
        };
        self.read(file, measure).map_or_else(|skipped| Ok(Err(skipped)), |whole| whole.map(Ok))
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
    whole: OnceLock<Result<Whole, Skipped>>,
    outlines: OnceLock<Vec<Piece>>,
}

/// What `cell` holds, which is worked out the first time.
fn remembered<T>(cell: &OnceLock<T>, work: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => work().map(|found| cell.get_or_init(|| found)),
    }
}

impl Item {
    pub fn new(file: Found) -> Self {
        Self { file, whole: OnceLock::new(), outlines: OnceLock::new() }
    }

    /// The file as a whole, or why it cannot be had, if it has been read yet.
    pub fn known(&self) -> Option<&Result<Whole, Skipped>> {
        self.whole.get()
    }

    /// The file as a whole, or `None` if it cannot be had.
    pub fn whole(&self, reader: Reader) -> Result<Option<Whole>> {
        reader.control.check()?;
        Ok(remembered(&self.whole, || reader.measure(&self.file))?.as_ref().ok().copied())
    }

    /// Its outlines, fullest first.
    pub fn outlines(&self, reader: Reader) -> Result<&[Piece]> {
        Ok(remembered(&self.outlines, || reader.outlines(&self.file))?)
    }
}
