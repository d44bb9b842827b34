//! What one line of a log means to the fold.

use std::sync::LazyLock;

use memchr::memchr;
use memchr::memmem::Finder;
use serde::de::IgnoredAny;

use super::json::Json;
use super::{Event, Value};

const TITLE: &str = "session/title";
const END_SEED: &str = "session/end-seed";
const NOT_JSON: &str = "it is not JSON";

/// What follows the type of every row.
static ENVELOPE: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#"","seq"#));

pub enum Record {
    Event(Event),
    Title(String),
    /// All before this `seq` was inherited.
    ForkPoint(u64),
    Other,
}

pub fn is_json(line: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(line).is_ok()
}

pub fn parse(line: &[u8]) -> Result<Json<'_>, &'static str> {
    serde_json::from_str(simdutf8::basic::from_utf8(line).map_err(|_| "it is not UTF-8")?).map_err(|_| NOT_JSON)
}

/// Whether a row starts as dsh writes it, with a type that the fold has no use for.
fn is_irrelevant(line: &[u8]) -> bool {
    let kind = line.strip_prefix(br#"{"type":""#).and_then(|rest| Some(&rest[..memchr(b'"', rest)?]));
    kind.is_some_and(|kind| Event::TYPES.iter().chain(&[TITLE, END_SEED]).all(|wanted| wanted.as_bytes() != kind))
}

impl Record {
    /// Reads any line but the header, or says what is wrong with it.
    pub fn read(line: &[u8], checksummed: bool) -> Result<Self, &'static str> {
        if is_irrelevant(line) {
            // Under a checksum a glance will do: the row ends, and has not swallowed the next.
            let looks_whole = || line.ends_with(b"}") && ENVELOPE.find_iter(line).nth(1).is_none();
            return if (checksummed && looks_whole()) || is_json(line) { Ok(Self::Other) } else { Err(NOT_JSON) };
        }
        if line.trim_ascii().is_empty() {
            return Ok(Self::Other);
        }
        let row = &parse(line)?;
        let data = row.get(c"data");
        Ok(match row.text(c"type").ok_or("it is not an event")?.as_str() {
            TITLE => data.and_then(|data| data.text(c"title")).map_or(Self::Other, Self::Title),
            END_SEED if data.is_some_and(|data| data.flag(c"inherited")) => {
                Self::ForkPoint(row.count(c"seq").unwrap_or(1))
            }
            kind if Event::TYPES.contains(&kind) => Self::Event(Event::read(&row).ok_or("its event is malformed")?),
            _ => Self::Other,
        })
    }
}
