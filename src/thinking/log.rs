//! Folds a session log from disk, line by line, in constant memory but for the rows.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use memchr::{memchr, memchr_iter};
use serde::Serialize;
use serde::de::IgnoredAny;

use super::frames::{Frames, MAGIC};
use super::json::Json;
use super::{Event, Head, Row, Value, View, latest_log};
use crate::{Control, Error, Reason, Result, file};

/// The newest format that is known to keep the events that the fold reads.
const NEWEST_VERSION: u64 = 4;
const READ_BYTES: usize = 128 << 10;
/// A longer line is taken for damage.
const MAX_LINE_BYTES: usize = 64 << 20;
const TITLE: &str = "session/title";
const END_SEED: &str = "session/end-seed";

/// What follows the type of every row.
static ENVELOPE: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#"","seq"#));

/// What a log says of its session.
#[derive(Debug, Default, Serialize)]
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
#[derive(Debug, Serialize)]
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

/// The type of a row that starts as dsh writes it.
fn leading_type(line: &[u8]) -> Option<&[u8]> {
    let rest = line.strip_prefix(br#"{"type":""#)?;
    Some(&rest[..memchr(b'"', rest)?])
}

fn matters(kind: &[u8]) -> bool {
    Event::TYPES.iter().chain(&[TITLE, END_SEED]).any(|wanted| wanted.as_bytes() == kind)
}

fn parse(line: &[u8]) -> Result<Json<'_>, String> {
    let text = simdutf8::basic::from_utf8(line).map_err(|_| "it is not UTF-8")?;
    serde_json::from_str(text).map_err(|_| "it is not JSON".into())
}

impl Reader {
    fn damaged(&self, detail: impl Into<String>) -> Error {
        Error::DamagedLog { path: self.about.path.clone(), line: self.lines + 1, detail: detail.into() }
    }

    fn not_a_log(&self) -> Error {
        Error::NotALog { path: self.about.path.clone() }
    }

    fn take_header(&mut self, line: &[u8]) -> Result<()> {
        let header = &parse(line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line)).map_err(|_| self.not_a_log())?;
        let version = header.count(c"version").filter(|_| header.text(c"type").as_deref() == Some("session"));
        let version = version.ok_or_else(|| self.not_a_log())?;
        if version > NEWEST_VERSION {
            return Err(Error::LogVersion { path: self.about.path.clone(), version });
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

    fn take_row(&mut self, line: &[u8]) -> Result<(), String> {
        if leading_type(line).is_some_and(|kind| !matters(kind)) {
            // Frames carry checksums, so there a glance will do: the row ends, and has not swallowed the next.
            let looks_whole = || line.ends_with(b"}") && ENVELOPE.find_iter(line).nth(1).is_none();
            let is_sound = (self.compressed && looks_whole()) || serde_json::from_slice::<IgnoredAny>(line).is_ok();
            return if is_sound { Ok(()) } else { Err("it is not JSON".into()) };
        }
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        let row = &parse(line)?;
        let (kind, data) = (row.text(c"type").ok_or("it is not an event")?, row.get(c"data"));
        if Event::TYPES.contains(&kind.as_str()) {
            let event = Event::read(&row).ok_or_else(|| format!("its {kind} event is malformed"))?;
            self.head.step(event, |closed| self.rows.push(closed));
        } else if kind == TITLE {
            self.about.title = data.and_then(|data| data.text(c"title")).or(self.about.title.take());
        } else if kind == END_SEED && data.is_some_and(|data| data.flag(c"inherited")) {
            (self.head, self.rows) = (Head::new(row.count(c"seq").unwrap_or(1)), Vec::new());
            self.awaiting_marker = false;
        }
        Ok(())
    }

    fn take_line(&mut self, line: &[u8]) -> Result<()> {
        if self.lines == 0 {
            self.take_header(line)?;
        } else {
            self.take_row(line).map_err(|detail| self.damaged(detail))?;
        }
        self.lines += 1;
        Ok(())
    }

    fn take_all(&mut self, mut input: impl Read, control: &Control) -> Result<()> {
        let (mut buffer, mut partial) = (vec![0; READ_BYTES], Vec::new());
        loop {
            control.check()?;
            let length = input.read(&mut buffer).map_err(|error| match error.kind() {
                io::ErrorKind::InvalidData => self.damaged(error.to_string()),
                _ => Reason::from(error).at(&self.about.path),
            })?;
            if length == 0 {
                // A last line with no line break was torn, unless it is whole JSON.
                let is_whole = serde_json::from_slice::<IgnoredAny>(&partial).is_ok();
                return if is_whole { self.take_line(&partial) } else { Ok(()) };
            }
            let mut start = 0;
            for end in memchr_iter(b'\n', &buffer[..length]) {
                if partial.is_empty() {
                    self.take_line(&buffer[start..end])?;
                } else {
                    partial.extend_from_slice(&buffer[start..end]);
                    self.take_line(&partial)?;
                    partial.clear();
                }
                start = end + 1;
            }
            if partial.len() + length - start > MAX_LINE_BYTES {
                let too_long = format!("it is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
                return Err(if self.lines == 0 { self.not_a_log() } else { self.damaged(too_long) });
            }
            partial.extend_from_slice(&buffer[start..length]);
        }
    }
}

/// Folds a log, plain or zstd, leaving inherited turns out. A torn end is dropped; any other damage is an error,
/// which names the log as `name`.
pub fn read_log(input: impl Read + Seek, name: &str, control: &Control) -> Result<Session> {
    let unreadable = |error| Reason::from(error).at(name);
    let mut input = BufReader::with_capacity(READ_BYTES, input);
    let compressed = input.fill_buf().map_err(unreadable)?.starts_with(&MAGIC);
    let about = About { path: name.into(), ..About::default() };
    let mut reader =
        Reader { about, compressed, lines: 0, head: Head::new(0), rows: Vec::new(), awaiting_marker: false };
    if compressed {
        reader.take_all(Frames::new(input).map_err(unreadable)?, control)?;
    } else {
        reader.take_all(input, control)?;
    }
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
