//! Turns the entries of a request into the files that they name, each once.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::Workspace;
use super::root::Place;
use super::selection::Exclusions;
use super::walk::{Alias, Walker};
use crate::file::{self, Identity};
use crate::load::{Encoding, Loader, ReadAs};
use crate::{Control, Reason, Result};

/// Something that was asked for and not read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Skipped {
    /// The path, or the entry that named nothing.
    pub path: String,
    /// Why.
    pub reason: Reason,
    /// Whether it is an entry's very path.
    #[serde(skip)]
    pub is_named: bool,
    /// Whether the result lacks something that was meant to be in it: a path that was named, or text. An image in a
    /// folder is skipped, but not missed.
    #[serde(skip)]
    pub is_missed: bool,
}

impl Skipped {
    pub(super) fn new(path: &str, reason: Reason, is_named: bool) -> Self {
        use Reason::{Denied, NotUtf8, Unreadable, WrongEncoding};
        let is_missed = is_named || matches!(reason, NotUtf8 | WrongEncoding | Denied | Unreadable);
        Self { path: if path.is_empty() { "." } else { path }.into(), reason, is_named, is_missed }
    }
}

/// Sorts by path, and lists each once.
pub fn sort_skipped(skipped: &mut Vec<Skipped>) {
    skipped.sort_unstable();
    skipped.dedup_by(|later, kept| {
        let is_same = (&later.path, later.reason) == (&kept.path, kept.reason);
        kept.is_named |= is_same && later.is_named;
        kept.is_missed |= is_same && later.is_missed;
        is_same
    });
}

/// A file that is wanted.
pub struct Found {
    pub place: Place,
    /// The index in [`Listing::starts`] of the first entry that takes it in.
    pub start: usize,
    /// Whether an entry is its very path.
    pub is_named: bool,
}

impl Found {
    /// Gives the file's text to `work`.
    pub fn read<T>(
        &self,
        encoding: Option<Encoding>,
        work: impl FnOnce(&str, Option<Identity>) -> T,
    ) -> Result<T, Skipped> {
        let skip = |reason| {
            let mut skipped = Skipped::new(&self.place.name, reason, self.is_named);
            skipped.is_missed |= reason == Reason::TooLarge && !file::starts_as_binary(&self.place.real);
            skipped
        };
        let read_as = ReadAs::Named(Some(&self.place.name));
        Loader { encoding: encoding.map(Encoding::among_many) }
            .file(&self.place.real, read_as, |document| work(document.text, document.shared_identity))
            .map_err(skip)
    }
}

/// What the entries of a request come to.
#[derive(Default)]
pub struct Listing {
    /// In the order of the entries.
    pub files: Vec<Found>,
    pub skipped: Vec<Skipped>,
    /// The file or folder at which each entry began.
    pub starts: Vec<Place>,
    pub aliases: Vec<Alias>,
}

/// Lists the files of `entries`. An entry is a file, a folder, a glob, or `!` before any of them.
pub fn list(workspace: &Workspace, entries: &[String], control: &Control) -> Result<Listing> {
    let (mut exclusions, mut wanted) = (Exclusions::default(), Vec::new());
    for entry in entries {
        control.check()?;
        match entry.strip_prefix('!') {
            Some(excluded) if !workspace.exists(entry) => exclusions.add(workspace, excluded)?,
            _ => wanted.push(entry.as_str()),
        }
    }
    if wanted.is_empty() && !entries.is_empty() {
        wanted.push(".");
    }
    let mut walker = Walker::new(workspace, &exclusions, control);
    let (mut all, mut walked, mut index_by_real) = (Listing::default(), HashSet::new(), HashMap::new());
    for entry in wanted {
        control.check()?;
        let start = match workspace.start_of(entry) {
            Ok(start) if exclusions.covers(workspace, &start.place) => continue,
            Ok(start) => start,
            Err(reason) => {
                all.skipped.push(Skipped::new(entry, reason, true));
                continue;
            }
        };
        if !walked.insert((start.place.real.clone(), start.glob.as_ref().map(|glob| glob.matcher.glob().clone()))) {
            continue;
        }
        let found = walker.walk(&start)?;
        if found.files.is_empty() && found.skipped.is_empty() && !found.left_some_out {
            all.skipped.push(Skipped::new(entry, Reason::NoMatch, true));
        }
        for (place, reason) in found.skipped {
            all.skipped.push(Skipped::new(&place.name, reason, place.name == start.place.name));
        }
        all.aliases.extend(found.aliases);
        index_by_real.reserve(found.files.len());
        for place in found.files {
            let is_named = place.name == start.place.name;
            match index_by_real.entry(place.real.as_os_str().to_owned()) {
                Occupied(known) => {
                    let known: &mut Found = &mut all.files[*known.get()];
                    known.is_named |= is_named;
                    if place.name != known.place.name {
                        all.aliases.push(Alias { name: place.name, of: known.place.name.clone() });
                    }
                }
                Vacant(new) => {
                    new.insert(all.files.len());
                    all.files.push(Found { place, start: all.starts.len(), is_named });
                }
            }
        }
        all.starts.push(start.place);
    }
    Ok(all)
}
