//! The passages that answer a question.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paths::Paths;
use crate::Result;
use crate::control::on_all_cores;
use crate::find::{Findings, Lead, Passage, Query, find};
use crate::job::contract::{Context, Job};
use crate::load::Encoding;
use crate::workspace::{Masked, Purpose, Reader, Scope, Skipped, Textless, Workspace, sort_skipped};

/// The passages leave this much of the budget to the lines after them, or a thirtieth if that is less.
const FOOTER_TOKENS: usize = 50;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct FindRequest {
    scope: Scope,
    paths: Paths,
    encoding: Option<String>,
    #[serde(default)]
    include_secrets: bool,
    query: String,
    budget: usize,
    /// Whether the answer ends with the strong matches, though the budget has room for weaker ones.
    is_brief: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FindAnswer {
    /// The best first.
    passages: Vec<Passage>,
    /// The next best places.
    more: Vec<Lead>,
    /// In the passages' texts.
    tokens: usize,
    /// The most that the answer may cost as it is printed. With an estimate it is less than the budget.
    max_tokens: usize,
    /// Whether anything matched, though it may have had no room.
    has_match: bool,
    /// The words of the question that no file holds.
    absent: Vec<String>,
    /// The secrets that the passages lack.
    masked: Vec<Masked>,
    /// How many files were searched.
    file_count: usize,
    /// By path.
    skipped: Vec<Skipped>,
    /// The skips that could have held the answer: paths that were named, and text that could not be read.
    missed: Vec<Skipped>,
    /// The pages that had no text to search.
    textless: Vec<Textless>,
}

impl Job for FindRequest {
    const NAME: &str = "find";
    type Answer = FindAnswer;

    fn run(&self, Context { counter, control, .. }: Context) -> Result<FindAnswer> {
        let (workspace, encoding) = (&Workspace::open(&self.scope)?, Encoding::if_named(self.encoding.as_deref())?);
        let reader = Reader { workspace, purpose: Purpose::quoting(self.include_secrets), encoding, counter, control };
        let (query, max_tokens) = (Query::new(&self.query)?, reader.safe_share_of(self.budget));
        on_all_cores(|| {
            let listing = reader.list(&self.paths.entries(workspace)?)?;
            let room = max_tokens - FOOTER_TOKENS.min(max_tokens / 30);
            let Findings { passages, more, absent, masked, searched, mut skipped, textless } =
                find(&query, &listing.files, room, self.is_brief, reader)?;
            skipped.extend(listing.skipped);
            sort_skipped(&mut skipped);
            let tokens = passages.iter().map(|passage| passage.est).sum();
            let has_match = !passages.is_empty() || !more.is_empty();
            let missed = skipped.iter().filter(|skip| skip.is_missed).cloned().collect();
            Ok(FindAnswer {
                passages,
                more,
                tokens,
                max_tokens,
                has_match,
                absent,
                masked,
                file_count: searched,
                skipped,
                missed,
                textless,
            })
        })
    }
}
