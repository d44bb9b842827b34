//! The shape of a line of a log, parsed no deeper than the folds look.
//!
//! Only the containers on the way to a bill or a text are opened. Every other value stays raw JSON and is decoded when
//! asked for, so an embedded stream, or text that has a reported count, is merely skipped.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Bill;
use crate::error::log::Damage;

/// More blocks than any real message has.
pub const MAX_BLOCKS: u32 = 100_000;

/// Late in the year 9999.
const MAX_TIME_MS: f64 = 2.534e14;

/// A value of any kind, unless it is null or missing.
pub type Raw<'a> = Option<&'a RawValue>;

/// The number, or NaN for a value of another kind.
fn number(raw: Raw) -> f64 {
    raw.and_then(|raw| raw.get().parse().ok()).unwrap_or(f64::NAN)
}

/// The count, if the field is there. To take any other value for 0 would give a smaller total in silence.
pub fn count(raw: Raw) -> Result<Option<u64>, Damage> {
    raw.map(|_| super::count(number(raw)).ok_or(Damage::BadNumber)).transpose()
}

/// Milliseconds since the epoch, or NaN if the field is not there.
pub fn time_ms(raw: Raw) -> Result<f64, Damage> {
    Some(number(raw)).filter(|time| raw.is_none() || (0.0..MAX_TIME_MS).contains(time)).ok_or(Damage::BadNumber)
}

/// Reads a string as bytes, which unlike `str` admit the `\ud83d` that a stream cut inside an emoji leaves.
struct Unescaped;

impl Visitor<'_> for Unescaped {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        // Half a pair takes three bytes. It becomes one U+FFFD, as it does when it comes from JavaScript.
        let replaced = || String::from_utf8_lossy(bytes).replace("\u{FFFD}\u{FFFD}\u{FFFD}", "\u{FFFD}");
        Ok(simdutf8::basic::from_utf8(bytes).map_or_else(|_| replaced(), String::from))
    }
}

/// The string, or `None` for a value of another kind.
pub fn string(raw: Raw<'_>) -> Option<Cow<'_, str>> {
    let json = raw?.get();
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    if memchr::memchr(b'\\', inside.as_bytes()).is_none() {
        return Some(inside.into());
    }
    serde_json::Deserializer::from_str(json).deserialize_bytes(Unescaped).ok().map(Cow::Owned)
}

pub fn is_true(raw: Raw) -> bool {
    raw.is_some_and(|raw| raw.get() == "true")
}

pub fn is_json(line: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(line).is_ok()
}

/// The first line.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header<'a> {
    #[serde(borrow)]
    pub r#type: Raw<'a>,
    pub version: Raw<'a>,
    pub id: Raw<'a>,
    pub cwd: Raw<'a>,
    pub created_at: Raw<'a>,
    pub parent_session: Raw<'a>,
    pub origin: Raw<'a>,
    pub seed_length: Raw<'a>,
    pub is_seeded: Raw<'a>,
}

/// Any other line. With [`IgnoredAny`] for `D`, an event of any type fits.
#[derive(Deserialize)]
pub struct Line<'a, D> {
    #[serde(borrow)]
    pub r#type: Raw<'a>,
    pub seq: Raw<'a>,
    pub time: Raw<'a>,
    pub data: Option<D>,
}

/// The fields of all the events that are read.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Data<'a> {
    #[serde(borrow)]
    pub turn: Raw<'a>,
    pub step: Raw<'a>,
    pub message: Option<Body<'a>>,
    pub usage: Option<Usage<'a>>,
    pub stream: Raw<'a>,
    pub chunk: Option<Chunk<'a>>,
    pub raw_output: Option<Blocks<'a>>,
    pub shadowed_range: Raw<'a>,
    pub provider: Raw<'a>,
    pub model: Raw<'a>,
    pub title: Raw<'a>,
    pub inherited: Raw<'a>,
}

#[derive(Deserialize)]
pub struct Body<'a> {
    #[serde(borrow)]
    pub content: Option<Blocks<'a>>,
    pub source: Option<Source<'a>>,
}

#[derive(Default, Deserialize)]
pub struct Source<'a> {
    #[serde(borrow)]
    pub provider: Raw<'a>,
    pub model: Raw<'a>,
}

impl Source<'_> {
    pub fn label(&self) -> Option<String> {
        super::label(&string(self.provider).unwrap_or_default(), &string(self.model).unwrap_or_default())
    }
}

