//! The thinking in one session's log, or in all those under a folder.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::home::{Sessions, latest_log, logs_under, read_each, read_file, sqlite_stores};
use super::log::{About, Fold};
use super::record::{Fact, Record};
use super::view::Totals;
use super::{Estimator, Head, LogError, Row, View};
use crate::{Control, Error, Reason, Result};

/// The fold of a log into a view that has every turn's row.
pub struct Thinking {
    head: Head,
    rows: Vec<Row>,
}

impl Thinking {
    /// Before the header.
    pub fn new(estimator: Estimator) -> Self {
        Self { head: Head::new(0, estimator), rows: Vec::new() }
    }

    /// The figures so far.
    pub fn view(self) -> View {
        self.head.view(self.rows)
    }
}

impl Fold for Thinking {
    fn start(&mut self, _: &About, inherited: u64) {
        *self = Self { head: Head::new(inherited, self.head.estimator()), rows: Vec::new() };
    }

    fn take(&mut self, record: Record) {
        if let Fact::Event(event) = record.fact {
            self.head.step(event, |closed| self.rows.push(closed));
        }
    }
}

/// A session and its thinking, with every turn's row.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Session {
    #[serde(flatten)]
    about: About,
    view: View,
}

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

/// One session, or all those under a folder.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[allow(missing_docs, reason = "the variants say it")]
pub enum Found {
    One(Box<Session>),
    Many(SessionList),
}

/// Folds a log, or the newest in a session's folder, leaving inherited turns out.
pub fn fold_session(path: &Path, estimator: Estimator, control: &Control) -> Result<Session> {
    let mut thinking = Thinking::new(estimator);
    let about = read_file(path, estimator, &mut thinking, control)?;
    Ok(Session { about, view: thinking.view() })
}

fn totals_of_each(logs: Vec<Result<PathBuf>>, estimator: Estimator, control: &Control) -> Result<Sessions<Totals>> {
    let totals = |Session { about, view }| (about, view.totals);
    read_each(logs, control, |log| fold_session(log, estimator, control).map(totals))
}

/// The log of the one session under `home` whose id starts with `start`.
fn locate(start: &str, home: &Path, estimator: Estimator, control: &Control) -> Result<PathBuf> {
    let id_of = |log: &Path| Some(log.parent()?.file_name()?.to_str()?.to_owned());
    let fits = |id: String| id.starts_with(start) || id.trim_start_matches("session-").starts_with(start);
    let logs: Vec<_> = logs_under(home).into_iter().flatten().filter(|log| id_of(log).is_some_and(fits)).collect();
    let ambiguous = |count| Err(LogError::AmbiguousId { id: start.into(), count }.into());
    match (&logs[..], logs.iter().map(|log| id_of(log)).collect::<HashSet<_>>().len()) {
        ([], _) => Err(Reason::NotFound.at(start)),
        ([log], _) => Ok(log.clone()),
        // Folders of one name are likely to be copies of one session.
        ([first, ..], 1) => match &totals_of_each(logs.iter().cloned().map(Ok).collect(), estimator, control)?.read[..]
        {
            [] => Ok(first.clone()),
            [(about, _)] => Ok(about.path.clone().into()),
            sessions => ambiguous(sessions.len()),
        },
        (_, count) => ambiguous(count),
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

fn list_sessions(folder: &Path, estimator: Estimator, control: &Control) -> Result<SessionList> {
    let Sessions { read, mut failures } = totals_of_each(logs_under(folder), estimator, control)?;
    failures.extend(sqlite_stores(folder));
    let mut totals = Totals::default();
    for (_, session) in &read {
        totals.add(session);
    }
    let sessions = read.into_iter().map(|(about, totals)| Listed { about, totals, depth: 0 }).collect();
    Ok(SessionList { sessions: nest(sessions), totals, failures })
}

/// The thinking in what `name` names: a log, a session's folder, the start of the id of a session under `home`, or a
/// folder of sessions. With no name, that folder is `home`.
pub fn find_thinking(name: Option<&str>, home: &Path, estimator: Estimator, control: &Control) -> Result<Found> {
    let path = match name {
        None => home.into(),
        Some(name) if Path::new(name).exists() => name.into(),
        Some(name) => locate(name, home, estimator, control)?,
    };
    Ok(if !path.is_dir() || latest_log(&path).is_some() {
        Found::One(fold_session(&path, estimator, control)?.into())
    } else {
        Found::Many(list_sessions(&path, estimator, control)?)
    })
}
