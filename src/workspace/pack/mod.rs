//! Packs many files into one prompt that fits a budget.

mod markup;
mod pass;
mod plan;
mod prompt;
mod secrets;
mod shelf;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::Workspace;
use super::listing::{Found, Listing, Skipped, list, sort_skipped};
use crate::control::on_all_cores;
use crate::load::Encoding;
use crate::{Control, Counter, Reason, Result};
use plan::plan;
use secrets::is_secret_name;
use shelf::{Item, Reader};

/// The endings of the names of lock files, source maps and minified files, which tools write and nobody reads.
const GENERATED: [&str; 8] =
    [".lock", "-lock.json", "-lock.yaml", "-shrinkwrap.json", "go.sum", ".map", ".min.css", ".min.js"];

/// A prompt, and what became of each file.
#[derive(Default, Serialize, JsonSchema)]
pub struct Pack {
    /// The prompt.
    #[serde(skip)]
    pub text: String,
    /// In the prompt, wrappers included.
    pub tokens: usize,
    /// The files that it holds whole, in its order.
    pub whole: Vec<String>,
    /// The files that it holds as outlines.
    pub outlined: Vec<String>,
    /// The files that it had no room for. It names as many of them as it can.
    pub omitted: Vec<String>,
    /// The one file, outlined or omitted, whose beginning fills the room that nothing else would fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub begun: Option<String>,
    /// What is not text, could not be read, or may hold secrets. By path.
    pub skipped: Vec<Skipped>,
}

/// The files that may be packed, those with the first claim first, and all that was skipped.
fn candidates(workspace: &Workspace, Listing { files, mut skipped, starts, .. }: Listing) -> (Vec<Item>, Vec<Skipped>) {
    // Whoever wrote a repository chose where its links lead, and it may be to the reader's own files.
    let objection = |Found { place, start, is_named }: &Found| {
        if *is_named {
            None
        } else if is_secret_name(place.name.as_ref()) || is_secret_name(&place.real) {
            Some(Reason::Secret)
        } else {
            let is_near = workspace.is_under_root(&place.real) || place.real.starts_with(&starts[*start].real);
            (!is_near).then_some(Reason::Outside)
        }
    };
    let mut items = Vec::with_capacity(files.len());
    let objections: Vec<_> = files.par_iter().map(objection).collect();
    for (file, objection) in files.into_iter().zip(objections) {
        match objection {
            Some(reason) => skipped.push(Skipped::new(&file.place.name, reason, false)),
            None => items.push(Item::new(file)),
        }
    }
    items.par_sort_by_cached_key(|Item { file: Found { place, start, .. }, .. }| {
        let below = &place.name[starts[*start].name.len()..];
        let is_generated = GENERATED.iter().any(|ending| place.name.ends_with(ending));
        let is_hidden = below.split('/').any(|part| part.starts_with('.'));
        (*start, is_generated, is_hidden, below.matches('/').count(), place.name.clone())
    });
    (items, skipped)
}

/// A text's tokens need not be the sum over its pieces, and a file may have grown since it was counted. So the prompt
/// itself is counted, and if it is over, it is planned again with more held back.
fn fitted(items: &[Item], reader: Reader, budget: usize) -> Result<Pack> {
    if let Some(pack) = prompt::of_everything(items, reader, budget)? {
        return Ok(pack);
    }
    let mut held_back = 0;
    loop {
        let planned = budget.saturating_sub(held_back);
        let pack = prompt::as_planned(items, &plan(items, reader, planned)?, reader, planned)?;
        if pack.tokens <= budget {
            return Ok(pack);
        }
        held_back = 2 * held_back + (pack.tokens - budget);
    }
}

/// Packs the files that `entries` name into at most `budget` tokens. Earlier entries have the first claim.
pub fn pack(
    workspace: &Workspace,
    entries: &[String],
    budget: usize,
    encoding: Option<Encoding>,
    counter: &Counter,
    control: &Control,
) -> Result<Pack> {
    on_all_cores(|| {
        let (items, skipped) = candidates(workspace, list(workspace, entries, control)?);
        let mut pack = fitted(&items, Reader { encoding, counter, control }, budget)?;
        pack.skipped.extend(skipped);
        sort_skipped(&mut pack.skipped);
        Ok(pack)
    })
}
