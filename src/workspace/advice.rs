//! What to leave out for the rest of some files to fit a budget.
//!
//! A file counts once, under one name. With that name left out, a link elsewhere may still bring it in, as those in
//! `node_modules/.bin` do. So the advice is tried, and added to until what is left does fit. Each try counts only what
//! is left.

use schemars::JsonSchema;
use serde::Serialize;

use super::Overview;
use crate::{Error, Result};

/// Each try may uncover just one more link to a file, and there can be any number of those.
const MAX_TRIES: usize = 16;

/// What to leave out for the rest to fit a budget.
#[derive(Debug, Serialize, JsonSchema)]
pub struct LeaveOut {
    /// Such as `!docs/api`, largest first, and then the links that would bring too much back.
    pub entries: Vec<String>,
    /// How many entries it takes, should the list have been cut short.
    pub count: usize,
    /// In all that they leave out.
    pub tokens: usize,
}

impl LeaveOut {
    /// Gives `None` if `all` fits as it is, or no entries were found that make it fit. `count_with` counts the same
    /// files again, with some more entries.
    pub fn of(
        all: &Overview,
        budget: usize,
        count_with: impl Fn(&[String]) -> Result<Overview>,
    ) -> Result<Option<Self>> {
        let Some(mut entries) = all.tree().leave_out(budget) else { return Ok(None) };
        for _ in 0..MAX_TRIES {
            let rest = match count_with(&entries) {
                // A name that is not Unicode may not make a valid entry.
                Err(Error::File { .. }) => break,
                rest => rest?,
            };
            let Some(more) = rest.tree().leave_out(budget) else {
                return Ok(Some(Self { count: entries.len(), entries, tokens: all.tokens() - rest.tokens() }));
            };
            entries.extend(more);
        }
        Ok(None)
    }
}
