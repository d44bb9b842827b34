//! Totals what sessions were billed, by day, model, project or session.

mod ledger;
mod prices;
mod sums;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Estimator;
use crate::session::{Sessions, logs_under, read_each, read_file, sqlite_stores};
use crate::{Control, Error, Reason, Result};
use ledger::Ledger;
pub use prices::Prices;
use sums::{Figures, Sums};

/// What the requests of a row have in common.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants say it")]
pub enum Grouping {
    Day,
    Model,
    Project,
    Session,
}

/// Which requests to total, and how.
pub struct Query {
    /// The times of the requests, in milliseconds since the epoch.
    pub period_ms: std::ops::Range<f64>,
    /// What makes a row.
    pub by: Grouping,
    /// Where the days are.
    pub zone: TimeZone,
    /// With none, no money is given.
    pub prices: Option<Prices>,
    /// For the thinking.
    pub estimator: Estimator,
}

#[derive(Serialize, JsonSchema)]
struct UsageRow {
    key: String,
    /// A session's.
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(flatten)]
    figures: Figures,
}

/// What was billed. `types/thinking.d.ts` describes each field.
#[derive(Serialize, JsonSchema)]
pub struct UsageReport {
    rows: Vec<UsageRow>,
    total: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    currency: Option<String>,
    unpriced: BTreeSet<String>,
    #[schemars(with = "Vec<serde_json::Value>")]
    failures: Vec<Error>,
}

/// Totals the sessions under `home`. A log that cannot be read is left out whole, and named.
pub fn report(home: &Path, query: &Query, control: &Control) -> Result<UsageReport> {
    home.read_dir().map_err(|error| Reason::from(error).at(home.display().to_string()))?;
    let Sessions { read, mut failures } = read_each(logs_under(home), control, |log| {
        let mut ledger = Ledger::new(query);
        let about = read_file(log, &mut ledger, control)?;
        Ok((about, ledger.close()))
    })?;
    failures.extend(sqlite_stores(home));

    let mut groups = BTreeMap::<String, (Option<String>, Sums)>::new();
    let (mut total, mut unpriced) = (Sums::default(), BTreeSet::new());
    for (about, account) in read {
        let title = about.title.filter(|_| query.by == Grouping::Session);
        for (key, sums) in account.groups {
            groups.entry(key).or_insert_with(|| (title.clone(), Sums::default())).1.add(&sums);
            total.add(&sums);
        }
        unpriced.extend(account.unpriced);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    if query.by != Grouping::Day {
        groups.sort_by_key(|(_, (_, sums))| std::cmp::Reverse(sums.tokens()));
    }
    let has_prices = query.prices.is_some();
    let row = |(key, (title, sums)): (_, (_, Sums))| UsageRow { key, title, figures: sums.figures(has_prices) };
    Ok(UsageReport {
        rows: groups.into_iter().map(row).collect(),
        total: total.figures(has_prices),
        currency: query.prices.as_ref().and_then(|prices| prices.currency.clone()),
        unpriced,
        failures,
    })
}
