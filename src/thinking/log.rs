//! Folds a session log from disk, line by line, in constant memory but for the rows.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use memchr::memchr_iter;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::frames::{Frames, MAGIC};
use super::record::{Record, is_json, parse};
use super::{Head, LogError, Row, Value, View, latest_log};
use crate::control::on_all_cores;
use crate::{Control, Error, Reason, Result, file};

/// The newest format that is known to keep the events that the fold reads.
const NEWEST_VERSION: u64 = 4;
/// Text whose lines are parsed side by side, while the next is read and decompressed.
const BLOCK_BYTES: usize = 1 << 20;
/// A longer line is taken for damage.
const MAX_LINE_BYTES: usize = 64 << 20;

/// What a log says of its session.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub path: String,
    pub id: String,
    pub title: Option<String>,
    pub cwd: Option<String>,
    /// In milliseconds since the epoch.
    pub created_at: f64,
    /// The session that this one was forked from or works for.
    pub parent: Option<String>,
    pub subagent: bool,
}

/// A session and its thinking, with every turn's row.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Session {
    /// Which session it is.
    #[serde(flatten)]
    pub about: About,
    /// Its figures.
    pub view: View,
}

struct Reader {
    about: About,
    compressed: bool,
    /// Lines taken so far.
    lines: usize,
    head: Head,
    rows: Vec<Row>,
    /// The header says that history was inherited, and the marker of its end has not come.
    awaiting_marker: bool,
}

impl Reader {
    fn damaged(&self, detail: impl Into<String>) -> Error {
        LogError::Damaged { path: self.about.path.clone(), line: self.lines + 1, detail: detail.into() }.into()
    }

    fn not_a_log(&self) -> Error {
        LogError::NotALog { path: self.about.path.clone() }.into()
    }

    fn take_header(&mut self, line: &[u8]) -> Result<()> {
        let header = &parse(line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line)).map_err(|_| self.not_a_log())?;
        let version = header.count(c"version").filter(|_| header.text(c"type").as_deref() == Some("session"));
        let version = version.ok_or_else(|| self.not_a_log())?;
        if version > NEWEST_VERSION {
            return Err(LogError::Version { path: self.about.path.clone(), version }.into());
        }
        self.about.id = header.text(c"id").unwrap_or_default();
        self.about.cwd = header.text(c"cwd");
        self.about.created_at = header.get(c"createdAt").and_then(|time| time.number()).unwrap_or(0.0);
        self.about.parent = header.text(c"parentSession");
        self.about.subagent = header.text(c"origin").as_deref() == Some("subagent");
        self.head = Head::new(header.count(c"seedLength").unwrap_or(0));
        self.awaiting_marker = header.flag(c"isSeeded");
        Ok(())
    }

    fn take_lines(&mut self, mut lines: &[&[u8]]) -> Result<()> {
        if let (0, [header, rest @ ..]) = (self.lines, lines) {
            self.take_header(header)?;
            (self.lines, lines) = (1, rest);
        }
        let records: Vec<_> = lines.par_iter().map(|line| Record::read(line, self.compressed)).collect();
        for record in records {
            match record.map_err(|detail| self.damaged(detail))? {
                Record::Event(event) => _ = self.head.step(event, |closed| self.rows.push(closed)),
                Record::Title(title) => self.about.title = Some(title),
                Record::ForkPoint(seq) => {
                    (self.head, self.rows, self.awaiting_marker) = (Head::new(seq), Vec::new(), false);
                }
                Record::Other => {}
            }
            self.lines += 1;
        }
        Ok(())
    }

    /// Takes the whole lines of `block`. `partial` holds the start of the first, and is left holding what follows the last.
    fn take_block(&mut self, block: &[u8], partial: &mut Vec<u8>) -> Result<()> {
        let mut start = 0;
        let mut lines: Vec<_> =
            memchr_iter(b'\n', block).map(|end| &block[std::mem::replace(&mut start, end + 1)..end]).collect();
        if let Some(first) = lines.first_mut() {
            partial.extend_from_slice(first);
            *first = partial;
            self.take_lines(&lines)?;
            partial.clear();
        }
        if partial.len() + block.len() - start > MAX_LINE_BYTES {
            let too_long = format!("it is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
            return Err(if self.lines == 0 { self.not_a_log() } else { self.damaged(too_long) });
        }
        partial.extend_from_slice(&block[start..]);
        Ok(())
    }

    fn take_all(&mut self, mut input: impl Read + Send, control: &Control) -> Result<()> {
        let (mut block, mut next, mut partial) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            control.check()?;
            next.clear();
            let (taken, read) = rayon::join(
                || self.take_block(&block, &mut partial),
                || input.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut next),
            );
            taken?;
            match read {
                // A last line with no line break was torn, unless it is whole JSON.
                Ok(0) => return if is_json(&partial) { self.take_lines(&[&partial]) } else { Ok(()) },
                Ok(_) => std::mem::swap(&mut block, &mut next),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    // The error is placed after the lines that came out sound.
                    self.take_block(&next, &mut partial).ok();
                    return Err(self.damaged(error.to_string()));
                }
                Err(error) => return Err(Reason::from(error).at(&self.about.path)),
            }
        }
    }
}

/// Folds a log, plain or zstd, leaving inherited turns out. A torn end is dropped; any other damage is an error,
/// which names the log as `name`.
pub fn read_log(input: impl Read + Seek + Send, name: &str, control: &Control) -> Result<Session> {
    let unreadable = |error| Reason::from(error).at(name);
    let mut input = BufReader::with_capacity(BLOCK_BYTES / 8, input);
    let compressed = input.fill_buf().map_err(unreadable)?.starts_with(&MAGIC);
    let about = About { path: name.into(), ..About::default() };
    let mut reader =
        Reader { about, compressed, lines: 0, head: Head::new(0), rows: Vec::new(), awaiting_marker: false };
    on_all_cores(|| {
        if compressed {
            reader.take_all(Frames::new(input).map_err(unreadable)?, control)
        } else {
            reader.take_all(input, control)
        }
    })?;
    if reader.lines == 0 {
        return Err(reader.not_a_log());
    }
    if reader.awaiting_marker {
        return Err(reader.damaged("the fork's inherited history has no end"));
    }
    Ok(Session { about: reader.about, view: reader.head.view(reader.rows) })
}

/// [`read_log`] of a file, or of the newest log in a session's folder.
pub fn fold_log(path: &Path, control: &Control) -> Result<Session> {
    let latest = latest_log(path);
    let path = latest.as_deref().unwrap_or(path);
    let name = path.display().to_string();
    read_log(file::open(path).map_err(|reason| reason.at(&name))?, &name, control)
}
