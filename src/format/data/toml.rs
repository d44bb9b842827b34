//! TOML, from the events of `toml_parser`, which reads on after an error.
//!
//! Each part of a dotted name is a level, so `[tool.ruff]` and `[tool.mypy]` lie under `tool` if they follow each other.

use std::ops::Range;

use toml_parser::lexer::TokenKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};
use toml_parser::{ParseError, Source};

use super::entries::Entries;
use crate::format::{Format, Kind, Layout, range_of};
use crate::{Control, Result};

pub static TOML: Format = Format::new(Kind::Data, "toml", &[".toml"], parse);

/// Bounds the parser's stack.
const MAX_DEPTH: u32 = 100;
/// About this many tokens are parsed at a time, since each takes 24 bytes.
const BATCH_TOKENS: usize = 4096;

struct Reader<'a> {
    text: &'a str,
    entries: Entries<'a>,
    /// The key of each open entry; none for an item.
    path: Vec<Option<&'a str>>,
    /// How many of those the last header opened.
    table_depth: usize,
    /// The open `{` and `[`: whether each is an array, and how many entries were open at its start.
    values: Vec<(bool, usize)>,
    /// The parts of the name that is being read, and where it starts.
    name: Vec<&'a str>,
    start: Option<usize>,
    /// Where the last thing that was read ends.
    end: usize,
}

impl Reader<'_> {
    fn close_to(&mut self, depth: usize) {
        self.entries.close_to(depth, self.end);
        self.path.truncate(depth);
    }

    fn open_item(&mut self, start: usize, has_keys: bool) -> Result<()> {
        self.path.push(None);
        self.entries.open_item(start, has_keys)
    }

    /// Opens the parts of the name below `depth`, but for those that are open already. Gives where the name starts.
    fn open_name(&mut self, mut depth: usize) -> Result<usize> {
        let (start, name) = (self.start.take().unwrap_or(self.end), std::mem::take(&mut self.name));
        let mut parts = name.into_iter().peekable();
        while parts.next_if(|&part| self.path.get(depth) == Some(&Some(part))).is_some() {
            // A name goes on in the last item of an array of tables.
            depth += 1 + usize::from(parts.peek().is_some() && self.path.get(depth + 1) == Some(&None));
        }
        self.close_to(depth);
        for part in parts.take(MAX_DEPTH as usize) {
            self.path.push(Some(part));
            self.entries.open_key(start, range_of(self.text, part))?;
        }
        Ok(start)
    }

    /// A value in an array is an item.
    fn start_value(&mut self, start: usize, has_keys: bool) -> Result<()> {
        let Some(&(true, depth)) = self.values.last() else { return Ok(()) };
        self.close_to(depth);
        self.open_item(start, has_keys)
    }

    fn take(&mut self, kind: EventKind, bytes: Range<usize>) -> Result<()> {
        match kind {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                (self.start, self.name, self.values) = (Some(bytes.start), Vec::new(), Vec::new());
            }
            EventKind::SimpleKey if !bytes.is_empty() => {
                self.start.get_or_insert(bytes.start);
                self.name.push(self.text[bytes].trim_matches(['"', '\'']));
            }
            EventKind::Newline => (self.start, self.name) = (None, Vec::new()),
            EventKind::StdTableClose | EventKind::ArrayTableClose if !self.name.is_empty() => {
                let start = self.open_name(0)?;
                if kind == EventKind::ArrayTableClose {
                    self.open_item(start, true)?;
                }
                (self.table_depth, self.end) = (self.path.len(), bytes.end);
            }
            EventKind::KeyValSep if !self.name.is_empty() => {
                self.open_name(self.values.last().map_or(self.table_depth, |value| value.1))?;
                self.end = bytes.end;
            }
            EventKind::Scalar | EventKind::InlineTableOpen | EventKind::ArrayOpen if !bytes.is_empty() => {
                self.start_value(bytes.start, kind == EventKind::InlineTableOpen)?;
                self.values
                    .extend((kind != EventKind::Scalar).then_some((kind == EventKind::ArrayOpen, self.path.len())));
                self.end = bytes.end;
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                if let Some((_, depth)) = self.values.pop() {
                    self.close_to(depth);
                }
                self.end = if bytes.is_empty() { self.end } else { bytes.end };
            }
            _ => {}
        }
        Ok(())
    }
}

fn parse(text: &str, control: &Control) -> Result<Layout> {
    let (entries, path, values, name) = (Entries::new(text, "#", control), Vec::new(), Vec::new(), Vec::new());
    let mut reader = Reader { text, entries, path, table_depth: 0, values, name, start: None, end: 0 };
    let (mut tokens, mut events, mut open_brackets) = (Vec::new(), Vec::<Event>::new(), 0_usize);
    for token in Source::new(text).lex() {
        tokens.push(token);
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open_brackets += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                open_brackets = open_brackets.saturating_sub(1);
            }
            _ => {}
        }
        let ends_batch = token.kind() == TokenKind::Newline && open_brackets == 0 && tokens.len() >= BATCH_TOKENS;
        if ends_batch || token.kind() == TokenKind::Eof {
            control.check()?;
            let mut first_error = None::<ParseError>;
            parse_document(&tokens, &mut RecursionGuard::new(&mut events, MAX_DEPTH), &mut first_error);
            if let Some(span) = first_error.and_then(|error| error.unexpected().or(error.context())) {
                reader.entries.note_error(span.start());
            }
            events
                .drain(..)
                .try_for_each(|event| reader.take(event.kind(), event.span().start()..event.span().end()))?;
            tokens.clear();
        }
    }
    reader.close_to(0);
    Ok(reader.entries.finish())
}
