//! Counts many files.

use std::collections::HashMap;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::listing::{Found, Skipped, list, sort_skipped};
use super::walk::Alias;
use super::{Tree, Workspace};
use crate::control::on_all_cores;
use crate::count::code_points;
use crate::load::Encoding;
use crate::{Control, Counter, Result};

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
    /// By path.
    pub skipped: Vec<Skipped>,
    /// The folders at which walks began.
    named_folders: Vec<String>,
    pub(super) aliases: Vec<Alias>,
}

/// Sorts by tokens, and equals by path.
pub fn largest_first(entries: &mut [Entry]) {
    entries.sort_unstable_by(|a, b| b.tokens.cmp(&a.tokens).then_with(|| a.path.cmp(&b.path)));
}

impl Overview {
    /// Counts the files that `entries` name, each once. An entry is a file, a folder, a glob, or `!` before any of
    /// them.
    pub fn of(
        workspace: &Workspace,
        entries: &[String],
        encoding: Option<Encoding>,
        counter: &Counter,
        control: &Control,
    ) -> Result<Self> {
        let measure = |found: &Found| {
            control.check()?;
            control.note_file();
            let counted = found.read(encoding, |text, identity| {
                let (tokens, chars) = (counter.count(text, control)?, code_points(text));
                Ok((Entry { path: found.place.name.clone(), tokens, chars }, identity))
            });
            counted.map_or_else(|skipped| Ok(Err(skipped)), |counted: Result<_>| counted.map(Ok))
        };
        let (listing, measured) = on_all_cores(|| {
            let listing = list(workspace, entries, control)?;
            let measured: Vec<_> = listing.files.par_iter().map(measure).collect();
            Ok((listing, measured))
        })?;

        let (mut files, mut skipped) = (Vec::with_capacity(measured.len()), listing.skipped);
        let (mut aliases, mut hard_linked) = (listing.aliases, HashMap::new());
        for result in measured {
            match result? {
                Ok((entry, None)) => files.push(entry),
                Ok((entry, Some(identity))) => {
                    match hard_linked.entry(identity).or_insert_with(|| entry.path.clone()) {
                        first if *first == entry.path => files.push(entry),
                        first => aliases.push(Alias { name: entry.path, of: first.clone() }),
                    }
                }
                Err(skip) => skipped.push(skip),
            }
        }
        largest_first(&mut files);
        sort_skipped(&mut skipped);
        let folders = listing.starts.into_iter().filter(|start| start.real.is_dir());
        Ok(Self { files, skipped, aliases, named_folders: folders.map(|start| start.name).collect() })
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
