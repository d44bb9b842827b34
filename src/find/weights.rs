//! What a match is worth. The numbers here were tuned on the questions in `bench/questions.mjs`.
//!
//! A text's own score is BM25: a term counts for more the rarer it is, and for less with each repeat and in a longer text.
#![allow(clippy::cast_precision_loss, reason = "a score need not be exact")]

use super::query::{Query, Term};
use crate::workspace::Role;

/// BM25's `k1`: how long the repeats of a term keep adding to the score.
const SATURATION: f64 = 1.2;
/// BM25's `b`: how far a text's length counts against it.
const LENGTH_SHARE: f64 = 0.6;
/// What a pair counts for, on top of its two words,
const PAIR_SHARE: f64 = 0.25;
/// and one that was typed as one word.
const JOINED_PAIR_SHARE: f64 = 0.5;
/// What a word such as `changelog` counts for, which says where to look more than what to look for.
const ROLE_WORD_SHARE: f64 = 0.25;

/// The shares that a chunk gets of the scores of its headings,
pub const HEADINGS_SHARE: f64 = 0.7;
/// of its file's path,
pub const PATH_SHARE: f64 = 0.5;
/// of its file's whole text,
pub const FILE_SHARE: f64 = 0.3;
/// and of the better of the chunks on either side of it.
pub const NEIGHBOUR_SHARE: f64 = 0.35;
/// Each different term in a chunk, its headings or its path adds this share of its weight, so that a chunk with more of
/// the question beats one that repeats a part of it.
pub const COVERAGE_SHARE: f64 = 0.5;
/// For what stands before the first definition in source, which is mostly a licence and imports.
pub const PREAMBLE_FACTOR: f64 = 0.6;
/// For the definition of a name in the question.
pub const DEFINITION_FACTOR: f64 = 1.5;

/// The factor for the matches in a file of this role. Questions are mostly about the source, unless they say otherwise.
pub fn of_role(role: Role, query: &Query) -> f64 {
    match role {
        _ if query.wanted_roles.contains(&role) => 1.5,
        Role::Source | Role::Named => 1.0,
        Role::Guide | Role::Docs => 0.7,
        Role::Tests => 0.35,
        Role::Rest => 0.3,
    }
}

fn share_of(term: Term, query: &Query) -> f64 {
    match term.checked_sub(query.words.len()).map(|index| query.pairs[index]) {
        Some(pair) if query.joined_pairs.contains(&pair) => JOINED_PAIR_SHARE,
        Some(_) => PAIR_SHARE,
        None if query.role_words.contains(&term) => ROLE_WORD_SHARE,
        None => 1.0,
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
            rarity * share_of(term, query)
        };
        Self {
            by_term: holding.iter().enumerate().map(weight).collect(),
            mean_bytes: bytes.max(1) as f64 / texts.max(1) as f64,
        }
    }

    /// The score of a text of `bytes` that holds each term so many times.
    pub fn score(&self, times_by_term: impl Iterator<Item = (Term, u32)>, bytes: usize) -> f64 {
        let damping = SATURATION * (1.0 - LENGTH_SHARE + LENGTH_SHARE * bytes as f64 / self.mean_bytes);
        let score = |(term, times): (Term, u32)| {
            self.by_term[term] * f64::from(times) * (SATURATION + 1.0) / (f64::from(times) + damping)
        };
        times_by_term.map(score).sum()
    }

    /// The score of holding each of `terms` once.
    pub fn sum(&self, terms: u128) -> f64 {
        self.by_term.iter().enumerate().filter(|&(term, _)| terms >> term & 1 == 1).map(|(_, weight)| weight).sum()
    }
}
