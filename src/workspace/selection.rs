//! Reads the entries of an overview: paths, globs, and `!` before either to leave out.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};

use super::Workspace;
use super::root::Place;
use crate::{Limit, Reason, Result};

const GLOB_MARKS: [char; 4] = ['*', '?', '[', '{'];

/// Whether a glob is small enough to compile. The library recurses into braces, and could exhaust the stack.
pub fn is_modest(pattern: &str) -> bool {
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

/// What `!` entries leave out.
#[derive(Default)]
pub struct Exclusions {
    names: Vec<String>,
    globs: Vec<GlobMatcher>,
}

fn compile(pattern: &str) -> Result<GlobMatcher, Reason> {
    if !is_modest(pattern) {
        return Err(Reason::BadGlob);
    }
    Ok(GlobBuilder::new(pattern).literal_separator(true).build().map_err(|_| Reason::BadGlob)?.compile_matcher())
}

impl Exclusions {
    /// As in `.gitignore`, a pattern with no `/` applies at any depth.
    pub fn add(&mut self, workspace: &Workspace, entry: &str) -> Result<()> {
        if workspace.exists(entry) {
            self.names.push(workspace.name_of(entry));
        } else {
            let anywhere = if entry.trim_end_matches('/').contains('/') { "" } else { "**/" };
            let (_, glob) =
                workspace.glob_of(&format!("{anywhere}{entry}")).map_err(|reason| reason.at(format!("!{entry}")))?;
            self.globs.push(glob.matcher);
        }
        Ok(())
    }

    /// Whether `name` itself is left out.
    pub fn matches(&self, name: &str) -> bool {
        self.names.iter().any(|excluded| excluded == name) || self.globs.iter().any(|glob| glob.is_match(name))
    }

    /// Whether `name` or a folder above it is left out.
    pub fn covers(&self, name: &str) -> bool {
        self.matches(name) || name.match_indices('/').any(|(end, _)| self.matches(&name[..end]))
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

/// The entries of a list separated by line breaks and commas. A comma does not separate inside braces, nor on a
/// line that names an existing path.
pub fn split_list(workspace: &Workspace, list: &str) -> Result<Vec<String>> {
    let mut entries = Vec::new();
    for line in list.lines().map(str::trim) {
        let literal = line.contains(',') && workspace.exists(line.strip_prefix('!').unwrap_or(line));
        let mut depth = 0_usize;
        let separates = |character| {
            match character {
                '{' => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            character == ',' && depth == 0 && !literal
        };
        entries.extend(line.split(separates).map(str::trim).filter(|entry| !entry.is_empty()).map(String::from));
        Limit::ListEntries.check(entries.len())?;
    }
    Ok(entries)
}
