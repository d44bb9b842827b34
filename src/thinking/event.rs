//! The events that the fold takes, whether they come live from JavaScript or from a line of a log.

use super::{Content, Estimator, Spend};
use crate::session::event::{STEP_END, TURN_END, TURN_START};
use crate::session::{Bill, Reply};

/// What a model answered to one request.
#[derive(Debug)]
pub struct Message {
    pub(crate) label: Option<String>,
    pub(crate) bill: Bill,
    pub(crate) spend: Spend,
}

impl Message {
    /// Works out what a message spent. `label` names its model.
    pub fn new(label: Option<String>, bill: Bill, content: &impl Content, estimator: Estimator) -> Self {
        Self { label, bill, spend: Spend::of(&bill, content, estimator) }
    }

    /// The same, for a reply in a log.
    pub fn of_reply(Reply { label, bill, blocks }: Reply, estimator: Estimator) -> Self {
        Self::new(label, bill, &blocks, estimator)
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
            TURN_START => Some(Self::TurnStart),
            TURN_END => Some(Self::TurnEnd),
            STEP_END => Some(Self::StepEnd),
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
