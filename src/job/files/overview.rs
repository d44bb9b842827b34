//! The overview of many files.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paths::Paths;
use crate::job::contract::{Context, Job};
use crate::load::Encoding;
use crate::workspace::{
    Branch, Entry, LeaveOut, Overview, Purpose, Reader, Scope, Skipped, Textless, Workspace, largest_first,
};
use crate::{Reason, Result};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct OverviewRequest {
    scope: Scope,
    paths: Paths,
    encoding: Option<String>,
    /// For all the files together.
    budget: Option<usize>,
    /// For any one file.
    each: Option<usize>,
    /// Asks for a summary: each list is cut to this length, and `tree` is added.
    max_rows: Option<usize>,
    /// The entries of `leaveOut` are cut to this length.
    max_left_out: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct ReasonCount {
    reason: Reason,
    count: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OverviewAnswer {
    /// In all the files.
    tokens: usize,
    /// In all the files.
    chars: usize,
    /// Largest first.
    files: Vec<Entry>,
    file_count: usize,
    /// The rank, from 1, of the first of `files`.
    first: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    largest: Option<Entry>,
    /// Largest first.
    folders: Vec<Entry>,
    folder_count: usize,
    /// The files and folders that best show where the tokens are. A folder comes before what it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<Vec<Branch>>,
    /// By path. In a summary, those that are also `missed` come first, and other binary files are only counted.
    skipped: Vec<Skipped>,
    skipped_count: usize,
    /// How many of those are binary files that nobody named.
    binary_count: usize,
    skipped_by_reason: Vec<ReasonCount>,
    /// The skips that make the total too low: paths that were named, and text that could not be read.
    missed: Vec<Skipped>,
    missed_count: usize,
    /// The pages that had no text to count.
    textless: Vec<Textless>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<usize>,
    /// How many of the largest files must go for the rest to fit the budget.
    drop: usize,
    /// In those files.
    drop_tokens: usize,
    /// In the guides and the source, if those alone are over the budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    source_tokens: Option<usize>,
    /// The `!` entries that would make it fit the budget, and leave the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    leave_out: Option<LeaveOut>,
    #[serde(skip_serializing_if = "Option::is_none")]
    each: Option<usize>,
    /// How many files are over `each`.
    #[serde(skip_serializing_if = "Option::is_none")]
    over_each: Option<usize>,
}

fn count_by_reason(skipped: &[Skipped]) -> Vec<ReasonCount> {
    let mut counts = BTreeMap::new();
    for skip in skipped {
        *counts.entry(skip.reason).or_default() += 1;
    }
    counts.into_iter().map(|(reason, count)| ReasonCount { reason, count }).collect()
}

fn is_plain_binary(skip: &Skipped) -> bool {
    skip.reason == Reason::Binary && !skip.is_missed
}

impl OverviewAnswer {
    fn shorten(&mut self, rows: usize) {
        self.skipped.retain(|skip| !is_plain_binary(skip));
        self.skipped.sort_by_key(|skip| !skip.is_missed);
        self.files.truncate(rows);
        self.folders.truncate(rows);
        self.skipped.truncate(rows);
        self.missed.truncate(rows);
    }
}

impl Job for OverviewRequest {
    const NAME: &str = "overview";
    type Answer = OverviewAnswer;

    fn run(&self, Context { counter, control, .. }: Context) -> Result<OverviewAnswer> {
        let (workspace, encoding) = (&Workspace::open(&self.scope)?, Encoding::if_named(self.encoding.as_deref())?);
        let reader = Reader { workspace, purpose: Purpose::Count, encoding, counter, control };
        let overview = Overview::of(&self.paths.entries(workspace)?, reader)?;
        let tree = overview.tree();
        let mut folders = tree.folders();
        largest_first(&mut folders);
        let source_tokens =
            Some(overview.source_tokens()).filter(|&tokens| self.budget.is_some_and(|budget| tokens > budget));
        let is_worth_advice = |&budget: &usize| overview.tokens() > budget && source_tokens.is_none();
        let mut leave_out = self.budget.filter(is_worth_advice).and_then(|budget| overview.leave_out(budget));
        if let Some((leave_out, max)) = leave_out.as_mut().zip(self.max_left_out) {
            leave_out.entries.truncate(max);
        }
        let tree = self.max_rows.map(|rows| tree.branches(rows));

        let tokens = overview.tokens();
        let Overview { files, skipped, textless, .. } = overview;
        let (mut drop, mut drop_tokens) = (0, 0);
        while self.budget.is_some_and(|budget| tokens - drop_tokens > budget) {
            drop_tokens += files[drop].tokens;
            drop += 1;
        }
        let mut answer = OverviewAnswer {
            tokens,
            chars: files.iter().map(|file| file.chars).sum(),
            file_count: files.len(),
            first: 1,
            largest: files.first().cloned(),
            folder_count: folders.len(),
            skipped_count: skipped.len(),
            binary_count: skipped.iter().filter(|skip| is_plain_binary(skip)).count(),
            source_tokens,
            skipped_by_reason: count_by_reason(&skipped),
            missed_count: skipped.iter().filter(|skip| skip.is_missed).count(),
            missed: skipped.iter().filter(|skip| skip.is_missed).cloned().collect(),
            budget: self.budget,
            each: self.each,
            over_each: self.each.map(|each| files.partition_point(|file| file.tokens > each)),
            files,
            folders,
            tree,
            skipped,
            textless,
            drop,
            drop_tokens,
            leave_out,
        };
        if let Some(rows) = self.max_rows {
            answer.shorten(rows);
        }
        Ok(answer)
    }
}
