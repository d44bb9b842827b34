//! What readers of the fold see, and the check that such figures hang together.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Estimator, Spend};

/// Rows in a live view: dsh sends the whole of it to the browser at every change.
pub const PUBLISHED_ROWS: u32 = 200;
/// The largest whole number that JavaScript holds exactly.
const MAX_SAFE: u64 = (1 << 53) - 1;

/// One turn: its number, thinking, reported and estimated thinking, output, the indices of its models' labels, and a
/// `true` that is there only if the output is estimated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Row(
    pub u64,
    pub u64,
    pub u64,
    pub u64,
    pub u64,
    pub Vec<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")] pub bool,
);

/// Sums over turns. `output` and `total` cover only the turns that reasoned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Totals {
    pub thinking: u64,
    pub reported: u64,
    #[serde(rename = "folded")]
    pub estimated: u64,
    pub output: u64,
    pub total: u64,
    pub turns: u64,
    pub settled_turns: u64,
    pub reasoning_turns: u64,
    #[serde(rename = "foldedTurns")]
    pub estimated_turns: u64,
    /// Whether `output` and `total` rest on an estimate.
    pub output_estimated: bool,
}

impl Totals {
    pub(super) fn add_turn(&mut self, spend: &Spend, settled: bool) {
        let reasoned = spend.thinking() > 0;
        self.add(&Self {
            thinking: spend.thinking(),
            reported: spend.reported,
            estimated: spend.estimated,
            output: if reasoned { spend.output } else { 0 },
            total: if reasoned { spend.total } else { 0 },
            turns: 1,
            settled_turns: settled.into(),
            reasoning_turns: reasoned.into(),
            estimated_turns: (spend.estimated > 0).into(),
            output_estimated: reasoned && spend.output_estimated,
        });
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.thinking += other.thinking;
        self.reported += other.reported;
        self.estimated += other.estimated;
        self.output += other.output;
        self.total += other.total;
        self.turns += other.turns;
        self.settled_turns += other.settled_turns;
        self.reasoning_turns += other.reasoning_turns;
        self.estimated_turns += other.estimated_turns;
        self.output_estimated |= other.output_estimated;
    }
}

/// One model's messages, summed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ModelTotals {
    pub label: String,
    pub thinking: u64,
    pub output: u64,
    pub turns: u64,
    pub thinking_estimated: bool,
    pub output_estimated: bool,
}

impl ModelTotals {
    pub(super) fn add_turn(&mut self, spend: &Spend) {
        self.thinking += spend.thinking();
        self.output += spend.output;
        self.turns += 1;
        self.thinking_estimated |= spend.estimated > 0;
        self.output_estimated |= spend.output_estimated;
    }
}

/// A session's thinking. `types/thinking.d.ts` describes each field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[allow(missing_docs)]
pub struct View {
    pub as_of_turn: u64,
    pub turn_count: u64,
    pub labels: Vec<String>,
    pub totals: Totals,
    pub turns: Vec<Row>,
    pub whole: bool,
    pub running: bool,
    pub models: Vec<ModelTotals>,
    pub counter: Estimator,
}

impl View {
    /// Whether a live fold could have published this.
    pub fn is_consistent(&self) -> bool {
        rows_agree(self, PUBLISHED_ROWS)
    }
}

fn rises(numbers: &[u64]) -> bool {
    numbers.is_sorted() && numbers.last().is_none_or(|&last| last <= MAX_SAFE)
}

/// Whether `view` holds its newest `max_rows` rows, and its figures agree with them and with each other.
pub fn rows_agree(view: &View, max_rows: u32) -> bool {
    let View { totals, turns: rows, labels, models, .. } = view;
    let is_sound = |&Row(_, thinking, reported, estimated, output, ref indices, _): &Row| {
        reported.checked_add(estimated) == Some(thinking)
            && rises(&[thinking, output])
            && indices.iter().all(|&index| index < labels.len())
    };
    if !rows.iter().all(is_sound) || rows.len() as u64 != totals.turns.min(max_rows.into()) {
        return false;
    }
    let mut listed = Totals::default();
    for &Row(_, _, reported, estimated, output, _, output_estimated) in rows {
        listed.add_turn(&Spend { reported, estimated, output, total: 0, output_estimated }, true);
        if listed.output > MAX_SAFE {
            return false;
        }
    }
    let sums = |totals: &Totals| {
        [totals.reported, totals.estimated, totals.output, totals.reasoning_turns, totals.estimated_turns]
    };
    let all_listed = listed.turns == totals.turns;
    std::iter::zip(sums(&listed), sums(totals))
        .all(|(listed, total)| listed == total || (listed < total && !all_listed))
        && rows.is_sorted_by(|earlier, later| earlier.0 < later.0)
        && rows.last().map_or(0, |row| row.0) == view.as_of_turn
        && view.turn_count == totals.turns
        && totals.reported.checked_add(totals.estimated) == Some(totals.thinking)
        && rises(&[totals.thinking, totals.output, totals.total])
        && rises(&[totals.estimated_turns, totals.reasoning_turns, totals.settled_turns, totals.turns])
        && view.as_of_turn <= MAX_SAFE
        && models.iter().all(|model| {
            rises(&[model.thinking, model.output])
                && model.thinking <= totals.thinking
                && model.turns <= totals.settled_turns
        })
}
