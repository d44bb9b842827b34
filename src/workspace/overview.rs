//! Counts many files.

use std::collections::HashMap;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::listing::{Found, Skipped, sort_skipped};
use super::walk::Alias;
use super::{Reader, Role, Textless, Tree};
use crate::Result;
use crate::control::on_all_cores;
use crate::count::code_points;

/// The size of a file, or of all the counted files under a folder.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Entry {
    /// Relative to the working directory, with `/` between the parts.
    pub path: String,
    /// By the chosen counter.
    pub tokens: usize,
    /// In code points.
    pub chars: usize,
}

/// The sizes of many files.
pub struct Overview {
    /// Largest first.
    pub files: Vec<Entry>,
    /// That of each of the files.
    pub(super) roles: Vec<Role>,
    /// By path.
    pub skipped: Vec<Skipped>,
    /// The pages that had no text to count.
    pub textless: Vec<Textless>,
    /// The folders at which walks began.
    named_folders: Vec<String>,
    pub(super) aliases: Vec<Alias>,
}

impl Entry {
    /// By tokens, and equals by path.
    fn rank(&self, other: &Self) -> std::cmp::Ordering {
        other.tokens.cmp(&self.tokens).then_with(|| self.path.cmp(&other.path))
    }
}

/// Sorts by tokens, and equals by path.
pub fn largest_first(entries: &mut [Entry]) {
    entries.sort_unstable_by(Entry::rank);
}

impl Overview {
    /// Counts the files that `entries` name, each once.
    pub fn of(entries: &[String], reader: Reader) -> Result<Self> {
        let measure = |found: &Found| {
            reader.control.note_file();
            reader.read(found, |document| {
                let (tokens, chars) =
                    (reader.counter.count(document.text, reader.control)?, code_points(document.text));
                let entry = Entry { path: found.place.name.clone(), tokens, chars };
                Ok((entry, found.role_given(document), document.shared_identity, Textless::of(found, document)))
            })
        };
        let (listing, measured) = on_all_cores(|| {
            let listing = reader.list(entries)?;
            let measured: Vec<_> = listing.files.par_iter().map(measure).collect();
            Ok((listing, measured))
        })?;

        let (mut files, mut skipped) = (Vec::with_capacity(measured.len()), listing.skipped);
        let (mut aliases, mut hard_linked, mut textless) = (listing.aliases, HashMap::new(), Vec::new());
        for result in measured {
            let (entry, role, identity, lacking) = match result? {
                Ok(measured) => measured,
                Err(skip) => {
                    skipped.push(skip);
                    continue;
                }
            };
            match identity.map(|identity| hard_linked.entry(identity).or_insert_with(|| entry.path.clone())) {
                Some(first) if *first != entry.path => aliases.push(Alias { name: entry.path, of: first.clone() }),
                _ => files.push((entry, role)),
            }
            textless.extend(lacking);
        }
        files.sort_unstable_by(|a, b| a.0.rank(&b.0));
        sort_skipped(&mut skipped);
        let (files, roles) = files.into_iter().unzip();
        let folders = listing.starts.into_iter().filter(|start| start.real.is_dir());
        Ok(Self { files, roles, skipped, textless, aliases, named_folders: folders.map(|start| start.name).collect() })
    }

    /// In all the files.
    pub fn tokens(&self) -> usize {
        self.files.iter().map(|file| file.tokens).sum()
    }

    /// The files with the folders above them.
    pub fn tree(&self) -> Tree<'_> {
        Tree::new(&self.files, &self.named_folders)
    }
}
