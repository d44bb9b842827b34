//! The overview of many files, a page at a time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::job::page::{Page, Pager, row_bytes};
use crate::job::{Context, Job};
use crate::workspace::{Entry, Overview, Scope, Workspace, overview, split_list};

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Paths {
    /// Separated by commas and line breaks, as the tool takes them.
    List(String),
    Entries(Vec<String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OverviewRequest {
    scope: Scope,
    page: Option<usize>,
    paths: Paths,
    budget: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OverviewAnswer {
    /// Each of its lists is cut down to this page.
    #[serde(flatten)]
    overview: Overview,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<usize>,
    file_count: usize,
    skipped_count: usize,
    /// In the files that must go.
    drop_tokens: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    largest: Option<Entry>,
    /// The rank, from 1, of the first file on this page.
    first: usize,
    #[serde(flatten)]
    page: Page,
}

impl Job for OverviewRequest {
    const NAME: &str = "overview";
    type Answer = OverviewAnswer;

    fn run(&self, Context { counter, control, .. }: Context) -> Result<OverviewAnswer> {
        let (workspace, pager) = (&Workspace::open(&self.scope)?, Pager(self.page));
        let entries = match &self.paths {
            Paths::Entries(entries) => entries,
            Paths::List(list) => &split_list(workspace, list)?,
        };
        let mut overview = overview(workspace, entries, self.budget, counter, control)?;
        let Overview { files, folders, skipped, drop, .. } = &mut overview;
        let (file_count, skipped_count, largest) = (files.len(), skipped.len(), files.first().cloned());
        let drop_tokens = files[..*drop].iter().map(|file| file.tokens).sum();

        let sizes = |entries: &[Entry]| entries.iter().map(|entry| row_bytes(&entry.path)).collect::<Vec<_>>();
        let (file_bytes, folder_bytes) = (sizes(files), sizes(folders));
        // A reason takes about as much room again as the rest of its row.
        let skipped_bytes: Vec<_> = skipped.iter().map(|skip| row_bytes(&skip.path) + row_bytes("")).collect();
        let page = pager.lists(&[&file_bytes, &folder_bytes, &skipped_bytes])?;
        let shown = page.rows(&file_bytes);
        let first = shown.start + 1;
        *files = files.drain(shown).collect();
        *folders = folders.drain(page.rows(&folder_bytes)).collect();
        *skipped = skipped.drain(page.rows(&skipped_bytes)).collect();
        Ok(OverviewAnswer {
            overview,
            budget: self.budget,
            file_count,
            skipped_count,
            drop_tokens,
            largest,
            first,
            page,
        })
    }
}
