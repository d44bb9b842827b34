//! The overview of many files, a page at a time.

use serde::{Deserialize, Serialize};

use super::page::{Page, Pager, row_bytes};
use crate::workspace::{Entry, Overview, Workspace, overview, split_list};
use crate::{Control, Counter, Result};

#[derive(Deserialize)]
#[serde(untagged)]
enum Paths {
    /// Separated by commas and line breaks, as the tool takes them.
    List(String),
    Entries(Vec<String>),
}

#[derive(Deserialize)]
pub struct Request {
    paths: Paths,
    budget: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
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

impl Request {
    pub fn run(&self, workspace: &Workspace, pager: Pager, counter: &Counter, control: &Control) -> Result<Answer> {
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
        Ok(Answer { overview, budget: self.budget, file_count, skipped_count, drop_tokens, largest, first, page })
    }
}
