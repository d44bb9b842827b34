//! The jobs on dsh's session logs.

use std::path::Path;

use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Context, Job, Listed, listed};
use crate::error::log::LogError;
use crate::thinking::{Estimator, Found, Session, find_thinking, fold_session};
use crate::usage::{self, Grouping, Prices, Query, UsageReport};
use crate::{Result, file, load};

pub const JOBS: &[Listed] = &[listed::<LogRequest>(), listed::<ThinkingRequest>(), listed::<UsageRequest>()];

/// One session.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LogRequest {
    path: String,
    estimator: Estimator,
}

impl Job for LogRequest {
    const NAME: &str = "log";
    type Answer = Session;

    fn run(&self, context: Context) -> Result<Session> {
        fold_session(Path::new(&self.path), self.estimator, context.control)
    }
}

/// One session, or all those under a folder: by default, dsh's home.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ThinkingRequest {
    path: Option<String>,
    home: String,
    estimator: Estimator,
}

impl Job for ThinkingRequest {
    const NAME: &str = "thinking";
    type Answer = Found;

    fn run(&self, context: Context) -> Result<Found> {
        find_thinking(self.path.as_deref(), Path::new(&self.home), self.estimator, context.control)
    }
}

/// What the sessions under dsh's home were billed. Prices that are not in a file come as the inline text.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct UsageRequest {
    home: String,
    /// The first moment that counts, in milliseconds since the epoch.
    start_ms: Option<f64>,
    /// The first moment that no longer does.
    end_ms: Option<f64>,
    /// A folder of the one project that counts, as an absolute path.
    project: Option<String>,
    by: Grouping,
    prices_path: Option<String>,
    estimator: Estimator,
}

impl UsageRequest {
    fn prices(&self, inline: Option<&str>) -> Result<Option<Prices>> {
        let wrong =
            |error: serde_json::Error| LogError::Prices { path: self.prices_path.clone(), detail: error.to_string() };
        let parse = |json: &str| Ok(serde_json::from_str(json).map_err(wrong)?);
        let Some(path) = &self.prices_path else { return inline.map(parse).transpose() };
        let contents = file::read(Path::new(path)).map_err(|reason| reason.at(path))?;
        parse(&load::decode(&contents.bytes).map_err(|reason| reason.at(path))?).map(Some)
    }
}

impl Job for UsageRequest {
    const NAME: &str = "usage";
    type Answer = UsageReport;

    fn run(&self, context: Context) -> Result<UsageReport> {
        let query = Query {
            period_ms: self.start_ms.unwrap_or(f64::NEG_INFINITY)..self.end_ms.unwrap_or(f64::INFINITY),
            project: self.project.clone(),
            by: self.by,
            zone: TimeZone::system(),
            prices: self.prices(context.inline)?,
            estimator: self.estimator,
        };
        usage::report(Path::new(&self.home), &query, context.control)
    }
}
