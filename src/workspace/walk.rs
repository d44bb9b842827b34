//! Lists the files under a folder, in parallel.
//!
//! The `ignore` crate's walker is not used, because it opens whatever is called `.gitignore`: a link that leaves the
//! root, or a FIFO, where it blocks for ever.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Workspace;
use super::ignore::{Holds, IgnoreRules, IgnoreRulesAbove};
use super::root::Place;
use super::selection::{Exclusions, Glob, Start};
use crate::{Control, Reason, Result};

struct Folder {
    place: Place,
    /// Those of the folders above.
    rules: IgnoreRules,
    depth: usize,
    /// Whether all that it holds is wanted, or only what the glob matches.
    selected: bool,
}

enum Item {
    File(Place),
    Folder(Folder),
    /// A link, and how to walk it if it leads to a folder.
    Link(Folder),
    Skipped(Place, Reason),
    /// Something that was wanted, until a `!` entry named its path.
    LeftOut,
}

/// A second way to a file or folder, by a link.
pub struct Alias {
    pub name: String,
    /// The name under which it was taken.
    pub of: String,
}

/// What a walk found.
#[derive(Default)]
pub struct Walked {
    /// Those reached without a link come first.
    pub files: Vec<Place>,
    pub skipped: Vec<(Place, Reason)>,
    /// Those of folders.
    pub aliases: Vec<Alias>,
    /// Whether a `!` entry named the path of something that it would have taken.
    pub left_some_out: bool,
}

pub struct Walker<'a> {
    workspace: &'a Workspace,
    exclusions: &'a Exclusions,
    control: &'a Control,
    rules_above: IgnoreRulesAbove<'a>,
}

impl<'a> Walker<'a> {
    pub fn new(workspace: &'a Workspace, exclusions: &'a Exclusions, control: &'a Control) -> Self {
        Self { workspace, exclusions, control, rules_above: IgnoreRulesAbove::new(workspace, control) }
    }

    fn classify(
        &self,
        entry: &DirEntry,
        parent: &Folder,
        rules: &IgnoreRules,
        glob: Option<&Glob>,
    ) -> Result<Option<Item>> {
        let place = parent.place.child(&entry.file_name());
        let kind = match entry.file_type() {
            Ok(kind) => kind,
            Err(error) => return Ok(Some(Item::Skipped(place, error.into()))),
        };
        // To Git's rules a link is no folder. To `!name/` it is one: what it leads to must not be looked at yet.
        let is_ignored = rules.ignore(&place.real, kind.is_dir(), self.control)?;
        if (is_ignored && !rules.tracks(&place.real)?)
            || self.exclusions.match_last_part(&place.name, kind.is_dir() || kind.is_symlink())
        {
            return Ok(None);
        }
        let selected = parent.selected || glob.is_some_and(|glob| glob.matcher.is_match(&place.name));
        if self.exclusions.match_path(self.workspace, &place.name) {
            return Ok(selected.then_some(Item::LeftOut));
        }
        if kind.is_dir() || kind.is_symlink() {
            let item = if kind.is_dir() { Item::Folder } else { Item::Link };
            let worthwhile = selected || glob.is_some_and(|glob| parent.depth < glob.depth);
            let depth = parent.depth + 1;
            return Ok(worthwhile.then(|| item(Folder { place, rules: rules.for_folder(is_ignored), depth, selected })));
        }
        Ok(selected.then(|| if kind.is_file() { Item::File(place) } else { Item::Skipped(place, Reason::Special) }))
    }

    fn list(&self, folder: &Folder, glob: Option<&Glob>) -> Result<Vec<Item>> {
        self.control.check()?;
        let mut entries = match folder.place.real.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>) {
            Ok(entries) => entries,
            Err(error) => return Ok(vec![Item::Skipped(folder.place.clone(), error.into())]),
        };
        let mut holds = Holds { git: false, gitignore: false };
        entries.retain(|entry| {
            let name = entry.file_name();
            holds.git |= name == ".git";
            holds.gitignore |= name == ".gitignore" && entry.file_type().is_ok_and(|kind| kind.is_file());
            name != ".git"
        });
        let rules = folder.rules.clone().inside(&folder.place.real, holds, self.workspace)?;
        entries.iter().filter_map(|entry| self.classify(entry, folder, &rules, glob).transpose()).collect()
    }

    /// What a link, or a path that the user named, turns out to be, in a walk that began at `start`.
    fn follow(&mut self, mut link: Folder, start: &Path) -> Result<Option<Item>> {
        self.control.check()?;
        let target = self.workspace.resolve(&link.place.real).and_then(|real| Ok((real.metadata()?, real)));
        let item = match target {
            Ok((metadata, real))
                if link.depth > 0
                    && (real.iter().any(|part| part == ".git")
                        || self.rules_above.hide(&real, metadata.is_dir(), start)?) =>
            {
                return Ok(None);
            }
            Ok((metadata, real)) if metadata.is_dir() => {
                link.rules = self.rules_above.of(&real)?;
                link.place.real = real;
                return Ok(Some(Item::Folder(link)));
            }
            Ok((metadata, real)) if metadata.is_file() => Item::File(Place { real, ..link.place }),
            Ok(_) => Item::Skipped(link.place, Reason::Special),
            Err(reason) => Item::Skipped(link.place, reason),
        };
        Ok(link.selected.then_some(item))
    }

    /// Walks level by level. Links are followed last, in name order, so a file is known by its real name if it can
    /// be, results are the same on every run, and a link back into the walk adds nothing.
    pub fn walk(&mut self, start: &Start) -> Result<Walked> {
        let (place, glob) = (start.place.clone(), start.glob.as_ref());
        let mut links = vec![Folder { place, rules: IgnoreRules::default(), depth: 0, selected: glob.is_none() }];
        let (mut walked, mut visited) = (Walked::default(), HashMap::<(PathBuf, bool), String>::new());
        while !links.is_empty() {
            links.sort_by(|a, b| a.place.name.cmp(&b.place.name));
            let mut items: Vec<_> = links
                .drain(..)
                .filter_map(|link| self.follow(link, &start.place.real).transpose())
                .collect::<Result<_>>()?;
            while !items.is_empty() {
                let mut folders = Vec::new();
                for item in items {
                    match item {
                        Item::File(place) => walked.files.push(place),
                        Item::Folder(folder) => match visited.entry((folder.place.real.clone(), folder.selected)) {
                            Occupied(first) => {
                                walked.aliases.push(Alias { name: folder.place.name, of: first.get().clone() });
                            }
                            Vacant(new) => {
                                new.insert(folder.place.name.clone());
                                folders.push(folder);
                            }
                        },
                        Item::LeftOut => walked.left_some_out = true,
                        Item::Link(link) => links.push(link),
                        Item::Skipped(place, reason) => walked.skipped.push((place, reason)),
                    }
                }
                let lists: Result<Vec<_>> = folders.par_iter().map(|folder| self.list(folder, glob)).collect();
                items = lists?.into_iter().flatten().collect();
            }
        }
        Ok(walked)
    }
}
