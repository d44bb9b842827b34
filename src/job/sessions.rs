//! The jobs on dsh's session logs.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, Job, Listed, listed};
use crate::Result;
use crate::thinking::{Session, SessionList, fold_log, latest_log, list_sessions, locate};

pub const JOBS: &[Listed] = &[listed::<LogRequest>(), listed::<ThinkingRequest>()];

/// One session.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LogRequest {
    path: String,
}

impl Job for LogRequest {
    const NAME: &str = "log";
    type Answer = Session;

    fn run(&self, context: Context) -> Result<Session> {
        fold_log(Path::new(&self.path), context.control)
    }
}

/// One session, or all those under a folder: by default, dsh's home.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ThinkingRequest {
    path: Option<String>,
    home: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum ThinkingAnswer {
    One(Box<Session>),
    Many(SessionList),
}

impl Job for ThinkingRequest {
    const NAME: &str = "thinking";
    type Answer = ThinkingAnswer;

    fn run(&self, Context { control, .. }: Context) -> Result<ThinkingAnswer> {
        let home = Path::new(&self.home);
        let path = self.path.as_ref().map_or(Ok(home.into()), |path| locate(path, home))?;
        Ok(if !path.is_dir() || latest_log(&path).is_some() {
            ThinkingAnswer::One(fold_log(&path, control)?.into())
        } else {
            ThinkingAnswer::Many(list_sessions(&path, control)?)
        })
    }
}
