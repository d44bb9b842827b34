//! Reads a session log from disk, line by line and in constant memory, and gives its records to a fold.

use std::io::{self, BufRead, BufReader, Read, Seek};

use memchr::memchr_iter;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::Event;
use super::frames::{Frames, MAGIC};
use super::json::{Header, count, is_json, is_true, string, time_ms};
use super::line::{LineParser, Meaning};
use crate::control::on_all_cores;
use crate::error::log::{Damage, LogError};
use crate::{Control, Error, Reason, Result};

/// The newest format that is known to keep the events that the folds read.
const NEWEST_VERSION: u64 = 4;
/// Text whose lines are parsed side by side, while the next is read and decompressed.
const BLOCK_BYTES: usize = 1 << 20;
/// Lines whose records are held at once. Only a block of very short lines has more.
const BATCH_LINES: usize = 8192;
/// A longer line is taken for damage.
const MAX_LINE_BYTES: usize = 64 << 20;

/// What a log says of its session.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the plain fields are the header's")]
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
    /// The time of the newest record, which tells how far a copy of a session goes.
    #[serde(skip)]
    pub updated_at: f64,
}

impl About {
    /// The session that this one works for, if it is a subagent.
    pub fn works_for(&self) -> Option<&str> {
        self.parent.as_deref().filter(|_| self.subagent)
    }
}

/// What was kept of an event, and its place in the log.
pub struct Record<Fact> {
    /// Its number in the session.
    pub seq: Option<u64>,
    /// Since the epoch. NaN if the line has none.
    pub time_ms: f64,
    /// What [`Fold::digest`] made of it.
    pub fact: Fact,
}

/// What is made of a log. Its events are digested side by side, and the results are then taken in order.
pub trait Fold: Send + Sync {
    /// What is kept of an event once its line is gone.
    type Fact: Send;

    /// Whether to read the events of this type, which is one of those in [`super::event`].
    fn wants(&self, kind: &str) -> bool;
    /// Does the work that needs no other event, such as counting text.
    fn digest(&self, event: Event) -> Option<Self::Fact>;
    /// The session's own events start at the `seq` of `inherited`: forget all that has been counted. It is called
    /// after the header, and again at any mark of a fork.
    fn start(&mut self, about: &About, inherited: u64);
    /// Takes the next record.
    fn take(&mut self, record: Record<Self::Fact>);
}

struct Reader<'a, F> {
    about: About,
    compressed: bool,
    /// Lines taken so far.
    lines: usize,
    fold: &'a mut F,
    /// The header says that history was inherited, and the marker of its end has not come.
    awaiting_marker: bool,
}

impl<F: Fold> Reader<'_, F> {
    fn damaged(&self, damage: Damage) -> Error {
        LogError::Damaged { path: self.about.path.clone(), line: self.lines + 1, damage }.into()
    }

    fn not_a_log(&self) -> Error {
        LogError::NotALog { path: self.about.path.clone() }.into()
    }

    fn take_header(&mut self, line: &[u8]) -> Result<()> {
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
        let header: Header = serde_json::from_slice(line).map_err(|_| self.not_a_log())?;
        let text = |raw| string(raw).map(String::from);
        let version =
            count(header.version).ok().flatten().filter(|_| text(header.r#type).as_deref() == Some("session"));
        let version = version.ok_or_else(|| self.not_a_log())?;
        if version > NEWEST_VERSION {
            return Err(LogError::Version { path: self.about.path.clone(), version }.into());
        }
        self.about.id = text(header.id).unwrap_or_default();
        self.about.cwd = text(header.cwd);
        self.about.created_at = time_ms(header.created_at).map_err(|damage| self.damaged(damage))?.max(0.0);
        self.about.parent = text(header.parent_session);
        self.about.subagent = text(header.origin).as_deref() == Some("subagent");
        let inherited = count(header.seed_length).map_err(|damage| self.damaged(damage))?;
        self.fold.start(&self.about, inherited.unwrap_or(0));
        self.awaiting_marker = is_true(header.is_seeded);
        Ok(())
    }

    fn take_record(&mut self, Record { seq, time_ms, fact }: Record<Meaning<F::Fact>>) {
        self.about.updated_at = self.about.updated_at.max(time_ms);
        match fact {
            Meaning::Title(title) => self.about.title = Some(title),
            Meaning::ForkPoint => {
                self.fold.start(&self.about, seq.unwrap_or(1));
                self.awaiting_marker = false;
            }
            Meaning::Fact(fact) => self.fold.take(Record { seq, time_ms, fact }),
        }
    }

    fn take_lines(&mut self, mut lines: &[&[u8]]) -> Result<()> {
        if let (0, [header, rest @ ..]) = (self.lines, lines) {
            self.take_header(header)?;
            (self.lines, lines) = (1, rest);
        }
        for batch in lines.chunks(BATCH_LINES) {
            let parser = LineParser { fold: &*self.fold, checksummed: self.compressed };
            let records: Vec<_> = batch.par_iter().map(|line| parser.read(line)).collect();
            for record in records {
                if let Some(record) = record.map_err(|damage| self.damaged(damage))? {
                    self.take_record(record);
                }
                self.lines += 1;
            }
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
            return Err(if self.lines == 0 { self.not_a_log() } else { self.damaged(Damage::TooLong) });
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
                    return Err(self.damaged(Damage::Compression));
                }
                Err(error) => return Err(Reason::from(error).at(&self.about.path)),
            }
        }
    }
}

/// Gives `fold` the records of a log, plain or zstd. A torn end is dropped; any other damage is an error, which names
/// the log as `name`.
pub fn read_log(input: impl Read + Seek + Send, name: &str, fold: &mut impl Fold, control: &Control) -> Result<About> {
    let unreadable = |error| Reason::from(error).at(name);
    let mut input = BufReader::with_capacity(BLOCK_BYTES / 8, input);
    let compressed = input.fill_buf().map_err(unreadable)?.starts_with(&MAGIC);
    let about = About { path: name.into(), ..About::default() };
    let mut reader = Reader { about, compressed, lines: 0, fold, awaiting_marker: false };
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
        return Err(reader.damaged(Damage::EndlessFork));
    }
    Ok(reader.about)
}
