//! Git's ignore rules, as they stand in one folder.
//!
//! The matching is gitoxide's port of Git's own, which tries one rule after another and compiles nothing. The `ignore`
//! crate would compile them to regular expressions, which costs kilobytes a rule and fails for a large set. It also
//! reads braces as alternatives, which Git does not.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::{Pattern, wildmatch};

use super::Workspace;
use super::git::{self, Repository};
use super::tracked::Tracked;
use crate::{Control, Reason, Result};

/// The most runs of `*` in one rule. Each `**` can double the time that a match takes.
const MAX_WILDCARDS: usize = 16;

/// The rules of one file, on top of those that it overrides.
struct Layer {
    patterns: Vec<Pattern>,
    /// How much of a path is the folder that the patterns are relative to, with its slash.
    base_bytes: usize,
    /// In this file and those under it.
    total_bytes: usize,
    under: Option<Arc<Layer>>,
}

/// The rules in force in a folder. Folders share what they have in common, so a copy is cheap.
#[derive(Clone, Default)]
pub struct IgnoreRules {
    top: Option<Arc<Layer>>,
    case: Case,
    /// `None` outside any repository.
    tracked: Option<Arc<Tracked>>,
    /// The folder is ignored itself, and is entered only for the tracked files in it.
    ignores_all: bool,
}

/// A path as rules spell it.
fn with_slashes(path: &Path) -> Cow<'_, [u8]> {
    let bytes = path.as_os_str().as_encoded_bytes();
    if cfg!(windows) {
        bytes.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect()
    } else {
        bytes.into()
    }
}

/// The same rule with `**/**/` written as `**/`, or `None` if it has too many wildcards even so.
fn simplified(mut pattern: Pattern) -> Option<Pattern> {
    let is_any_depth = |part: &[u8]| part.len() >= 2 && part.iter().all(|&byte| byte == b'*');
    if pattern.first_wildcard_pos.is_some() {
        let mut parts: Vec<_> = pattern.text.split_inclusive(|&byte| byte == b'/').collect();
        parts.dedup_by(|a, b| [a, b].iter().all(|part| part.strip_suffix(b"/").is_some_and(is_any_depth)));
        pattern.text = parts.concat().into();
    }
    let wildcards = pattern.text.chunk_by(|a, b| a == b).filter(|run| run[0] == b'*').count();
    (wildcards <= MAX_WILDCARDS).then_some(pattern)
}

impl IgnoreRules {
    /// These rules, overridden by those of `text`, which are relative to `folder`.
    fn with(self, text: &str, folder: &Path) -> Result<Self, Reason> {
        let total_bytes = text.len() + self.top.as_ref().map_or(0, |layer| layer.total_bytes);
        if total_bytes > git::MAX_BYTES {
            return Err(Reason::TooManyRules);
        }
        let patterns = gix_ignore::parse(text.as_bytes(), false).map(|(pattern, ..)| simplified(pattern));
        let patterns = patterns.collect::<Option<_>>().ok_or(Reason::TooManyRules)?;
        let base_bytes = folder.join("").as_os_str().len();
        Ok(Self { top: Some(Arc::new(Layer { patterns, base_bytes, total_bytes, under: self.top })), ..self })
    }

    /// The rules inside `folder`, given those of its parent. A repository starts afresh.
    pub fn inside(mut self, folder: &Path, holds: Holds, workspace: &Workspace) -> Result<Self> {
        if let Some(Repository { ignore_files, ignores_case, tracked }) =
            holds.git.then(|| Repository::at(folder, workspace)).flatten()
        {
            let case = if ignores_case { Case::Fold } else { Case::Sensitive };
            self = Self { top: None, case, tracked: Some(Arc::new(tracked)), ignores_all: false };
            for (name, text) in ignore_files {
                self = self.with(&text, folder).map_err(|reason| reason.at(name))?;
            }
        }
        let path = folder.join(".gitignore");
        match holds.gitignore.then(|| git::read(&path)).flatten() {
            Some(text) => self.with(&text, folder).map_err(|reason| reason.at(workspace.name_of_real(&path))),
            None => Ok(self),
        }
    }

