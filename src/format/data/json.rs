//! JSON, with or without comments, and JSON Lines. `jiter` reads it without building its values.
//!
//! After a syntax error, reading goes on at the next entry that the indentation shows.

use std::ops::Range;

use jiter::{Jiter, JiterError, Peek};
use memchr::{memchr, memchr3};

use super::entries::Entries;
use crate::format::lines::{indentation, indented_start, is_blank, line_end, lines};
use crate::format::{Format, Kind, Layout, range_of};
use crate::{Control, Error, Result};

pub static JSON: Format =
    Format::new(Kind::Data, "json", &[".json", ".jsonc", ".geojson", ".har", ".webmanifest"], parse)
        .outlined_by(outline);
pub static JSON_LINES: Format = Format::new(Kind::Data, "jsonl", &[".jsonl", ".ndjson"], layout_of_lines);

/// Deeper values are passed over, which bounds the stack.
const MAX_DEPTH: usize = 100;

/// How far into the values the reader goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    All,
    Headings,
}

enum Failure {
    /// Reading may go on after this offset.
    Syntax(usize),
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

struct Reader<'a> {
    /// The file up to the end of what is being read.
    text: &'a str,
    jiter: Jiter<'a>,
    /// Where `jiter` started.
    base: usize,
    depth: Depth,
    entries: Entries<'a>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, depth: Depth, control: &'a Control) -> Self {
        Self { text: "", jiter: Jiter::new(&[]), base: 0, depth, entries: Entries::new(text, "//", control) }
    }

    fn start_at(&mut self, base: usize) {
        (self.jiter, self.base) = (Jiter::new(&self.text.as_bytes()[base..]).with_allow_inf_nan(), base);
    }

    fn at(&self) -> usize {
        self.base + self.jiter.current_index()
    }

    /// Takes one step of the parser.
    fn step<T>(&mut self, step: impl FnOnce(&mut Jiter<'a>) -> Result<T, JiterError>) -> Result<T, Failure> {
        step(&mut self.jiter).map_err(|error| {
            let at = self.text.floor_char_boundary(self.base + error.index);
            self.entries.note_error(at);
            Failure::Syntax(at)
        })
    }

    /// Opens the next entry of an object or an array, and gives the kind of its value. Gives none at the end.
    fn open_entry(&mut self, is_object: bool, is_first: bool) -> Result<Option<Peek>, Failure> {
        if !is_object {
            let Some(value) = self.step(if is_first { Jiter::known_array } else { Jiter::array_step })? else {
                return Ok(None);
            };
            self.entries.open_item(self.at(), value == Peek::Object)?;
            return Ok(Some(value));
        }
        let file_address = self.text.as_ptr().addr();
        let key = self.step(|jiter| {
            let key = if is_first { jiter.next_object_bytes() } else { jiter.next_key_bytes() }?;
            Ok(key.map(|key| (key.as_ptr().addr() - file_address, key.len())))
        })?;
        let Some((start, length)) = key else { return Ok(None) };
        self.entries.open_key(start - 1, start..start + length)?;
        self.step(Jiter::peek).map(Some)
    }

    fn read_value(&mut self, value: Peek) -> Result<(), Failure> {
        let depth = self.entries.depth();
        let is_wanted = || depth < MAX_DEPTH && (self.depth == Depth::All || self.entries.may_gain_titles());
        if !matches!(value, Peek::Object | Peek::Array) || !is_wanted() {
            return self.step(|jiter| jiter.known_skip(value));
        }
        let (opening, mut is_first) = (self.at(), true);
        loop {
            let entry = self.open_entry(value == Peek::Object, std::mem::take(&mut is_first));
            match entry.and_then(|value| value.map(|value| self.read_value(value)).transpose()) {
                Ok(None) => return Ok(()),
                Ok(Some(())) => self.entries.close_to(depth, self.at()),
                Err(Failure::Syntax(at)) => self.resume(opening, at, depth)?,
                Err(other) => return Err(other),
            }
        }
    }

    /// Moves on from an error to the next entry of the object or array at `opening`. Fails if that has no more lines.
    fn resume(&mut self, opening: usize, at: usize, depth: usize) -> Result<(), Failure> {
        let text = self.text;
        let first_entry = text.len() - text[opening + 1..].trim_ascii_start().len();
        let indent = first_entry - indented_start(text, first_entry).ok_or(Failure::Syntax(at))?;
        let from = indented_start(text, at).filter(|&start| start > self.base).unwrap_or(line_end(text, at));
        for line in lines(&text[from..]).filter(|line| !is_blank(line) && indentation(line) <= indent) {
            let start = range_of(text, line).start;
            let before = text[..start].trim_ascii_end();
            if indentation(line) < indent {
                self.entries.close_to(depth, before.len());
                return Err(Failure::Syntax(start));
            }
            if before.ends_with(',') && before.len() - 1 > self.base {
                self.entries.close_to(depth, before.len() - 1);
                self.start_at(before.len() - 1);
                return Ok(());
            }
        }
        Err(Failure::Syntax(text.len()))
    }

    /// Reads the one value that `code[bytes]` should be.
    fn read(&mut self, code: &'a str, bytes: Range<usize>) -> Result<()> {
        self.text = &code[..bytes.end];
        self.start_at(bytes.start);
        let value = self.step(Jiter::peek).and_then(|value| self.read_value(value));
        match value.and_then(|()| self.step(Jiter::finish)) {
            Err(Failure::Other(error)) => Err(error),
            _ => Ok(()),
        }
    }
}

