//! Reads one line of a log, if a fold wants it, and checks it for damage if not.

use std::sync::LazyLock;

use memchr::memchr;
use memchr::memmem::Finder;
use serde::de::IgnoredAny;

use super::event::{ATTEMPT, CHUNK, COMPACTION, MESSAGE, RETRY, ROUTE};
use super::input::{self, Input, is_input};
use super::json::{Blocks, Data, Line, Source, Usage, count, is_json, is_true, read_stream, string, time_ms};
use super::{Event, Fold, Record, Reply};
use crate::error::log::Damage;

// These tell of the session itself, and are read for every fold.
const TITLE: &str = "session/title";
const END_SEED: &str = "session/end-seed";

/// What follows the type of every row.
static ENVELOPE: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#"","seq"#));
static USAGE_KEY: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#""usage""#));
static STREAM_KEY: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#","stream":["#));

/// What a line means.
pub enum Meaning<Fact> {
    /// What the fold made of its event.
    Fact(Fact),
    Title(String),
    /// All before this line was inherited.
    ForkPoint,
}

/// Nothing, for a line that means nothing to the fold.
type Parsed<Fact> = Result<Option<Record<Meaning<Fact>>>, Damage>;

/// Reads the lines of one log.
pub struct LineParser<'a, F> {
    pub fold: &'a F,
    /// The lines come from frames that have checksums, so they are as dsh wrote them.
    pub checksummed: bool,
}

/// The type of a row that starts as dsh writes it.
fn leading_type(line: &[u8]) -> Option<&str> {
    let rest = line.strip_prefix(br#"{"type":""#)?;
    str::from_utf8(&rest[..memchr(b'"', rest)?]).ok()
}

fn utf8(line: &[u8]) -> Result<&str, Damage> {
    simdutf8::basic::from_utf8(line).map_err(|_| Damage::NotUtf8)
}

impl<F: Fold> LineParser<'_, F> {
    fn is_wanted(&self, kind: &str, line: &[u8]) -> bool {
        let is_asked_for = self.fold.wants(kind) && (kind != CHUNK || USAGE_KEY.find(line).is_some());
        is_asked_for || kind == TITLE || kind == END_SEED
    }

    /// Reads any line but the header.
    pub fn read(&self, line: &[u8]) -> Parsed<F::Fact> {
        let Some(kind) = leading_type(line) else { return self.read_unusual(line) };
        if !self.is_wanted(kind, line) {
            return self.check_whole(line).map(|()| None);
        }
        if kind == MESSAGE
            && let Some(record) = self.read_without_stream(line)
        {
            return Ok(Some(record));
        }
        self.read_wanted(kind, line)
    }

    fn check_whole(&self, line: &[u8]) -> Result<(), Damage> {
        if self.is_surely_whole(line) || is_json(line) { Ok(()) } else { Err(Damage::NotJson) }
    }

    /// Under a checksum a glance will do: the row ends, and has not swallowed the next.
    fn is_surely_whole(&self, line: &[u8]) -> bool {
        self.checksummed && line.ends_with(b"}") && ENVELOPE.find_iter(line).nth(1).is_none()
    }

    /// Reads a row that some other program has written out again, with spaces or with its keys in another order.
    fn read_unusual(&self, line: &[u8]) -> Parsed<F::Fact> {
        if line.trim_ascii().is_empty() {
            return Ok(None);
        }
        let unreadable = |_| if is_json(line) { Damage::NotEvent } else { Damage::NotJson };
        let row: Line<IgnoredAny> = serde_json::from_str(utf8(line)?).map_err(unreadable)?;
        let kind = string(row.r#type).ok_or(Damage::NotEvent)?;
        if self.is_wanted(&kind, line) { self.read_wanted(&kind, line) } else { Ok(None) }
    }

    /// From format 2 on, most of a message's line is the stream that it came in, which dsh writes after all that we
    /// read. This parses only what comes before, and gives `None` if that is not enough.
    fn read_without_stream(&self, line: &[u8]) -> Option<Record<Meaning<F::Fact>>> {
        let stream_start = STREAM_KEY.find(line).filter(|_| self.is_surely_whole(line))?;
        let shortened = [&line[..stream_start], b"}}"].concat();
        let row: Line<Data> = serde_json::from_str(utf8(&shortened).ok()?).ok()?;
        let data = row.data.as_ref()?;
        let is_enough = row.seq.and(row.time).and(data.step).is_some() && data.usage.is_some();
        is_enough.then(|| self.record(MESSAGE, row).ok()?)?
    }

    /// Such a line is damaged only if it would be to a fold that skips it, and its time is not read. So asking for
    /// these events changes neither which logs can be read, nor which copy of a session goes furthest.
    fn read_input(&self, kind: &str, line: &[u8]) -> Parsed<F::Fact> {
        let (seq, input) = match utf8(line).ok().and_then(|line| input::read(kind, line)) {
            Some(read) => read,
            None => self.check_whole(line).map(|()| (None, Input::Unreadable))?,
        };
        let fact = self.fold.digest(Event::Input(input));
        Ok(fact.map(|fact| Record { seq, time_ms: f64::NAN, fact: Meaning::Fact(fact) }))
    }

    fn read_wanted(&self, kind: &str, line: &[u8]) -> Parsed<F::Fact> {
        if is_input(kind) {
            return self.read_input(kind, line);
        }
        let unreadable = |_| if is_json(line) { Damage::Malformed } else { Damage::NotJson };
        self.record(kind, serde_json::from_str(utf8(line)?).map_err(unreadable)?)
    }

    fn record(&self, kind: &str, row: Line<Data>) -> Parsed<F::Fact> {
        let data = row.data.unwrap_or_default();
        let meaning = match kind {
            TITLE => string(data.title).map(|title| Meaning::Title(title.into_owned())),
            END_SEED => is_true(data.inherited).then_some(Meaning::ForkPoint),
            _ => event(kind, data)?.and_then(|event| self.fold.digest(event)).map(Meaning::Fact),
        };
        let (seq, time_ms) = (count(row.seq)?, time_ms(row.time)?);
        Ok(meaning.map(|fact| Record { seq, time_ms, fact }))
    }
}

fn reply<'a>(source: &Source, usage: Option<Usage>, blocks: Option<Blocks<'a>>) -> Result<Reply<'a>, Damage> {
    let blocks = blocks.unwrap_or_default();
    if blocks.are_too_many() {
        return Err(Damage::TooManyBlocks);
    }
    Ok(Reply { label: source.label(), bill: usage.unwrap_or_default().bill()?, blocks })
}

