//! YAML, from the events of `saphyr-parser`. In a file of several documents, each is an item.
//!
//! After a syntax error, as in a template, a new parser starts at the next entry that the indentation shows. It reads
//! until the indentation falls, and another starts there.

use std::cell::Cell;
use std::ops::Range;

use memchr::memmem;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

use super::entries::Entries;
use super::json;
use crate::format::lines::{indentation, line_end, line_start, lines};
use crate::format::{Format, Kind, Layout, range_of};
use crate::{Control, Result};

pub static YAML: Format = Format::new(Kind::Data, "yaml", &[".yaml", ".yml"], parse);

/// The parser keeps all of a `[…]` that may yet turn out to be a key, at some 200 bytes for each comma. It is given up on
/// if it reads this many commas and says nothing.
const MAX_PENDING_COMMAS: usize = 500_000;

/// A parser may read far before it finds its error. Reading ends once they have been given the file this many times over.
const MAX_READINGS: usize = 16;

/// What the next node is to the collection that it is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Key,
    Value,
    Item,
}

/// Turns the parser's offsets, which count characters, into bytes.
struct Offsets<'a> {
    text: &'a str,
    characters: usize,
    bytes: usize,
}

impl Offsets<'_> {
    fn of(&mut self, marker: Marker) -> usize {
        let distance = marker.index().abs_diff(self.characters);
        let (before, after) = self.text.split_at(self.bytes);
        self.bytes = if marker.index() < self.characters {
            before.char_indices().nth_back(distance - 1).map_or(0, |(at, _)| at)
        } else if after.get(..distance).is_some_and(str::is_ascii) {
            self.bytes + distance
        } else {
            self.bytes + after.char_indices().nth(distance).map_or(after.len(), |(at, _)| at)
        };
        self.characters = marker.index();
        self.bytes
    }
}

fn is_content(line: &str) -> bool {
    !matches!(line.trim_ascii_start().as_bytes(), [] | [b'#', ..])
}

fn starts_item(code: &str) -> bool {
    matches!(code.as_bytes(), [b'-'] | [b'-', b' ' | b'\t' | b'\r' | b'\n', ..])
}

/// How far in an entry is: its column, and whether it is an item, since a list may be in the same column as its key.
type Inset = (usize, bool);

fn inset_of(line: &str) -> Inset {
    (indentation(line), starts_item(line.trim_ascii_start()))
}

/// How a parser's run has ended.
enum Ending {
    /// At the end of the file, or at this line, which is less indented.
    Before(usize),
    Error(usize),
    TooLarge,
}

struct Reader<'a> {
    text: &'a str,
    entries: Entries<'a>,
    has_documents: bool,
    /// The open collections, each with the number of entries that were open at its start.
    collections: Vec<(Next, usize)>,
    /// Where the last thing that was read ends.
    end: usize,
    /// The bytes that were given to the parsers that failed.
    given_bytes: usize,
}

