//! Counts many files and totals them.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::Workspace;
use super::root::Place;
use super::selection::Exclusions;
use super::walk::{Listing, Walker};
use crate::control::on_all_cores;
use crate::count::code_points;
use crate::{Control, Counter, Reason, Result, file};

/// The size of a file, or of all the counted files under a folder.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Entry {
    /// Relative to the root, with `/` between the parts.
    pub path: String,
    /// By the chosen counter.
    pub tokens: usize,
    /// In code points.
    pub chars: usize,
}

/// Something that was asked for and not counted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Skipped {
    /// The path, or the entry that named nothing.
    pub path: String,
    /// Why.
    pub reason: Reason,
}

/// The sizes of many files.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Overview {
    /// In all the files.
    pub tokens: usize,
    /// In all the files.
    pub chars: usize,
    /// Largest first.
    pub files: Vec<Entry>,
    /// Largest first.
    pub folders: Vec<Entry>,
    /// By path.
    pub skipped: Vec<Skipped>,
    /// How many of the largest files must go for the rest to fit the budget.
    pub drop: usize,
}

/// The files that `entries` name, and the names at which their walks began.
fn list(workspace: &Workspace, entries: &[String], control: &Control) -> Result<(Listing, Vec<String>)> {
    let (mut exclusions, mut wanted) = (Exclusions::default(), Vec::new());
    for entry in entries {
        match entry.strip_prefix('!') {
            Some(excluded) if !workspace.exists(entry) => exclusions.add(workspace, excluded)?,
            _ => wanted.push(entry.as_str()),
        }
    }
    if wanted.is_empty() && !entries.is_empty() {
        wanted.push(".");
    }
    let walker = Walker { workspace, exclusions: &exclusions, control };
    let (mut all, mut bases) = (Listing::default(), Vec::new());
    for entry in wanted {
        control.check()?;
        let found = match workspace.start_of(entry) {
            Ok(start) if exclusions.covers(&start.place.name) => continue,
            Ok(start) => {
                bases.push(start.place.name.clone());
                Some(walker.walk(start)?)
                    .filter(|found| found.files.len() + found.skipped.len() > 0)
                    .ok_or(Reason::NoMatch)
            }
            Err(reason) => Err(reason),
        };
        match found {
            Ok(found) => {
                all.files.extend(found.files);
                all.skipped.extend(found.skipped);
            }
            Err(reason) => all.skipped.push(Skipped { path: entry.into(), reason }),
        }
    }
    let mut seen = HashSet::with_capacity(all.files.len());
    let is_first: Vec<bool> = all.files.iter().map(|place| seen.insert(place.real.as_os_str())).collect();
    let mut is_first = is_first.into_iter();
    all.files.retain(|_| is_first.next() == Some(true));
    Ok((all, bases))
}

type Measured = Result<(Entry, Option<(u64, u64)>), Skipped>;

fn measure(place: Place, counter: &Counter, control: &Control) -> Result<Measured> {
    control.check()?;
    control.note_file();
    let path = place.name;
    let contents = match file::read_listed(&place.real) {
        Ok(contents) => contents,
        Err(reason) => return Ok(Err(Skipped { path, reason })),
    };
    Ok(match file::decode(&contents.bytes) {
        Ok(text) => Ok((
            Entry { path, tokens: counter.count(&text, control)?, chars: code_points(&text) },
            contents.shared_identity,
        )),
        Err(reason) => Err(Skipped { path, reason }),
    })
}

fn largest_first(entries: &mut [Entry]) {
    entries.par_sort_unstable_by(|a, b| b.tokens.cmp(&a.tokens).then_with(|| a.path.cmp(&b.path)));
}

fn folder_totals(files: &[Entry], bases: &[String]) -> Vec<Entry> {
    let mut totals = HashMap::<&str, (usize, usize)>::new();
    // A walk gives a folder's files in a row, so each run is added to its ancestors once.
    for run in files
        .chunk_by(|a, b| a.path.rsplit_once('/').map(|parts| parts.0) == b.path.rsplit_once('/').map(|parts| parts.0))
    {
        let (tokens, chars) = run.iter().fold((0, 0), |sum, file| (sum.0 + file.tokens, sum.1 + file.chars));
        for (end, _) in run[0].path.match_indices('/') {
            let total = totals.entry(&run[0].path[..end]).or_default();
            *total = (total.0 + tokens, total.1 + chars);
        }
    }
    // Outside the root, the folders above the one that was named are nobody's concern.
    totals.retain(|&folder, _| {
        let path = std::path::Path::new(folder);
        let inside = matches!(path.components().next(), Some(std::path::Component::Normal(_)));
        inside || bases.iter().any(|base| !base.is_empty() && path.starts_with(base))
    });
    let mut folders: Vec<_> =
        totals.into_iter().map(|(path, (tokens, chars))| Entry { path: path.into(), tokens, chars }).collect();
    largest_first(&mut folders);
    folders
}

/// Counts the files that `entries` name, each once. An entry is a file, a folder, a glob, or `!` before any of them.
pub fn overview(
    workspace: &Workspace,
    entries: &[String],
    budget: Option<usize>,
    counter: &Counter,
    control: &Control,
) -> Result<Overview> {
    on_all_cores(|| {
        let (listing, bases) = list(workspace, entries, control)?;
        let measured: Vec<_> = listing.files.into_par_iter().map(|place| measure(place, counter, control)).collect();
        total(measured, listing.skipped, &bases, budget)
    })
}

fn total(
    measured: Vec<Result<Measured>>,
    mut skipped: Vec<Skipped>,
    bases: &[String],
    budget: Option<usize>,
) -> Result<Overview> {
    let (mut files, mut hard_linked) = (Vec::with_capacity(measured.len()), HashSet::new());
    for result in measured {
        match result? {
            Ok((entry, identity)) if identity.is_none_or(|identity| hard_linked.insert(identity)) => files.push(entry),
            Ok(_) => {}
            Err(skip) => skipped.push(skip),
        }
    }
    let folders = folder_totals(&files, bases);
    largest_first(&mut files);
    skipped.sort_unstable();
    skipped.dedup();
    let tokens = files.iter().map(|file| file.tokens).sum();
    let (mut left, mut drop) = (tokens, 0);
    while budget.is_some_and(|budget| left > budget) {
        left -= files[drop].tokens;
        drop += 1;
    }
    let chars = files.iter().map(|file| file.chars).sum();
    Ok(Overview { tokens, chars, files, folders, skipped, drop })
}
