//! Merges the accounts of sessions into the rows of a report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::ledger::Account;
use super::sums::{Figures, Sums};
use super::{Grouping, Query};
use crate::session::{About, nest, project_of};

/// `types/thinking.d.ts` describes each field.
#[derive(Serialize, JsonSchema)]
pub struct UsageRow {
    key: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    calls: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimated: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subtotal: Option<Figures>,
}

#[derive(Default)]
struct Group {
    key: String,
    sums: Sums,
    // The rest are a session's.
    title: Option<String>,
    works_for: Option<String>,
    /// With its subagents', if it has any.
    subtotal: Option<Sums>,
}

fn ids(group: &Group) -> (&str, Option<&str>) {
    (&group.key, group.works_for.as_deref())
}

/// In the order of their keys.
fn merged(accounts: Vec<(About, Account)>, by: Grouping) -> Vec<Group> {
    let mut groups = BTreeMap::<String, Group>::new();
    let mut add = |key, sums, first: Group| groups.entry(key).or_insert(first).sums.add(&sums);
    for (about, account) in accounts {
        match by {
            Grouping::Project => add(project_of(&about.cwd.unwrap_or_default()), account.total, Group::default()),
            Grouping::Session => {
                let works_for = about.works_for().map(String::from);
                add(about.id, account.total, Group { title: about.title, works_for, ..Group::default() });
            }
            _ => account.groups.into_iter().for_each(|(key, sums)| add(key, sums, Group::default())),
        }
    }
    groups.into_iter().map(|(key, group)| Group { key, ..group }).collect()
}

/// Gives a subtotal to each session that has subagents.
fn with_subtotals(sessions: Vec<Group>) -> Vec<Group> {
    // Going backwards, a session comes right after its subagents. This holds the sum so far at each depth.
    let mut sums_at = Vec::<Option<Sums>>::new();
    let mut nested = nest(sessions, ids);
    for (depth, session) in nested.iter_mut().rev() {
        sums_at.resize(*depth + 2, None);
        session.subtotal = sums_at.pop().flatten();
        session.subtotal.iter_mut().for_each(|subtotal| subtotal.add(&session.sums));
        sums_at[*depth].get_or_insert_default().add(session.subtotal.as_ref().unwrap_or(&session.sums));
    }
    nested.into_iter().map(|(_, session)| session).collect()
}

/// Days and months are in order. Anything else has the most tokens first, and each subagent under its parent.
pub fn rows_of(accounts: Vec<(About, Account)>, query: &Query) -> Vec<UsageRow> {
    let (by, has_prices) = (query.by, query.prices.is_some());
    let mut groups = with_subtotals(merged(accounts, by));
    if !matches!(by, Grouping::Day | Grouping::Month) {
        groups.sort_by_key(|group| Reverse(group.subtotal.as_ref().unwrap_or(&group.sums).tokens()));
    }
    let row = |(depth, Group { key, sums, title, subtotal, .. }): (usize, Group)| UsageRow {
        title,
        figures: sums.figures(has_prices),
        calls: by.shares_bills_out().then_some(sums.calls),
        // The row with no key holds whole requests.
        estimated: by.shares_bills_out().then_some(!key.is_empty()),
        depth: (depth > 0).then_some(depth),
        subtotal: subtotal.map(|sums| sums.figures(has_prices)),
        key,
    };
    nest(groups, ids).into_iter().map(row).collect()
}
