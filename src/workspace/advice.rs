//! What to leave out for the rest of some files to fit a budget.
//!
//! A file counts once, under one name. With that name left out, a link elsewhere may still bring it in, as those in
//! `node_modules/.bin` do. So the advice is tried, and added to until what is left does fit. Each try counts only what
//! is left. The first advice ignores links, since what they bring back often fits. What is added to it takes its other
//! names along, or each try would uncover just one more link to the same file.

use std::collections::HashSet;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::Overview;
use crate::{Error, Result};

/// Two or three are usual. A maze of links could need any number.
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

/// With no `/`, an entry would leave out every file and folder of that name.
fn entry_for(path: &str) -> String {
    format!("!{}{path}", if path.contains('/') { "" } else { "./" })
}

/// `paths`, and then the links elsewhere that lead to them or into them.
fn with_aliases<'a>(paths: &[&'a str], overview: &'a Overview) -> impl Iterator<Item = &'a str> {
    let gone: HashSet<_> = paths.iter().map(Path::new).collect();
    let is_gone = |name: &str| Path::new(name).ancestors().any(|above| gone.contains(above));
    let aliases = overview.aliases.iter().filter(|alias| is_gone(&alias.of) && !is_gone(&alias.name));
    let mut names: Vec<_> = aliases.map(|alias| alias.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    paths.iter().copied().chain(names)
}

impl LeaveOut {
    /// Gives `None` if `all` fits as it is, or no entries were found that make it fit and leave some file. `count_with`
    /// counts the same files again, with some more entries.
    pub fn of(
        all: &Overview,
        budget: usize,
        count_with: impl Fn(&[String]) -> Result<Overview>,
    ) -> Result<Option<Self>> {
        let Some(paths) = all.tree().leave_out(budget) else { return Ok(None) };
        let mut entries: Vec<_> = paths.into_iter().map(entry_for).collect();
        for _ in 0..MAX_TRIES {
            let rest = match count_with(&entries) {
                // A name that is not Unicode may not make a valid entry.
                Err(Error::File { .. }) => break,
                rest => rest?,
            };
            let Some(more) = rest.tree().leave_out(budget) else {
                let advice = Self { count: entries.len(), entries, tokens: all.tokens() - rest.tokens() };
                return Ok((!rest.files.is_empty()).then_some(advice));
            };
            entries.extend(with_aliases(&more, &rest).map(entry_for));
        }
        Ok(None)
    }
}
