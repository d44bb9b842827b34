//! Counts what a message holds: its reasoning, and all else that the model wrote.

use std::borrow::Cow;
use std::fmt;

use schemars::JsonSchema;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::price::{PER_TOKEN, price_utf8};
use crate::session::{Blocks, Call, string};
use crate::{Control, Counter};

// A model writes more than a message shows: the end mark, and the markup around its tool calls. These sizes, in
// tokens, are fitted to real bills of DeepSeek's models.
const FRAMING_WITHOUT_CALLS: u64 = 1;
const FRAMING_WITH_CALLS: u64 = 14;
const FRAMING_PER_CALL: u64 = 12;
const FRAMING_PER_ARGUMENT: u64 = 14;

/// How thinking is estimated when the provider reports no count of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Estimator {
    /// From the bill, which calibrated counts share out.
    #[default]
    Calibrated,
    /// From the text, by the original plugin's densities.
    Classic,
}

/// Text that can be counted in the encoding that it already has.
pub trait Text {
    /// Its calibrated count, in tokens.
    fn calibrated(&self) -> u64;
    /// Its classic price, in twentieths of a token.
    fn classic(&self) -> u64;
}

impl Text for Cow<'_, str> {
    fn calibrated(&self) -> u64 {
        Counter::Calibrated.count(self, Control::unwatched()).unwrap_or_default() as u64
    }

    fn classic(&self) -> u64 {
        price_utf8(self)
    }
}

/// The blocks of a message. No text is asked for unless it has to be counted.
pub trait Content {
    /// Whether there is a reasoning block, even an empty one.
    fn has_reasoning(&self) -> bool;
    /// The reasoning blocks, joined.
    fn reasoning(&self) -> impl Text;
    /// The text blocks, joined.
    fn reply(&self) -> impl Text;
    /// The tool calls.
    fn calls(&self) -> impl Iterator<Item = Call<'_>>;
}

impl Content for Blocks<'_> {
    fn has_reasoning(&self) -> bool {
        self.count_of("reasoning") > 0
    }

    fn reasoning(&self) -> impl Text {
        self.joined("reasoning")
    }

    fn reply(&self) -> impl Text {
        self.joined("text")
    }

    fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        self.tool_calls()
    }
}

/// The tokens of a message, by its text.
pub struct Counted {
    pub reasoning: u64,
    /// The reply and the tool calls.
    pub visible: u64,
    /// The markup around those, at the sizes above. Some providers' models write less.
    pub framing: u64,
}

/// Counts a call's arguments as the model wrote them: each key and value bare, with no quotes or escapes.
struct Arguments;

impl<'de> Visitor<'de> for Arguments {
    /// Their tokens, and how many they are.
    type Value = (u64, u64);

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let bare = |raw: &RawValue| string(Some(raw)).unwrap_or(raw.get().into()).calibrated();
        let (mut tokens, mut count) = (0, 0);
        while let Some((key, value)) = map.next_entry()? {
            tokens += bare(key) + bare(value);
            count += 1;
        }
        Ok((tokens, count))
    }
}

fn calibrated(content: &impl Content) -> Counted {
    let (mut visible, mut call_framing) = (content.reply().calibrated(), 0);
    for Call { name, arguments } in content.calls() {
        let parsed = serde_json::Deserializer::from_str(&arguments).deserialize_map(Arguments);
        let (tokens, count) = parsed.unwrap_or_else(|_| (arguments.calibrated(), 0));
        visible += name.calibrated() + tokens;
        call_framing += FRAMING_PER_CALL + FRAMING_PER_ARGUMENT * count;
    }
    let framing = if call_framing == 0 { FRAMING_WITHOUT_CALLS } else { FRAMING_WITH_CALLS + call_framing };
    Counted { reasoning: content.reasoning().calibrated(), visible, framing }
}

/// The calibrated count of all that a model wrote in a message, markup included.
pub fn written_tokens(content: &impl Content) -> u64 {
    let Counted { reasoning, visible, framing } = calibrated(content);
    reasoning + visible + framing
}

fn classic(content: &impl Content) -> Counted {
    let visible = content.reply().classic() + content.calls().map(|call| call.arguments.classic()).sum::<u64>();
    let [reasoning, visible] = [content.reasoning().classic(), visible].map(|price| price.div_ceil(PER_TOKEN));
    Counted { reasoning, visible, framing: 0 }
}

impl Estimator {
    pub(super) fn count(self, content: &impl Content) -> Counted {
        match self {
            Self::Calibrated => calibrated(content),
            Self::Classic => classic(content),
        }
    }
}
