//! Reads the three events that matter, from a live JavaScript object or a line of a log alike.

use std::ffi::CStr;

use super::price::{Spend, Usage};

/// More blocks than any real message has. A sparse array can claim billions.
const MAX_BLOCKS: usize = 100_000;

/// A JSON-like value. Each accessor gives `None` for a value of another kind.
pub trait Value: Sized {
    /// A property of an object, unless it is null or missing.
    fn get(&self, key: &CStr) -> Option<Self>;
    /// Whether it can have properties.
    fn is_object(&self) -> bool;
    /// The elements of an array.
    fn items(&self) -> Option<impl Iterator<Item = Option<Self>>>;
    /// A number.
    fn number(&self) -> Option<f64>;
    /// A string.
    fn string(&self) -> Option<String>;
    /// The price of a string as reasoning text.
    fn price(&self) -> Option<u64>;

    /// A property that is a whole number from 0 to 2³² − 1. No sum of such counts comes near 2⁵³.
    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the range is checked")]
    fn count(&self, key: &CStr) -> Option<u64> {
        let number = self.get(key)?.number()?;
        (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number)).then_some(number as u64)
    }

    /// A property that is a string.
    fn text(&self, key: &CStr) -> Option<String> {
        self.get(key)?.string()
    }
}

/// A settled message of the model.
#[derive(Debug)]
pub struct Message {
    pub step: Option<u64>,
    /// `provider/model`.
    pub label: Option<String>,
    pub spend: Spend,
}

#[derive(Debug)]
pub enum Kind {
    TurnStart,
    TurnEnd,
    Message(Message),
}

/// An event that bears on the totals.
#[derive(Debug)]
pub struct Event {
    pub(super) seq: Option<u64>,
    pub(super) turn: u64,
    pub(super) kind: Kind,
}

/// The prices of a message's reasoning, and of its reply and tool arguments.
fn prices(message: &impl Value) -> (u64, u64) {
    let (mut reasoning, mut visible) = (0, 0);
    let content = message.get(c"content");
    for block in content.iter().filter_map(Value::items).flat_map(|blocks| blocks.take(MAX_BLOCKS)).flatten() {
        let (sum, key) = match block.text(c"type").as_deref() {
            Some("reasoning") => (&mut reasoning, c"text"),
            Some("text") => (&mut visible, c"text"),
            Some("tool-call") => (&mut visible, c"arguments"),
            _ => continue,
        };
        *sum += block.get(key).and_then(|text| text.price()).unwrap_or(0);
    }
    (reasoning, visible)
}

fn message<V: Value>(data: &V) -> Option<Message> {
    let (message, bill) = (data.get(c"message")?, data.get(c"usage"));
    let has_blocks = |content: Option<V>| content.is_none_or(|content| content.items().is_some());
    if !message.is_object() || !has_blocks(message.get(c"content")) || !bill.as_ref().is_none_or(V::is_object) {
        return None;
    }
    let billed = |key| bill.as_ref().and_then(|bill| bill.count(key)).unwrap_or(0);
    let usage = Usage {
        input: billed(c"inputTokens") + billed(c"cacheReadTokens") + billed(c"cacheWriteTokens"),
        output: billed(c"outputTokens"),
        reasoning: billed(c"reasoningTokens"),
    };
    let source = message.get(c"source");
    let label = source.and_then(|source| {
        let parts = [c"provider", c"model"].into_iter().filter_map(|key| source.text(key));
        parts.filter(|part| !part.is_empty()).reduce(|provider, model| provider + "/" + &model)
    });
    Some(Message { step: data.count(c"step"), label, spend: Spend::of(&usage, || prices(&message)) })
}

impl Event {
    /// The `type`s that [`Self::read`] takes.
    pub const TYPES: [&str; 3] = ["turn/start", "turn/end", "assistant/message"];

    /// Gives `None` for an event of another type or a malformed one.
    pub fn read(event: &impl Value) -> Option<Self> {
        let data = event.get(c"data")?;
        let turn = data.count(c"turn").filter(|&turn| turn > 0)?;
        let kind = match event.text(c"type")?.as_str() {
            "turn/start" => Kind::TurnStart,
            "turn/end" => Kind::TurnEnd,
            "assistant/message" => Kind::Message(message(&data)?),
            _ => return None,
        };
        Some(Self { seq: event.count(c"seq"), turn, kind })
    }
}
