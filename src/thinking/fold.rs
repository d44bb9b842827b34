//! The step function. It works on a small head and hands back a row when a turn closes, so a message costs the
//! same however long the session is.
//!
//! The head is stored, by dsh and by programs. A change to any rule of the fold needs a new `stateVersion` in
//! `plugin/thinking.js`; a change to the head's fields also needs an upgrade in `stored.rs`.

use serde::{Deserialize, Serialize};

use super::event::{Event, Kind, Message};
use super::view::{ModelTotals, Row, Totals, View, rows_agree};
use super::{Estimator, Spend};

/// Rows that a state keeps, the newest turn's included.
pub const STORED_ROWS: u32 = 5000;
/// Models that a session tells apart. The head lists them all, and every step reads the head.
const MAX_MODELS: usize = 100;
/// The label that any further models share.
const OTHER_MODELS: &str = "…";

/// What one model spent in the newest turn, before the last message.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Share {
    label: Option<usize>,
    /// `None` while the model's only message is the last, or was replaced.
    spend: Option<Spend>,
}

/// The newest message, which a retry may still replace.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Last {
    step: Option<u64>,
    share: usize,
    spend: Spend,
}

/// The newest turn. It stays open, even once ended, until a newer one starts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Turn {
    number: u64,
    ended: bool,
    shares: Vec<Share>,
    last: Option<Last>,
}

impl Turn {
    /// Takes the end of a step or of the turn, and returns whether that ended the turn. A step that brought no reply
    /// does: dsh 0.1.0 writes no end for a turn that is stopped before the provider answers.
    fn end_with(&mut self, event: &Event) -> bool {
        let has_reply = self.last.as_ref().is_some_and(|last| last.step == event.step);
        let goes_on = matches!(event.kind, Kind::StepEnd) && has_reply;
        !goes_on && !std::mem::replace(&mut self.ended, true)
    }

    fn settle_last(&mut self) {
        if let Some(last) = self.last.take() {
            *self.shares[last.share].spend.get_or_insert_default() += last.spend;
        }
    }
}

/// All of the fold's state but the rows of closed turns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Head {
    /// Events with a lower `seq` belong to the session that this one was forked from.
    inherited: u64,
    estimator: Estimator,
    /// Of the closed turns.
    totals: Totals,
    /// The dictionary of labels, with each model's totals over the closed turns.
    models: Vec<ModelTotals>,
    open: Option<Turn>,
}

impl Head {
    /// The head of a session whose first `inherited` events are to be left out.
    pub fn new(inherited: u64, estimator: Estimator) -> Self {
        Self { inherited, estimator, ..Self::default() }
    }

    /// How this session's messages are to be estimated.
    pub fn estimator(&self) -> Estimator {
        self.estimator
    }

    /// Folds one event in, giving any row that it closes to `closed`. Returns whether anything changed.
    pub fn step(&mut self, event: Event, closed: impl FnOnce(Row)) -> bool {
        let (this, newest) = (Some(event.turn), self.open.as_ref().map(|turn| turn.number));
        if event.seq.is_some_and(|seq| seq < self.inherited) || this < newest {
            return false;
        }
        let is_new = this > newest;
        if let Kind::TurnEnd | Kind::StepEnd = event.kind {
            return !is_new && self.open.as_mut().is_some_and(|turn| turn.end_with(&event));
        }
        if is_new {
            self.close().map(closed);
            self.open = Some(Turn { number: event.turn, ..Turn::default() });
        }
        let Kind::Message(message) = event.kind else { return is_new };
        self.record(event.step, message);
        true
    }

    /// The index of `label` in the dictionary, to which it is added if it is new.
    fn index_of(&mut self, label: String) -> usize {
        if let Some(index) = self.models.iter().position(|model| model.label == label) {
            return index;
        }
        if self.models.len() <= MAX_MODELS {
            let label = if self.models.len() < MAX_MODELS { label } else { OTHER_MODELS.into() };
            self.models.push(ModelTotals { label, ..ModelTotals::default() });
        }
        self.models.len() - 1
    }

    fn record(&mut self, step: Option<u64>, Message { label, spend, .. }: Message) {
        let label = label.map(|label| self.index_of(label));
        let Some(turn) = &mut self.open else { return };
        if step.is_none() || turn.last.as_ref().is_some_and(|last| last.step != step) {
            turn.settle_last();
        }
        let share = turn.shares.iter().position(|share| share.label == label).unwrap_or_else(|| {
            turn.shares.push(Share { label, spend: None });
            turn.shares.len() - 1
        });
        turn.last = Some(Last { step, share, spend });
    }

    /// Moves the open turn into the totals and gives its row.
    fn close(&mut self) -> Option<Row> {
        let mut turn = self.open.take()?;
        turn.settle_last();
        let mut sum = Spend::default();
        for share in &turn.shares {
            let Some(spend) = share.spend else { continue };
            sum += spend;
            if let Some(label) = share.label {
                self.models[label].add_turn(&spend);
            }
        }
        self.totals.add_turn(&sum, !turn.shares.is_empty());
        let labels = turn.shares.iter().filter_map(|share| share.label).collect();
        Some(Row(turn.number, sum.thinking(), sum.reported, sum.estimated, sum.output, labels, sum.output_estimated))
    }

    /// The view, whose rows are `closed` and then the open turn's.
    pub fn view(mut self, mut closed: Vec<Row>) -> View {
        let (as_of_turn, running) = self.open.as_ref().map_or((0, false), |turn| (turn.number, !turn.ended));
        closed.extend(self.close());
        let labels = self.models.iter().map(|model| model.label.clone()).collect();
        self.models.retain(|model| model.turns > 0);
        let Self { inherited, estimator, totals, models, .. } = self;
        View {
            as_of_turn,
            turn_count: totals.turns,
            labels,
            totals,
            turns: closed,
            whole: inherited == 0,
            running,
            models,
            counter: estimator,
        }
    }

    /// Whether every index in it is in range, which a stored head's need not be.
    pub(super) fn is_in_range(&self) -> bool {
        self.open.as_ref().is_none_or(|turn| {
            turn.shares.iter().all(|share| share.label.is_none_or(|label| label < self.models.len()))
                && turn.last.as_ref().is_none_or(|last| last.share < turn.shares.len())
        })
    }

    /// Whether the head and the stored rows `closed` could have come from a fold.
    pub fn agrees_with(self, closed: Vec<Row>) -> bool {
        rows_agree(&self.view(closed), STORED_ROWS)
    }
}
