//! Shares one request's billed input out over the parts that it held.
//!
//! Our count of a part is only an estimate, and the bills correct it in two steps. A request is mostly the one before
//! with a few parts added, so what its bill holds beyond the older parts is shared among the new ones, by their counts.
//! Then all the parts are stretched alike until they are as long as the bill, which absorbs whatever else has changed,
//! such as the model. They keep those sizes for the next request.
//!
//! A provider caches the start of a request. So along its length come first the cache reads, then the cache writes, and
//! last the uncached input, and a part is charged for what lies beside it. Only the parts' ends are rounded, so the
//! shares add up to the bill.
#![allow(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "counts are far below 2⁵³"
)]

use std::collections::BTreeMap;

use super::sums::Tokens;

/// The most that a tokenizer is taken to differ from our count, as a factor.
const MAX_BIAS: f64 = 2.0;
/// If a whole bill is further from our count than this factor, the log cannot be telling what the request held.
const MAX_MISMATCH: f64 = 3.0;

/// A message, the system prompt or the tools' schemas.
pub struct Part {
    pub seq: Option<u64>,
    /// The number of the row that pays for it.
    pub row: usize,
    pub counted: u64,
    /// In billed tokens, once a request has held it.
    size: Option<f64>,
}

impl Part {
    pub fn new(seq: Option<u64>, row: usize, counted: u64) -> Self {
        Self { seq, row, counted, size: None }
    }
}

fn is_within(factor: f64, ratio: f64) -> bool {
    (1.0 / factor..=factor).contains(&ratio)
}

/// The input of each row, by its number, or `None` if `parts` cannot be what was billed.
pub fn share_out(billed: &Tokens, parts: &mut [&mut Part]) -> Option<BTreeMap<usize, Tokens>> {
    let length = billed.all_input() as f64;
    if !is_within(MAX_MISMATCH, length / parts.iter().map(|part| part.counted as f64).sum::<f64>()) {
        return None;
    }
    let old_size: f64 = parts.iter().filter_map(|part| part.size).sum();
    let new_count: f64 = parts.iter().filter(|part| part.size.is_none()).map(|part| part.counted as f64).sum();
    let bias = Some((length - old_size) / new_count).filter(|&bias| is_within(MAX_BIAS, bias)).unwrap_or(1.0);
    let size_of = |part: &Part| part.size.unwrap_or(part.counted as f64 * bias);
    let whole = parts.iter().fold(0.0, |sum, part| sum + size_of(part));

    let mut shares = BTreeMap::<usize, Tokens>::new();
    let (mut so_far, mut start) = (0.0, 0);
    for part in parts.iter_mut().filter(|part| part.counted > 0) {
        so_far += size_of(part);
        part.size = Some(size_of(part) / whole * length);
        let end = (so_far / whole * length).round() as u64;
        shares.entry(part.row).or_default().add_input(billed, start..end);
        start = end;
    }
    Some(shares)
}
