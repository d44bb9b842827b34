//! Reads the entries of a request: paths, globs, and `!` before either to leave out.

use std::collections::HashSet;
use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};

use super::Workspace;
use super::root::{Place, is_under_cwd};
use crate::{Limit, Reason, Result};

const GLOB_MARKS: [char; 4] = ['*', '?', '[', '{'];
/// A Chinese keyboard types the second and the third.
const COMMAS: [char; 3] = [',', '，', '、'];

/// Whether a glob is small enough to compile. The library recurses into braces, and could exhaust the stack.
fn is_modest(pattern: &str) -> bool {
    pattern.len() <= 4096 && pattern.matches('{').count() <= 64
}

/// A file, or a folder to walk.
pub struct Start {
    pub place: Place,
    /// Only what this matches is taken, along with everything in a folder that it matches.
    pub glob: Option<Glob>,
}

pub struct Glob {
    pub matcher: GlobMatcher,
    /// How many folders deep a match can lie below the start.
    pub depth: usize,
}

/// Names, given literally or by globs.
#[derive(Default)]
struct Names {
    literal: HashSet<String>,
    globs: Vec<GlobMatcher>,
}

impl Names {
    fn hold(&self, name: &str) -> bool {
        self.literal.contains(name) || self.globs.iter().any(|glob| glob.is_match(name))
    }
}

/// What `!` entries leave out.
#[derive(Default)]
pub struct Exclusions {
    /// Whole paths.
    paths: Names,
    /// The last parts of paths, at any depth.
    anything_called: Names,
    folders_called: Names,
}

fn compile(pattern: &str) -> Result<GlobMatcher, Reason> {
    if !is_modest(pattern) {
        return Err(Reason::BadGlob);
    }
    Ok(GlobBuilder::new(pattern).literal_separator(true).build().map_err(|_| Reason::BadGlob)?.compile_matcher())
}

impl Exclusions {
    /// As in `.gitignore`, a pattern with no `/` applies at any depth, and only to folders if a `/` ends it.
    pub fn add(&mut self, workspace: &Workspace, entry: &str) -> Result<()> {
        let fail = |reason: Reason| reason.at(format!("!{entry}"));
        let name = entry.trim_end_matches('/');
        if name.trim().is_empty() {
            return Err(fail(Reason::BadGlob));
        }
        if name.contains(std::path::is_separator) || matches!(name, "." | "..") {
            self.paths.literal.insert(workspace.name_of(entry));
            if entry.contains(GLOB_MARKS) && !workspace.exists(entry) {
                self.paths.globs.push(workspace.glob_of(entry).map_err(fail)?.1.matcher);
            }
        } else {
            let names = if name == entry { &mut self.anything_called } else { &mut self.folders_called };
            names.literal.insert(name.into());
            if name.contains(GLOB_MARKS) && !workspace.exists(name) {
                names.globs.push(compile(name).map_err(fail)?);
            }
        }
        Ok(())
    }

    /// Whether `name` is left out by what it is called, at any depth.
    pub fn match_last_part(&self, name: &str, is_folder: bool) -> bool {
        let last = name.rsplit('/').next().filter(|last| !matches!(*last, "" | ".."));
        last.is_some_and(|last| self.anything_called.hold(last) || is_folder && self.folders_called.hold(last))
    }

    /// Whether `name` is left out by its whole path.
    pub fn match_path(&self, workspace: &Workspace, name: &str) -> bool {
        // A walk from above the working directory reaches it under another name.
        self.paths.hold(name) || !is_under_cwd(name) && self.paths.hold(&workspace.name_of(name))
    }

    fn matches(&self, workspace: &Workspace, name: &str, is_folder: bool) -> bool {
        self.match_last_part(name, is_folder) || self.match_path(workspace, name)
    }