    /// Whether the rules leave out `real`, which is in their folder. The last rule that matches decides.
    pub fn ignore(&self, real: &Path, is_folder: bool, control: &Control) -> Result<bool> {
        if self.ignores_all {
            return Ok(true);
        }
        let path = with_slashes(real);
        let name_start = memchr::memrchr(b'/', &path).map_or(0, |slash| slash + 1);
        for layer in std::iter::successors(self.top.as_deref(), |layer| layer.under.as_deref()) {
            let relative = path[layer.base_bytes..].into();
            let name_start = Some(name_start - layer.base_bytes).filter(|&start| start > 0);
            let mode = wildmatch::Mode::NO_MATCH_SLASH_LITERAL;
            for pattern in layer.patterns.iter().rev() {
                control.check()?;
                if pattern.matches_repo_relative_path(relative, name_start, Some(is_folder), self.case, mode) {
                    return Ok(!pattern.is_negative());
                }
            }
        }
        Ok(false)
    }

    /// Whether the repository tracks `real`, or some file under it.
    pub fn tracks(&self, real: &Path) -> Result<bool> {
        self.tracked.as_ref().map_or(Ok(false), |tracked| tracked.holds(&with_slashes(real)))
    }

    /// The rules to hand down to a folder that is in theirs.
    pub fn for_folder(&self, is_ignored: bool) -> Self {
        Self { ignores_all: is_ignored, ..self.clone() }
    }
}

/// Which of Git's files a folder holds.
#[derive(Clone, Copy)]
pub struct Holds {
    /// A `.git` of any kind.
    pub git: bool,
    /// A `.gitignore` that is a regular file. Git follows no link of that name.
    pub gitignore: bool,
}

/// Finds the rules that bear on a place where a walk starts or a link leads. Each folder above is read once.
pub struct IgnoreRulesAbove<'a> {
    workspace: &'a Workspace,
    control: &'a Control,
    known: HashMap<PathBuf, IgnoreRules>,
}

impl<'a> IgnoreRulesAbove<'a> {
    pub fn new(workspace: &'a Workspace, control: &'a Control) -> Self {
        Self { workspace, control, known: HashMap::new() }
    }

    /// Git shows nothing in an ignored folder. Whoever names one wants it read, so there the rules start afresh.
    fn step_into(&self, rules: IgnoreRules, folder: &Path) -> Result<IgnoreRules> {
        Ok(if rules.ignore(folder, true, self.control)? { IgnoreRules { top: None, ..rules } } else { rules })
    }

    /// The rules in `folder`: those from the top of its repository down; with no repository, from the workspace's root.
    fn in_force(&mut self, folder: &Path) -> Result<IgnoreRules> {
        let (mut rules, mut unread) = (IgnoreRules::default(), Vec::new());
        for above in folder.ancestors() {
            if let Some(known) = self.known.get(above) {
                rules = known.clone();
                break;
            }
            let is_top = git::is_repository(above, self.workspace);
            unread.push((above, is_top));
            if is_top {
                break;
            }
        }
        for (above, git) in unread.into_iter().rev() {
            rules = self.step_into(rules, above)?;
            if git || rules.tracked.is_some() || self.workspace.is_under_root(above) {
                let gitignore = above.join(".gitignore").symlink_metadata().is_ok_and(|found| found.is_file());
                rules = rules.inside(above, Holds { git, gitignore }, self.workspace)?;
            }
            self.known.insert(above.into(), rules.clone());
        }
        Ok(rules)
    }

    /// The rules that the folders above hand down to `folder`.
    pub fn of(&mut self, folder: &Path) -> Result<IgnoreRules> {
        match folder.parent().filter(|_| !git::is_repository(folder, self.workspace)) {
            Some(parent) => self.in_force(parent).and_then(|rules| self.step_into(rules, folder)),
            None => Ok(IgnoreRules::default()),
        }
    }

    /// Whether Git would not show `target`, to which a link leads in a walk that began at `start`. The folders that hold
    /// `start` have been named, so they do not count as ignored.
    pub fn hide(&mut self, target: &Path, is_folder: bool, start: &Path) -> Result<bool> {
        for place in target.ancestors().take_while(|place| !start.starts_with(place)) {
            let Some(parent) = place.parent() else { break };
            let rules = self.in_force(parent)?;
            if rules.ignore(place, is_folder || place != target, self.control)? {
                return Ok(is_folder || !rules.tracks(target)?);
            }
        }
        Ok(false)
    }
}
