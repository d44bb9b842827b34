//! Counts one document.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::document::Source;
use super::{Context, Job};
use crate::count::{code_points, han_chars};
use crate::{Counter, Result};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CountRequest {
    source: Source,
}

#[derive(Serialize, JsonSchema)]
pub struct CountAnswer {
    tokens: usize,
    /// By the classic rule, whatever the counter.
    classic: usize,
    /// Code points.
    chars: usize,
    han: u64,
}

impl Job for CountRequest {
    const NAME: &str = "count";
    type Answer = CountAnswer;

    fn run(&self, context: Context) -> Result<CountAnswer> {
        let Context { counter, control, .. } = context;
        self.source.open(context, |document| {
            let text = document.text;
            let classic = Counter::Classic.count(text, control)?;
            let tokens = if matches!(counter, Counter::Classic) { classic } else { counter.count(text, control)? };
            Ok(CountAnswer { tokens, classic, chars: code_points(text), han: han_chars(text) })
        })
    }
}
