//! The step function. It works on a small head and hands back a row when a turn closes, so a message costs the
//! same however long the session is.
//!
//! The head is stored in dsh's checkpoints: a change to its form, or to any rule of the fold, needs a new
//! `stateVersion` in `plugin/thinking.js`.

use serde::{Deserialize, Serialize};

use super::event::{Event, Kind, Message};
use super::price::Spend;
use super::view::{ModelTotals, Row, Totals, View, rows_agree};

/// Rows that a state keeps, the newest turn's included.
pub const STORED_ROWS: usize = 5000;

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
    /// Of the closed turns.
    totals: Totals,
    /// The dictionary of labels, with each model's totals over the closed turns.
    models: Vec<ModelTotals>,
    open: Option<Turn>,
}

impl Head {
    /// The head of a session whose first `inherited` events are to be left out.
    pub fn new(inherited: u64) -> Self {
        Self { inherited, ..Self::default() }
    }

    /// Folds one event in, giving any row that it closes to `closed`. Returns whether anything changed.
    pub fn step(&mut self, event: Event, closed: impl FnOnce(Row)) -> bool {
        let newest = self.open.as_ref().map_or(0, |turn| turn.number);
        if event.seq.is_some_and(|seq| seq < self.inherited) || event.turn < newest {
            return false;
        }
        let is_new = event.turn > newest;
        if matches!(event.kind, Kind::TurnEnd) {
            return !is_new && self.open.as_mut().is_some_and(|turn| !std::mem::replace(&mut turn.ended, true));
        }
        if is_new {
            self.close().map(closed);
            self.open = Some(Turn { number: event.turn, ..Turn::default() });
        }
        let Kind::Message(message) = event.kind else { return is_new };
        self.record(message);
        true
    }

    fn record(&mut self, Message { step, label, spend }: Message) {
        let label = label.map(|label| {
            self.models.iter().position(|model| model.label == label).unwrap_or_else(|| {
                self.models.push(ModelTotals { label, thinking: 0, output: 0, turns: 0 });
                self.models.len() - 1
            })
        });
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
                let model = &mut self.models[label];
                model.thinking += spend.thinking();
                model.output += spend.output;
                model.turns += 1;
            }
        }
        self.totals.add_turn(&sum, !turn.shares.is_empty());
        let labels = turn.shares.iter().filter_map(|share| share.label).collect();
        Some(Row(turn.number, sum.thinking(), sum.reported, sum.folded, sum.output, labels))
    }

    /// The view, whose rows are `closed` and then the open turn's.
    pub fn view(mut self, mut closed: Vec<Row>) -> View {
        let (as_of_turn, running) = self.open.as_ref().map_or((0, false), |turn| (turn.number, !turn.ended));
        closed.extend(self.close());
        let labels = self.models.iter().map(|model| model.label.clone()).collect();
        self.models.retain(|model| model.turns > 0);
        let Self { inherited, totals, models, .. } = self;
        View {
            as_of_turn,
            turn_count: totals.turns,
            labels,
            totals,
            turns: closed,
            whole: inherited == 0,
            running,
            models,
        }
    }

    /// Reads a stored head, if every index in it is in range.
    pub fn restore(json: &str) -> Option<Self> {
        let head: Self = serde_json::from_str(json).ok()?;
        let in_range = head.open.as_ref().is_none_or(|turn| {
            turn.shares.iter().all(|share| share.label.is_none_or(|label| label < head.models.len()))
                && turn.last.as_ref().is_none_or(|last| last.share < turn.shares.len())
        });
        in_range.then_some(head)
    }

    /// Whether the head and the stored rows `closed` could have come from a fold.
    pub fn agrees_with(self, closed: Vec<Row>) -> bool {
        rows_agree(&self.view(closed), STORED_ROWS)
    }
}