/// `text` with spaces in place of its comments and trailing commas, which many tools allow in their settings.
fn without_extras(text: &str) -> String {
    let (mut code, mut at) = (text.to_owned(), 0);
    let blank = |code: &mut String, bytes: Range<usize>| code.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
    let mut comma = None;
    loop {
        let found = memchr3(b'"', b'/', b',', &text.as_bytes()[at..]).map_or(text.len(), |index| at + index);
        let next = text[at..found].trim_ascii_start();
        if let Some(comma) = comma.take_if(|_| !next.is_empty()).filter(|_| next.starts_with(['}', ']'])) {
            blank(&mut code, comma..comma + 1);
        }
        let rest = &text[found..];
        let length = match rest.as_bytes() {
            [] => break,
            [b'/', b'/', ..] => memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            [b'"', ..] => {
                let mut string = Jiter::new(rest.as_bytes());
                if string.next_skip().is_ok() { string.current_index() } else { line_end(rest, 0) }
            }
            _ => 1,
        };
        at = found + length;
        if rest.starts_with('/') && length > 1 {
            blank(&mut code, found..at);
        } else {
            comma = rest.starts_with(',').then_some(found);
        }
    }
    code
}

fn layout_of_lines(text: &str, control: &Control) -> Result<Layout> {
    let mut reader = Reader::new(text, Depth::All, control);
    for record in lines(text).map(str::trim).filter(|line| !line.is_empty()) {
        let bytes = range_of(text, record);
        reader.entries.open_item(bytes.start, record.starts_with('{'))?;
        reader.read(text, bytes.clone())?;
        reader.entries.close_to(0, bytes.end);
    }
    Ok(reader.entries.finish())
}

/// The layout of `text`, whose `code` is one value.
fn layout_of(text: &str, code: &str, depth: Depth, control: &Control) -> Result<Layout> {
    let mut reader = Reader::new(text, depth, control);
    if !is_blank(code) {
        reader.read(code, 0..code.len())?;
    }
    Ok(reader.entries.finish())
}

pub fn parse(text: &str, control: &Control) -> Result<Layout> {
    read_to(Depth::All, text, control)
}

fn outline(text: &str, control: &Control) -> Result<Layout> {
    read_to(Depth::Headings, text, control)
}

fn read_to(depth: Depth, text: &str, control: &Control) -> Result<Layout> {
    let (first_line, rest) = text.split_at(line_end(text, 0));
    if rest.starts_with('{') && Jiter::new(first_line.as_bytes()).next_skip().is_ok() {
        return layout_of_lines(text, control);
    }
    let strict = layout_of(text, text, depth, control)?;
    if strict.syntax_errors.is_empty() {
        return Ok(strict);
    }
    drop(strict);
    // Where reading goes on after an error depends on how deep it was, and both depths must give the same headings.
    layout_of(text, &without_extras(text), Depth::All, control)
}
