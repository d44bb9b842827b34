//! Totals what sessions were billed, by time, by who asked, or by what the input held.

mod change;
mod context;
mod ledger;
mod prices;
mod rows;
mod shares;
mod sums;

use std::collections::BTreeSet;
use std::path::Path;

use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::session::{Sessions, logs_under, project_of, read_each, read_file, sqlite_stores};
use crate::thinking::Estimator;
use crate::{Control, Error, Reason, Result};
use ledger::Ledger;
pub use prices::Prices;
use rows::{UsageRow, rows_of};
use sums::{Figures, Sums};

/// What the requests of a row have in common.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants say it")]
pub enum Grouping {
    Day,
    Month,
    Model,
    Project,
    Session,
    Tool,
    File,
}

impl Grouping {
    /// Whether a request is split among several rows, by what its input held.
    fn shares_bills_out(self) -> bool {
        matches!(self, Self::Tool | Self::File)
    }
}

/// Which requests to total, and how.
pub struct Query {
    /// The times of the requests, in milliseconds since the epoch.
    pub period_ms: std::ops::Range<f64>,
    /// A folder of the one project that counts, as an absolute path.
    pub project: Option<String>,
    /// What makes a row.
    pub by: Grouping,
    /// Where the days are.
    pub zone: TimeZone,
    /// With none, no money is given.
    pub prices: Option<Prices>,
    /// For the thinking.
    pub estimator: Estimator,
}

/// What was billed. `types/thinking.d.ts` describes each field.
#[derive(Serialize, JsonSchema)]
pub struct UsageReport {
    rows: Vec<UsageRow>,
    total: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    project: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    currency: Option<String>,
    unpriced: BTreeSet<String>,
    #[schemars(with = "Vec<serde_json::Value>")]
    failures: Vec<Error>,
}

/// Totals the sessions under `home`. A log that cannot be read is left out whole, and named.
pub fn report(home: &Path, query: &Query, control: &Control) -> Result<UsageReport> {
    home.read_dir().map_err(|error| Reason::from(error).at(home.display().to_string()))?;
    let Sessions { mut read, mut failures } = read_each(logs_under(home), control, |log| {
        let mut ledger = Ledger::new(query);
        let about = read_file(log, &mut ledger, control)?;
        Ok((about, ledger.close()))
    })?;
    failures.extend(sqlite_stores(home));

    let project = query.project.as_deref().map(project_of);
    read.retain(|(about, account)| {
        account.total.tokens() > 0 && (project.is_none() || about.cwd.as_deref().map(project_of) == project)
    });
    let (mut total, mut unpriced) = (Sums::default(), BTreeSet::new());
    for (_, account) in &mut read {
        total.add(&account.total);
        unpriced.append(&mut account.unpriced);
    }
    Ok(UsageReport {
        rows: rows_of(read, query),
        total: total.figures(query.prices.is_some()),
        project,
        currency: query.prices.as_ref().and_then(|prices| prices.currency.clone()),
        unpriced,
        failures,
    })
}
