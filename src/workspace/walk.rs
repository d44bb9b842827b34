//! Lists the files under a folder, in parallel.
//!
//! `ignore`'s own walker is not used because it reads `.gitignore` files itself: above the root, through links that
//! leave it, and from a FIFO of that name, where it blocks for ever. Its matcher is used.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;

use super::root::Place;
use super::selection::{Exclusions, Glob, Start, is_modest};
use super::{Skipped, Workspace};
use crate::{Control, Reason, Result, file};

/// The `.gitignore` files in force, outermost first.
type Rules = Vec<Arc<Gitignore>>;

struct Folder {
    place: Place,
    /// Those of the folders above.
    rules: Rules,
    depth: usize,
    /// Whether all that it holds is wanted, or only what the glob matches.
    selected: bool,
}

enum Item {
    File(Place),
    Folder(Folder),
    /// A link, and how to walk it if it leads to a folder.
    Link(Folder),
    Skipped(Skipped),
}

/// What a walk found.
#[derive(Default)]
pub struct Listing {
    /// Those reached without a link come first.
    pub files: Vec<Place>,
    pub skipped: Vec<Skipped>,
}

pub struct Walker<'a> {
    pub workspace: &'a Workspace,
    pub exclusions: &'a Exclusions,
    pub control: &'a Control,
}

fn skipped(place: &Place, reason: Reason) -> Item {
    Item::Skipped(Skipped { path: if place.name.is_empty() { ".".into() } else { place.name.clone() }, reason })
}

impl Walker<'_> {
    fn rules_in(&self, folder: &Path) -> Option<Arc<Gitignore>> {
        let bytes = file::read(&self.workspace.resolve(&folder.join(".gitignore")).ok()?).ok()?.bytes;
        let mut builder = GitignoreBuilder::new(folder);
        // Git too reads on past a line that it cannot use, or a comment in a legacy encoding.
        for line in encoding_rs::UTF_8.decode(&bytes).0.lines().filter(|line| is_modest(line)) {
            builder.add_line(None, line).ok();
        }
        builder.build().ok().map(Arc::new)
    }

    /// The rules of the folders from the top down to the one that holds `real`.
    fn rules_above(&self, real: &Path) -> Rules {
        let top = self.workspace.top_for(real);
        let above = real.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
        let mut rules: Rules = above.filter_map(|folder| self.rules_in(folder)).collect();
        rules.reverse();
        rules
    }

    fn classify(&self, entry: &DirEntry, parent: &Folder, rules: &Rules, glob: Option<&Glob>) -> Option<Item> {
        let file_name = entry.file_name();
        if file_name.as_encoded_bytes().starts_with(b".") {
            return None;
        }
        let place = parent.place.child(&file_name);
        let kind = match entry.file_type() {
            Ok(kind) => kind,
            Err(error) => return Some(skipped(&place, error.into())),
        };
        let verdict =
            rules.iter().rev().map(|rules| rules.matched(&place.real, kind.is_dir())).find(|found| !found.is_none());
        if verdict.is_some_and(|verdict| verdict.is_ignore()) || self.exclusions.matches(&place.name) {
            return None;
        }
        let selected = parent.selected || glob.is_some_and(|glob| glob.matcher.is_match(&place.name));
        if kind.is_dir() || kind.is_symlink() {
            let item = if kind.is_dir() { Item::Folder } else { Item::Link };
            let worthwhile = selected || glob.is_some_and(|glob| parent.depth < glob.depth);
            return worthwhile.then(|| item(Folder { place, rules: rules.clone(), depth: parent.depth + 1, selected }));
        }
        selected.then(|| if kind.is_file() { Item::File(place) } else { skipped(&place, Reason::Special) })
    }

    fn list(&self, folder: &Folder, glob: Option<&Glob>) -> Result<Vec<Item>> {
        self.control.check()?;
        let entries = match folder.place.real.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>) {
            Ok(entries) => entries,
            Err(error) => return Ok(vec![skipped(&folder.place, error.into())]),
        };
        let mut rules = folder.rules.clone();
        if entries.iter().any(|entry| entry.file_name() == OsStr::new(".gitignore")) {
            rules.extend(self.rules_in(&folder.place.real));
        }
        Ok(entries.iter().filter_map(|entry| self.classify(entry, folder, &rules, glob)).collect())
    }

    /// What a link, or a path that the user named, turns out to be.
    fn follow(&self, mut link: Folder) -> Option<Item> {
        let target = self.workspace.resolve(&link.place.real).and_then(|real| Ok((real.metadata()?, real)));
        let item = match target {
            Ok((metadata, real)) if metadata.is_dir() => {
                (link.rules, link.place.real) = (self.rules_above(&real), real);
                return Some(Item::Folder(link));
            }
            Ok((metadata, real)) if metadata.is_file() => Item::File(Place { real, ..link.place }),
            Ok(_) => skipped(&link.place, Reason::Special),
            Err(reason) => skipped(&link.place, reason),
        };
        link.selected.then_some(item)
    }

    /// Walks level by level. Links are followed last, in name order, so a file is known by its real name if it can
    /// be, results are the same on every run, and a link back into the walk adds nothing.
    pub fn walk(&self, start: Start) -> Result<Listing> {
        let glob = start.glob.as_ref();
        let mut links = vec![Folder { place: start.place, rules: Rules::new(), depth: 0, selected: glob.is_none() }];
        let (mut listing, mut visited) = (Listing::default(), HashSet::<(PathBuf, bool)>::new());
        while !links.is_empty() {
            links.sort_by(|a, b| a.place.name.cmp(&b.place.name));
            let mut items: Vec<_> = links.drain(..).filter_map(|link| self.follow(link)).collect();
            while !items.is_empty() {
                let mut folders = Vec::new();
                for item in items {
                    match item {
                        Item::File(place) => listing.files.push(place),
                        Item::Folder(folder) => folders.push(folder),
                        Item::Link(link) => links.push(link),
                        Item::Skipped(skipped) => listing.skipped.push(skipped),
                    }
                }
                folders.retain(|folder| visited.insert((folder.place.real.clone(), folder.selected)));
                let lists: Result<Vec<_>> = folders.par_iter().map(|folder| self.list(folder, glob)).collect();
                items = lists?.into_iter().flatten().collect();
            }
        }
        Ok(listing)
    }
}