#[derive(Default, Deserialize)]
pub struct Usage<'a> {
    #[serde(borrow, rename = "inputTokens")]
    input: Raw<'a>,
    #[serde(rename = "cacheReadTokens")]
    cache_read: Raw<'a>,
    #[serde(rename = "cacheWriteTokens")]
    cache_write: Raw<'a>,
    #[serde(rename = "outputTokens")]
    output: Raw<'a>,
    #[serde(rename = "reasoningTokens")]
    reasoning: Raw<'a>,
}

impl Usage<'_> {
    pub fn bill(&self) -> Result<Bill, Damage> {
        let tokens = |raw| count(raw).map(Option::unwrap_or_default);
        Ok(Bill {
            input: tokens(self.input)?,
            cache_read: tokens(self.cache_read)?,
            cache_write: tokens(self.cache_write)?,
            output: tokens(self.output)?,
            reasoning: tokens(self.reasoning)?,
        })
    }
}

/// A piece of a stream. One kind brings the bill, and one a finished block.
#[derive(Deserialize)]
pub struct Chunk<'a> {
    #[serde(borrow)]
    pub usage: Option<Usage<'a>>,
    pub block: Option<Block<'a>>,
}

/// An element of an embedded stream.
#[derive(Deserialize)]
struct Streamed<'a> {
    #[serde(borrow)]
    chunk: Option<Chunk<'a>>,
}

/// Gives each element of an array but `null` to a function, and keeps none.
struct Each<T, F>(F, PhantomData<T>);

impl<'de, T: Deserialize<'de>, F: FnMut(T)> Visitor<'de> for Each<T, F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<Option<T>>()? {
            item.map(&mut self.0);
        }
        Ok(())
    }
}

/// The last bill in an embedded stream, and its finished blocks.
pub fn read_stream(stream: &RawValue) -> serde_json::Result<(Option<Usage<'_>>, Blocks<'_>)> {
    let (mut usage, mut blocks) = (None, Blocks::default());
    let take = |Streamed { chunk }| {
        let Some(chunk) = chunk else { return };
        usage = chunk.usage.or(usage.take());
        chunk.block.into_iter().for_each(|block| blocks.push(block));
    };
    serde_json::Deserializer::from_str(stream.get()).deserialize_seq(Each(take, PhantomData))?;
    Ok((usage, blocks))
}

#[derive(Deserialize)]
pub struct Block<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    text: Raw<'a>,
    name: Raw<'a>,
    arguments: Raw<'a>,
    content: Raw<'a>,
}

/// A call of a tool.
pub struct Call<'a> {
    /// The tool's.
    pub name: Cow<'a, str>,
    /// JSON, unless the model was cut off or erred.
    pub arguments: Cow<'a, str>,
}

/// The blocks of a message, of which no more are kept than it takes to know that there are too many.
#[derive(Default)]
pub struct Blocks<'a>(Vec<Block<'a>>);

impl<'a> Blocks<'a> {
    pub(super) fn are_too_many(&self) -> bool {
        self.0.len() > MAX_BLOCKS as usize
    }

    fn push(&mut self, block: Block<'a>) {
        if !self.are_too_many() {
            self.0.push(block);
        }
    }

    fn of_type(&self, name: &'static str) -> impl Iterator<Item = &Block<'a>> {
        self.0.iter().filter(move |block| string(block.r#type).is_some_and(|kind| kind == name))
    }

    /// The blocks of a tool's result. Up to format 3, they are inside one block of their own.
    pub(super) fn unwrapped(self) -> Option<Self> {
        let inner = self.of_type("tool-result").find_map(|block| block.content);
        inner.map_or(Some(self), |inner| serde_json::from_str(inner.get()).ok())
    }

    /// How many blocks have this type.
    pub fn count_of(&self, name: &'static str) -> usize {
        self.of_type(name).count()
    }

    /// The calls of tools.
    pub fn tool_calls(&self) -> impl Iterator<Item = Call<'_>> {
        let text = |raw| string(raw).unwrap_or_default();
        self.of_type("tool-call").map(move |block| Call { name: text(block.name), arguments: text(block.arguments) })
    }

    /// The text of the blocks that have this type.
    pub fn joined(&self, name: &'static str) -> Cow<'a, str> {
        self.of_type(name).filter_map(|block| string(block.text)).reduce(|all, text| all + text).unwrap_or_default()
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Blocks<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut blocks = Self::default();
        deserializer.deserialize_seq(Each(|block| blocks.push(block), PhantomData))?;
        Ok(blocks)
    }
}
