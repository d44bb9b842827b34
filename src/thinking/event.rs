//! The events that the fold takes, whether they come live from JavaScript or from a line of a log.

use super::{Bill, Content, Estimator, Spend};

/// A longer name of a provider or a model is cut.
const MAX_NAME_BYTES: usize = 200;

/// `number`, if it is whole and from 0 to 2³² − 1. No sum of such counts comes near 2⁵³.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, clippy::float_cmp, reason = "the cast is checked")]
pub fn count(number: f64) -> Option<u64> {
    (f64::from(number as u32) == number).then_some(number as u64)
}

/// `provider/model`, or the one of them that is not empty.
pub fn label(provider: &str, model: &str) -> Option<String> {
    let [provider, model] = [provider, model].map(|name| &name[..name.floor_char_boundary(MAX_NAME_BYTES)]);
    let slash = if provider.is_empty() || model.is_empty() { "" } else { "/" };
    Some([provider, slash, model].concat()).filter(|label| !label.is_empty())
}

/// What a model answered to one request.
#[derive(Debug)]
pub struct Message {
    pub(super) label: Option<String>,
    pub(super) bill: Bill,
    pub(super) spend: Spend,
}

impl Message {
    /// Works out what a message spent. `label` names its model.
    pub fn new(label: Option<String>, bill: Bill, content: &impl Content, estimator: Estimator) -> Self {
        Self { label, bill, spend: Spend::of(&bill, content, estimator) }
    }
}

/// What happened.
#[derive(Debug)]
pub enum Kind {
    /// `turn/start`.
    TurnStart,
    /// `turn/end`.
    TurnEnd,
    /// `step/end`.
    StepEnd,
    /// `assistant/message`.
    Message(Message),
}

impl Kind {
    /// The kind of an event that only marks a point in a turn, by its `type`.
    pub fn of_mark(name: &str) -> Option<Self> {
        match name {
            "turn/start" => Some(Self::TurnStart),
            "turn/end" => Some(Self::TurnEnd),
            "step/end" => Some(Self::StepEnd),
            _ => None,
        }
    }
}

/// An event that bears on the totals.
#[derive(Debug)]
#[allow(missing_docs, reason = "the fields are dsh's")]
pub struct Event {
    pub seq: Option<u64>,
    pub turn: u64,
    pub step: Option<u64>,
    pub kind: Kind,
}
