//! The thinking in one session's log, or in all those under a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::view::Totals;
use super::{Estimator, Event, Head, Kind, Message, Row, View};
use crate::error::log::LogError;
use crate::session::event::{MESSAGE, STEP_END, TURN_END, TURN_START};
use crate::session::{
    self, About, Fold, Record, Sessions, latest_log, logs_under, nest, read_each, read_file, sqlite_stores,
};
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
    type Fact = Event;

    fn wants(&self, kind: &str) -> bool {
        matches!(kind, TURN_START | TURN_END | STEP_END | MESSAGE)
    }

    fn digest(&self, event: session::Event) -> Option<Event> {
        let (turn, step, kind) = match event {
            session::Event::Mark { name, turn, step } => (turn, step, Kind::of_mark(name)?),
            session::Event::Message { turn, step, reply } => {
                (turn, step, Kind::Message(Message::of_reply(reply, self.head.estimator())))
            }
            _ => return None,
        };
        Some(Event { seq: None, turn, step, kind })
    }

    fn start(&mut self, _: &About, inherited: u64) {
        *self = Self { head: Head::new(inherited, self.head.estimator()), rows: Vec::new() };
    }

    fn take(&mut self, Record { seq, fact, .. }: Record<Event>) {
        self.head.step(Event { seq, ..fact }, |closed| self.rows.push(closed));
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
    let about = read_file(path, &mut thinking, control)?;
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

fn list_sessions(folder: &Path, estimator: Estimator, control: &Control) -> Result<SessionList> {
    let Sessions { read, mut failures } = totals_of_each(logs_under(folder), estimator, control)?;
    failures.extend(sqlite_stores(folder));
    let mut totals = Totals::default();
    for (_, session) in &read {
        totals.add(session);
    }
    let nested = nest(read, |(about, _)| (&about.id, about.works_for()));
    let sessions = nested.into_iter().map(|(depth, (about, totals))| Listed { about, totals, depth }).collect();
    Ok(SessionList { sessions, totals, failures })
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
