//! Finds the sessions under dsh's home and totals them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::log::About;
use super::view::Totals;
use super::{LogError, fold_log};
use crate::control::on_all_cores;
use crate::{Control, Error, Reason, Result};

/// A session's folder is `<project>/<id>` in the `sessions` folder of dsh's home.
const SESSION_DEPTH: usize = 2;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Listed {
    #[serde(flatten)]
    about: About,
    totals: Totals,
    /// 0, or for a subagent one more than its parent's.
    depth: usize,
}

/// The sessions under a folder.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SessionList {
    /// Newest first, each subagent's after its parent.
    sessions: Vec<Listed>,
    totals: Totals,
    /// What could not be read, and so is missing from the totals.
    #[schemars(with = "Vec<serde_json::Value>")]
    failures: Vec<Error>,
}

/// The generation of a log, and whether it is compressed.
fn generation(file_name: &str) -> Option<(u64, bool)> {
    let plain = file_name.strip_suffix(".zstd");
    let version = plain.unwrap_or(file_name).strip_prefix("session")?.strip_suffix(".jsonl")?;
    Some((if version.is_empty() { 0 } else { version.strip_prefix(".v")?.parse().ok()? }, plain.is_some()))
}

/// The log of the highest generation in a session's folder. dsh leaves the older ones beside it.
pub fn latest_log(folder: &Path) -> Option<PathBuf> {
    let logs = folder
        .read_dir()
        .ok()?
        .flatten()
        .filter_map(|entry| Some((generation(entry.file_name().to_str()?)?, entry.path())));
    logs.max().map(|(_, path)| path)
}

fn find_logs(folder: &Path, depth: usize, found: &mut Vec<Result<PathBuf>>) {
    if let Some(log) = latest_log(folder) {
        return found.push(Ok(log));
    }
    match folder.read_dir() {
        Ok(entries) if depth > 0 => {
            for child in entries.flatten().map(|entry| entry.path()).filter(|child| child.is_dir()) {
                find_logs(&child, depth - 1, found);
            }
        }
        Ok(_) => {}
        Err(error) => found.push(Err(Reason::from(error).at(folder.display().to_string()))),
    }
}

fn logs_under(folder: &Path) -> Vec<Result<PathBuf>> {
    let (mut logs, in_home) = (Vec::new(), folder.join("sessions"));
    find_logs(if in_home.is_dir() { &in_home } else { folder }, SESSION_DEPTH, &mut logs);
    logs
}

/// `name` if it is a path, and otherwise the log of the one session under `home` whose id starts with it.
pub fn locate(name: &str, home: &Path) -> Result<PathBuf> {
    if Path::new(name).exists() {
        return Ok(name.into());
    }
    let is_named = |log: &PathBuf| {
        let id = log.parent().and_then(Path::file_name).and_then(|id| id.to_str()).unwrap_or_default();
        id.starts_with(name) || id.trim_start_matches("session-").starts_with(name)
    };
    let mut named: Vec<_> = logs_under(home).into_iter().flatten().filter(is_named).collect();
    match named.len() {
        0 | 1 => named.pop().ok_or_else(|| Reason::NotFound.at(name)),
        count => Err(LogError::AmbiguousId { id: name.into(), count }.into()),
    }
}

/// Orders `sessions`, given newest first, so that each subagent follows its parent.
fn nest(sessions: Vec<Listed>) -> Vec<Listed> {
    let ids: HashSet<&str> = sessions.iter().map(|session| session.about.id.as_str()).collect();
    let (mut children, mut roots) = (HashMap::<String, Vec<usize>>::new(), Vec::new());
    for (index, Listed { about, .. }) in sessions.iter().enumerate() {
        match about.parent.as_ref().filter(|parent| about.subagent && ids.contains(parent.as_str())) {
            Some(parent) => children.entry(parent.clone()).or_default().push(index),
            None => roots.push(index),
        }
    }
    // Sessions that name each other as parents are reached from no root, so every index is tried after the roots.
    let mut stack: Vec<_> = roots.into_iter().chain(0..sessions.len()).rev().map(|index| (index, 0)).collect();
    let mut waiting: Vec<_> = sessions.into_iter().map(Some).collect();
    let mut nested = Vec::new();
    while let Some((index, depth)) = stack.pop() {
        let Some(session) = waiting[index].take() else { continue };
        stack.extend(children.remove(&session.about.id).into_iter().flatten().rev().map(|child| (child, depth + 1)));
        nested.push(Listed { depth, ..session });
    }
    nested
}

/// Folds every session under `folder`: dsh's home, or any folder between it and the sessions.
pub fn list_sessions(folder: &Path, control: &Control) -> Result<SessionList> {
    let fold = |log: Result<PathBuf>| {
        control.note_file();
        fold_log(&log?, control).map(|session| Listed { about: session.about, totals: session.view.totals, depth: 0 })
    };
    let folded: Vec<_> = on_all_cores(|| Ok(logs_under(folder).into_par_iter().map(fold).collect()))?;
    control.check()?;
    let (mut sessions, mut totals, mut failures) = (Vec::new(), Totals::default(), Vec::new());
    for result in folded {
        match result {
            Ok(session) => {
                totals.add(&session.totals);
                sessions.push(session);
            }
            Err(error) => failures.push(error),
        }
    }
    sessions.sort_by(|a, b| {
        b.about.created_at.total_cmp(&a.about.created_at).then_with(|| a.about.path.cmp(&b.about.path))
    });
    Ok(SessionList { sessions: nest(sessions), totals, failures })
}