fn event<'a>(kind: &'a str, data: Data<'a>) -> Result<Option<Event<'a>>, Damage> {
    let (turn, step) = (count(data.turn)?, count(data.step)?);
    let source = Source { provider: data.provider, model: data.model };
    Ok(Some(match kind {
        MESSAGE => {
            let body = data.message.ok_or(Damage::Malformed)?;
            let reply = reply(&body.source.unwrap_or_default(), data.usage, body.content)?;
            Event::Message { turn: turn.ok_or(Damage::Malformed)?, step, reply }
        }
        CHUNK => {
            let Some(usage) = data.chunk.and_then(|chunk| chunk.usage) else { return Ok(None) };
            Event::StreamedBill { turn, step, reply: reply(&source, Some(usage), None)? }
        }
        ATTEMPT => {
            let Some(stream) = data.stream else { return Ok(None) };
            let (usage, blocks) = read_stream(stream).map_err(|_| Damage::Malformed)?;
            Event::FailedAttempt(reply(&source, usage, Some(blocks))?)
        }
        COMPACTION => Event::Compaction {
            summed_up: data.shadowed_range.and_then(|run| serde_json::from_str(run.get()).ok()),
            reply: reply(&source, data.usage, data.raw_output)?,
        },
        RETRY => Event::Retry,
        ROUTE => Event::Route(source.label()),
        name => Event::Mark { name, turn: turn.ok_or(Damage::Malformed)?, step },
    }))
}