    /// Whether the place where an entry starts, or a folder above it, is left out. The folders on the way to a place
    /// outside the working directory count only by their whole paths: `!tmp` does not leave out `/tmp/project`.
    pub fn covers(&self, workspace: &Workspace, Place { name, real }: &Place) -> bool {
        let is_left_out =
            |folder| if is_under_cwd(name) { self.matches(workspace, folder, true) } else { self.paths.hold(folder) };
        self.matches(workspace, name, real.is_dir())
            || name.match_indices('/').any(|(end, _)| is_left_out(&name[..end]))
    }
}

impl Workspace {
    pub(super) fn exists(&self, path: &str) -> bool {
        matches!(self.resolve(Path::new(path)), Ok(_) | Err(Reason::LinkLoop))
    }

    /// The folder under which a pattern's matches lie, and its glob. The longest leading folder that exists is taken
    /// literally, even one named `[id]`.
    fn glob_of(&self, entry: &str) -> Result<(String, Glob), Reason> {
        let name = self.name_of(entry) + if entry.ends_with('/') { "/**" } else { "" };
        let literal_end = |&end: &usize| !name[..end].contains(GLOB_MARKS) || self.exists(&name[..end]);
        let base_end = name.match_indices('/').map(|(slash, _)| slash + 1).take_while(literal_end).last().unwrap_or(0);
        let (base, pattern) = name.split_at(base_end);
        let depth = if pattern.contains("**") { usize::MAX } else { pattern.matches('/').count() };
        Ok((base.into(), Glob { matcher: compile(&format!("{}{pattern}", globset::escape(base)))?, depth }))
    }

    /// Where to look for what `entry` names. An existing path wins over a pattern.
    pub(super) fn start_of(&self, entry: &str) -> Result<Start, Reason> {
        let place =
            |path: &str| Ok::<_, Reason>(Place { name: self.name_of(path), real: self.resolve(Path::new(path))? });
        match place(entry) {
            Err(_) if self.name_of(entry).contains(GLOB_MARKS) => {
                let (base, glob) = self.glob_of(entry)?;
                Ok(Start { place: place(&base)?, glob: Some(glob) })
            }
            place => Ok(Start { place: place?, glob: None }),
        }
    }
}

/// `text` cut at these commas, except inside braces.
fn split_at<'a>(text: &'a str, commas: &'a [char]) -> impl Iterator<Item = &'a str> {
    let mut depth = 0_usize;
    let separates = move |character| {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && commas.contains(&character)
    };
    text.split(separates).map(str::trim).filter(|entry| !entry.is_empty())
}

/// Whether `comma` is part of the name of an existing path, or of the existing folder that a glob starts with.
fn is_in_name(workspace: &Workspace, entry: &str, comma: &[char]) -> bool {
    let path = entry.trim_start_matches('!');
    let folder = path.split_once(GLOB_MARKS).and_then(|(start, _)| start.rsplit_once('/'));
    workspace.exists(path)
        || folder.is_some_and(|(folder, _)| !path[folder.len()..].contains(comma) && workspace.exists(folder))
}

/// `!` entries are limited apart from the others, so that a full list still has room for an overview's advice.
fn check_length(entries: &[&str]) -> Result<()> {
    let exclusions = entries.iter().filter(|entry| entry.starts_with('!')).count();
    Limit::ListExclusions.check(exclusions)?;
    Limit::ListEntries.check(entries.len() - exclusions)
}

/// The entries of a list separated by line breaks and commas. A comma does not separate inside braces, nor in an
/// existing path.
pub fn split_list(workspace: &Workspace, list: &str) -> Result<Vec<String>> {
    let mut entries: Vec<&str> = list.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    // File names often hold a Chinese comma, so one kind at a time is tried, on what names no path as it is.
    for comma in COMMAS.chunks(1) {
        check_length(&entries)?;
        let separates = |entry: &str| entry.contains(comma) && !is_in_name(workspace, entry, comma);
        let parts = |entry| split_at(entry, if separates(entry) { comma } else { &[] });
        entries = entries.into_iter().flat_map(parts).collect();
    }
    check_length(&entries)?;
    Ok(entries.into_iter().map(String::from).collect())
}
