//! What a term is worth, by BM25: the rarer it is the more, and less with each repeat and in a longer text.
//!
//! Every number that the ranking was tuned by is in this file.
#![allow(clippy::cast_precision_loss, reason = "a score need not be exact")]

use super::query::{Query, Term};
use crate::workspace::Role;

pub fn tune(name: &str, default: f64) -> f64 {
    static ALL: std::sync::LazyLock<std::collections::HashMap<String, f64>> = std::sync::LazyLock::new(|| {
        std::env::var("TUNE")
            .unwrap_or_default()
            .split(',')
            .filter_map(|p| p.split_once('='))
            .map(|(k, v)| (k.to_string(), v.parse().unwrap()))
            .collect()
    });
    ALL.get(name).copied().unwrap_or(default)
}

/// How much the matches in a file of this role count.
pub fn of_role(role: Role, query: &Query) -> f64 {
    let is_wanted = |role| query.wanted_roles.contains(&role);
    match role {
        _ if is_wanted(role) => tune("wanted", 1.5),
        Role::Source | Role::Named => 1.0,
        Role::Guide | Role::Docs => tune("docs", 0.75),
        Role::Tests => tune("tests", 0.5),
        Role::Rest => tune("rest", 0.4),
    }
}

/// The weight of each term among some texts of one kind.
pub struct Weights {
    by_term: Vec<f64>,
    mean_bytes: f64,
}

impl Weights {
    /// Of `texts` that have `bytes` in all, `holding[term]` hold a term.
    pub fn new(query: &Query, holding: &[usize], texts: usize, bytes: usize) -> Self {
        let weight = |(term, &holding): (Term, &usize)| {
            let rarity = (1.0 + (texts.saturating_sub(holding) as f64 + 0.5) / (holding as f64 + 0.5)).ln();
            if term < query.words.len() { rarity } else { tune("pair", 0.5) * rarity }
        };
        Self {
            by_term: holding.iter().enumerate().map(weight).collect(),
            mean_bytes: bytes.max(1) as f64 / texts.max(1) as f64,
        }
    }

    /// The score of a text of `bytes` that holds each term so many times.
    pub fn score(&self, times_by_term: impl Iterator<Item = (Term, u32)>, bytes: usize, b: f64) -> f64 {
        let k = tune("k", 1.2);
        let length = 1.0 - b + b * bytes as f64 / self.mean_bytes;
        times_by_term
            .map(|(term, times)| self.by_term[term] * f64::from(times) * (k + 1.0) / (f64::from(times) + k * length))
            .sum()
    }

    /// The score of holding each of `terms` once.
    pub fn sum(&self, terms: u128) -> f64 {
        self.by_term.iter().enumerate().filter(|&(term, _)| terms >> term & 1 == 1).map(|(_, weight)| weight).sum()
    }
}