impl Reader<'_> {
    /// Where the item whose node is at `node_start` starts: at its dash, if it has one.
    fn item_start(&self, node_start: usize) -> usize {
        let gap = &self.text[self.end.min(node_start)..node_start];
        let mut code = gap.rsplit('\n').map(|line| line.split('#').next().unwrap_or_default());
        let dash =
            code.find_map(|line| line.rmatch_indices('-').map(|(at, _)| &line[at..]).find(|rest| starts_item(rest)));
        dash.map_or(node_start, |dash| range_of(self.text, dash).start)
    }

    /// `title` is what the node would be called if it were a key.
    fn start_node(&mut self, start: usize, title: Range<usize>, is_mapping: bool) -> Result<()> {
        match self.collections.last() {
            Some((Next::Key, _)) => self.entries.open_key(start, title),
            Some((Next::Item, _)) => self.entries.open_item(self.item_start(start), is_mapping),
            None if self.has_documents && is_mapping && self.entries.depth() == 0 => {
                self.entries.open_item(start, true)
            }
            _ => Ok(()),
        }
    }

    fn end_node(&mut self) {
        let Some((next, depth)) = self.collections.last_mut() else { return };
        if *next != Next::Key {
            self.entries.close_to(*depth, self.end);
        }
        *next = match next {
            Next::Key => Next::Value,
            Next::Value => Next::Key,
            Next::Item => Next::Item,
        };
    }

    fn take(&mut self, event: &Event, bytes: Range<usize>) -> Result<()> {
        let written = self.text[bytes.clone()].trim_ascii_end();
        let end = if written.is_empty() { self.end } else { bytes.start + written.len() };
        match event {
            Event::DocumentStart(true) => self.entries.close_to(0, self.end),
            Event::MappingStart(..) | Event::SequenceStart(..) if bytes.start < self.text.len() => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                self.start_node(bytes.start, 0..0, is_mapping)?;
                self.collections.push((if is_mapping { Next::Key } else { Next::Item }, self.entries.depth()));
            }
            Event::MappingEnd | Event::SequenceEnd => {
                self.end = if written.starts_with(['}', ']']) { self.end.max(bytes.start + 1) } else { self.end };
                self.collections.pop();
                self.end_node();
            }
            Event::Scalar(..) | Event::Alias(_) if bytes.start < self.text.len() => {
                // A value that is left out has the place of what follows it.
                let is_absent = matches!(event, Event::Scalar(value, ScalarStyle::Plain, ..) if !written.starts_with(&**value) && value.len() <= 1 || value.is_empty());
                let title = if is_absent { 0..0 } else { range_of(self.text, written.trim_matches(['"', '\''])) };
                self.start_node(bytes.start, title, false)?;
                self.end = if is_absent { self.end } else { self.end.max(end) };
                self.end_node();
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs one parser from the line at `start`, over the lines that are at least as far in as `inset`.
    fn run(&mut self, start: usize, inset: Inset) -> Result<Ending> {
        let (text, given_end, commas) = (self.text, Cell::new(start), Cell::new(0));
        let given = lines(&text[start..])
            .take_while(|line| inset == (0, false) || inset_of(line) >= inset || !is_content(line));
        let characters = given.inspect(|line| given_end.set(given_end.get() + line.len())).flat_map(str::chars);
        let characters = characters.take_while(|&character| {
            commas.set(commas.get() + usize::from(character == ','));
            commas.get() <= MAX_PENDING_COMMAS
        });
        let mut offsets = Offsets { text: &text[start..], characters: 0, bytes: 0 };
        self.collections.clear();
        for parsed in Parser::new_from_iter(characters) {
            if commas.take() > MAX_PENDING_COMMAS {
                return Ok(Ending::TooLarge);
            }
            match parsed {
                Ok((event, span)) => {
                    let first = start + offsets.of(span.start);
                    self.take(&event, first..first.max(start + offsets.of(span.end)))?;
                }
                Err(error) => {
                    self.given_bytes += given_end.get() - start;
                    return Ok(Ending::Error(start + offsets.of(*error.marker())));
                }
            }
        }
        Ok(Ending::Before(given_end.get()))
    }

    /// How far in each open entry is, from the innermost. A document has no inset.
    fn open_insets(&self) -> impl Iterator<Item = Inset> {
        let starts = self.entries.starts().skip(self.has_documents.into()).rev();
        starts.map(|start| (start - line_start(self.text, start), starts_item(&self.text[start..])))
    }

    /// The first line after an error that can start an entry.
    fn line_after(&self, error: usize) -> usize {
        let own = inset_of(&self.text[line_start(self.text, error)..line_end(self.text, error)]);
        let furthest = self.open_insets().next().map_or(own, |innermost| innermost.max(own));
        let mut later = lines(&self.text[line_end(self.text, error.max(self.end))..]);
        let line = later.find(|line| is_content(line) && inset_of(line) <= furthest);
        line.map_or(self.text.len(), |line| range_of(self.text, line).start)
    }
}

fn has_documents(text: &str) -> bool {
    let is_marker = |line: &&str| line.starts_with("---") || line.starts_with('%');
    let Some(first) = lines(text).find(|line| is_content(line) && !is_marker(line)) else { return false };
    let rest = &text[range_of(text, first).start..];
    memmem::find(rest.as_bytes(), b"\n---").is_some_and(|at| lines(&rest[at + 1..]).skip(1).any(is_content))
}

fn parse(text: &str, control: &Control) -> Result<Layout> {
    if text.starts_with(['{', '[']) {
        let layout = json::parse(text, control)?;
        if layout.syntax_errors.is_empty() {
            return Ok(layout);
        }
    }
    let entries = Entries::new(text, "#", control);
    let mut reader =
        Reader { text, entries, has_documents: has_documents(text), collections: Vec::new(), end: 0, given_bytes: 0 };
    let (mut start, mut inset, mut has_error) = (0, (0, false), false);
    loop {
        control.check()?;
        start = match reader.run(start, inset)? {
            Ending::Before(line) => line,
            Ending::TooLarge => return Ok(Layout { is_unparsed: true, ..Layout::default() }),
            Ending::Error(_) if reader.given_bytes > MAX_READINGS * text.len() => break,
            Ending::Error(at) => {
                // Later errors may be ours: a new parser knows none of the anchors above it.
                if !std::mem::replace(&mut has_error, true) {
                    reader.entries.note_error(at);
                }
                let next = reader.line_after(at);
                reader.end = reader.end.max(text[..next].trim_end().len());
                next
            }
        };
        let Some(line) = lines(&text[start..]).next() else { break };
        inset = inset_of(line);
        let ended = reader.open_insets().take_while(|&open| open >= inset).count();
        reader.entries.close_to(reader.entries.depth() - ended, reader.end);
    }
    reader.entries.close_to(0, reader.end);
    Ok(reader.entries.finish())
}
