//! What one line of a log means to the folds.

use std::sync::LazyLock;

use memchr::memchr;
use memchr::memmem::Finder;
use serde::de::IgnoredAny;

use super::json::{Blocks, Data, Line, Source, Usage, count, is_json, is_true, number, read_stream, string};
use super::{Bill, Estimator, Event, Kind, Message};
use crate::error::log::Damage;

const MESSAGE: &str = "assistant/message";
const CHUNK: &str = "assistant/chunk";
const ATTEMPT: &str = "assistant/attempt";
const COMPACTION: &str = "compaction/summary";
const RETRY: &str = "llm/retry-started";
const ROUTE: &str = "request/context";
const TITLE: &str = "session/title";
const END_SEED: &str = "session/end-seed";

/// What follows the type of every row.
static ENVELOPE: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#"","seq"#));
static USAGE_KEY: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#""usage""#));
static STREAM_KEY: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#","stream":["#));

pub enum Fact {
    Event(Event),
    /// In formats 0 and 1, a bill as it arrives. The step's message repeats it, unless the attempt fails.
    StreamedBill {
        turn: Option<u64>,
        step: Option<u64>,
        message: Message,
    },
    /// A request that became no message: a failed attempt, or a compaction.
    OtherRequest(Message),
    /// A step is tried again.
    Retry,
    /// The label of the model that requests go to from here on.
    Route(Option<String>),
    Title(String),
    /// All before this line was inherited.
    ForkPoint,
}

pub struct Record {
    pub seq: Option<u64>,
    /// Since the epoch. NaN if the line has none.
    pub time_ms: f64,
    pub fact: Fact,
}

/// Reads the lines of one log.
#[derive(Clone, Copy)]
pub struct LineParser {
    pub estimator: Estimator,
    /// The lines come from frames that have checksums, so they are as dsh wrote them.
    pub checksummed: bool,
}

fn is_wanted(kind: &str, line: &[u8]) -> bool {
    match kind {
        CHUNK => USAGE_KEY.find(line).is_some(),
        MESSAGE | ATTEMPT | COMPACTION | RETRY | ROUTE | TITLE | END_SEED => true,
        _ => Kind::of_mark(kind).is_some(),
    }
}

/// The type of a row that starts as dsh writes it.
fn leading_type(line: &[u8]) -> Option<&str> {
    let rest = line.strip_prefix(br#"{"type":""#)?;
    str::from_utf8(&rest[..memchr(b'"', rest)?]).ok()
}

fn utf8(line: &[u8]) -> Result<&str, Damage> {
    simdutf8::basic::from_utf8(line).map_err(|_| Damage::NotUtf8)
}

impl LineParser {
    /// Reads any line but the header. Most mean nothing to the folds.
    pub fn read(self, line: &[u8]) -> Result<Option<Record>, Damage> {
        let Some(kind) = leading_type(line) else { return self.read_unusual(line) };
        if !is_wanted(kind, line) {
            return if self.is_surely_whole(line) || is_json(line) { Ok(None) } else { Err(Damage::NotJson) };
        }
        if kind == MESSAGE
            && let Some(record) = self.read_without_stream(line)
        {
            return Ok(Some(record));
        }
        self.read_wanted(kind, line)
    }

    /// Under a checksum a glance will do: the row ends, and has not swallowed the next.
    fn is_surely_whole(self, line: &[u8]) -> bool {
        self.checksummed && line.ends_with(b"}") && ENVELOPE.find_iter(line).nth(1).is_none()
    }

    /// Reads a row that some other program has written out again, with spaces or with its keys in another order.
    fn read_unusual(self, line: &[u8]) -> Result<Option<Record>, Damage> {
        if line.trim_ascii().is_empty() {
            return Ok(None);
        }
        let unreadable = |_| if is_json(line) { Damage::NotEvent } else { Damage::NotJson };
        let row: Line<IgnoredAny> = serde_json::from_str(utf8(line)?).map_err(unreadable)?;
        let kind = string(row.r#type).ok_or(Damage::NotEvent)?;
        if is_wanted(&kind, line) { self.read_wanted(&kind, line) } else { Ok(None) }
    }

    /// From format 2 on, most of a message's line is the stream that it came in, which dsh writes after all that we
    /// read. This parses only what comes before, and gives `None` if that is not enough.
    fn read_without_stream(self, line: &[u8]) -> Option<Record> {
        let stream_start = STREAM_KEY.find(line).filter(|_| self.is_surely_whole(line))?;
        let shortened = [&line[..stream_start], b"}}"].concat();
        let row: Line<Data> = serde_json::from_str(utf8(&shortened).ok()?).ok()?;
        let data = row.data.as_ref()?;
        let is_enough = row.seq.and(row.time).and(data.step).is_some() && data.usage.is_some();
        is_enough.then(|| self.record(MESSAGE, row).ok()?)?
    }

    fn read_wanted(self, kind: &str, line: &[u8]) -> Result<Option<Record>, Damage> {
        let unreadable = |_| if is_json(line) { Damage::Malformed } else { Damage::NotJson };
        self.record(kind, serde_json::from_str(utf8(line)?).map_err(unreadable)?)
    }

    fn record(self, kind: &str, row: Line<Data>) -> Result<Option<Record>, Damage> {
        let seq = count(row.seq);
        let fact = self.fact(kind, seq, row.data.unwrap_or_default())?;
        Ok(fact.map(|fact| Record { seq, time_ms: number(row.time), fact }))
    }

    fn message(self, source: &Source, usage: Option<Usage>, blocks: Option<Blocks>) -> Result<Message, Damage> {
        let blocks = blocks.unwrap_or_default();
        if blocks.are_too_many() {
            return Err(Damage::TooManyBlocks);
        }
        Ok(Message::new(source.label(), usage.map(Bill::from).unwrap_or_default(), &blocks, self.estimator))
    }

    fn fact(self, kind: &str, seq: Option<u64>, data: Data) -> Result<Option<Fact>, Damage> {
        let (turn, step) = (count(data.turn), count(data.step));
        let event = |kind| turn.map(|turn| Fact::Event(Event { seq, turn, step, kind })).ok_or(Damage::Malformed);
        let source = Source { provider: data.provider, model: data.model };
        Ok(Some(match kind {
            MESSAGE => {
                let body = data.message.ok_or(Damage::Malformed)?;
                event(Kind::Message(self.message(&body.source.unwrap_or_default(), data.usage, body.content)?))?
            }
            CHUNK => {
                let Some(usage) = data.chunk.and_then(|chunk| chunk.usage) else { return Ok(None) };
                Fact::StreamedBill { turn, step, message: self.message(&source, Some(usage), None)? }
            }
            ATTEMPT => {
                let Some(stream) = data.stream else { return Ok(None) };
                let (usage, blocks) = read_stream(stream).map_err(|_| Damage::Malformed)?;
                Fact::OtherRequest(self.message(&source, usage, Some(blocks))?)
            }
            COMPACTION => Fact::OtherRequest(self.message(&source, data.usage, data.raw_output)?),
            RETRY => Fact::Retry,
            ROUTE => Fact::Route(source.label()),
            TITLE => return Ok(string(data.title).map(|title| Fact::Title(title.into_owned()))),
            END_SEED => return Ok(is_true(data.inherited).then_some(Fact::ForkPoint)),
            _ => return Kind::of_mark(kind).map(event).transpose(),
        }))
    }
}
