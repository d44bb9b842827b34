//! Turns the entries of a request into the files that they name, each once.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::root::Place;
use super::selection::Exclusions;
use super::walk::{Alias, Walker};
use super::{Purpose, Role, Workspace};
use crate::convert::Converter;
use crate::load::Document;
use crate::{Control, Reason, Result};

/// The most documents, such as PDF files, that one request converts. Each can take a second.
const MAX_DOCUMENTS: usize = 200;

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
        use Reason::{Binary, Empty, LinkLoop, NotFound, Outside, Secret, Special, TooLarge};
        let is_missed = match reason {
            // It is left out on purpose.
            Secret => false,
            Binary | Empty | LinkLoop | NotFound | Outside | Special | TooLarge => is_named,
            _ => true,
        };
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
    /// Its name, and where it is.
    pub place: Place,
    /// As far as its path tells.
    pub role: Role,
    /// The index in [`Listing::starts`] of the first entry that takes it in.
    pub start: usize,
    /// Whether an entry is its very path.
    pub is_named: bool,
}

impl Found {
    /// Its role, now that its text is known. A file that was named outright keeps the one that it has.
    pub fn role_given(&self, document: Document) -> Role {
        if self.is_named { self.role } else { self.role.given(document) }
    }
}

/// What the entries of a request come to.
#[derive(Default)]
pub struct Listing {
    /// In the order of the entries.
    pub files: Vec<Found>,
    /// In no order.
    pub skipped: Vec<Skipped>,
    /// The file or folder at which each entry began.
    pub starts: Vec<Place>,
    pub(super) aliases: Vec<Alias>,
}

impl Listing {
    /// Skips the documents past the limit: those of the later entries, roles and names.
    fn limit_documents(&mut self) {
        let mut documents: Vec<_> =
            self.files.iter().filter(|file| Converter::of(&file.place.name).is_some()).collect();
        documents.sort_unstable_by_key(|file| (!file.is_named, file.start, file.role, &file.place.name));
        let too_many: HashSet<_> = documents.iter().skip(MAX_DOCUMENTS).map(|file| file.place.name.clone()).collect();
        if !too_many.is_empty() {
            self.files.retain(|file| !too_many.contains(&file.place.name));
            self.skipped.extend(too_many.iter().map(|path| Skipped::new(path, Reason::TooManyDocuments, false)));
        }
    }
}

/// Lists the files of `entries` that are admitted for `purpose`.
pub fn list(workspace: &Workspace, entries: &[String], purpose: Purpose, control: &Control) -> Result<Listing> {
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
        let roles: Vec<_> = found.files.par_iter().map(workspace.admission(&start.place, purpose)).collect();
        for (place, role) in found.files.into_iter().zip(roles) {
            let is_named = place.name == start.place.name;
            let role = match role {
                Ok(role) => role,
                Err(reason) => {
                    all.skipped.push(Skipped::new(&place.name, reason, is_named));
                    continue;
                }
            };
            match index_by_real.entry(place.real.as_os_str().to_owned()) {
                Occupied(known) => {
                    let known: &mut Found = &mut all.files[*known.get()];
                    known.is_named |= is_named;
                    if is_named || place.name == known.place.name {
                        known.role = known.role.min(role);
                    }
                    if place.name != known.place.name {
                        all.aliases.push(Alias { name: place.name, of: known.place.name.clone() });
                    }
                }
                Vacant(new) => {
                    new.insert(all.files.len());
                    all.files.push(Found { place, role, start: all.starts.len(), is_named });
                }
            }
        }
        all.starts.push(start.place);
    }
    all.limit_documents();
    Ok(all)
}
