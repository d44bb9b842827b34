//! Sums over billed requests.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::prices::Rates;
use crate::thinking::Message;

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tokens {
    pub input: u64,
    pub cache_read: u64,
    pub cache_write: u64,
    pub output: u64,
    thinking: u64,
    thinking_estimated: bool,
}

impl From<&Message> for Tokens {
    /// Only what was billed: where the bill cannot have covered the thinking, that is left out.
    fn from(Message { bill, spend, .. }: &Message) -> Self {
        let (output, thinking) =
            if spend.output_estimated { (bill.output, 0) } else { (spend.output, spend.thinking()) };
        let (input, cache_read, cache_write) = (bill.input, bill.cache_read, bill.cache_write);
        let thinking_estimated = thinking > spend.reported;
        Self { input, cache_read, cache_write, output, thinking, thinking_estimated }
    }
}

impl Tokens {
    /// The cache included.
    pub fn all_input(&self) -> u64 {
        self.cache_read + self.cache_write + self.input
    }

    /// Adds a stretch of a request's input, which starts with its cache reads and then has its cache writes.
    pub fn add_input(&mut self, request: &Self, stretch: Range<u64>) {
        let before = |end: u64| stretch.end.min(end).saturating_sub(stretch.start);
        let (read, cached) = (before(request.cache_read), before(request.cache_read + request.cache_write));
        self.cache_read += read;
        self.cache_write += cached - read;
        self.input += stretch.end - stretch.start - cached;
    }

    pub fn add_output(&mut self, other: &Self) {
        self.output += other.output;
        self.thinking += other.thinking;
        self.thinking_estimated |= other.thinking_estimated;
    }
}

#[derive(Clone, Default)]
pub struct Sums {
    requests: u64,
    /// Of tools, where bills are shared out.
    pub calls: u64,
    tokens: Tokens,
    /// Of the requests that have a price.
    cost: f64,
    has_unpriced: bool,
}

/// Sums as they are reported.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    requests: u64,
    #[serde(flatten)]
    tokens: Tokens,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    /// In place of `cost`, if some request has no price.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost_at_least: Option<f64>,
}

impl Sums {
    pub fn of_request(tokens: Tokens, rates: Option<&Rates>) -> Self {
        let cost = rates.map_or(0.0, |rates| rates.cost(&tokens));
        Self { requests: 1, calls: 0, tokens, cost, has_unpriced: rates.is_none() }
    }

    pub fn add(&mut self, other: &Self) {
        let (sum, more) = (&mut self.tokens, &other.tokens);
        sum.input += more.input;
        sum.cache_read += more.cache_read;
        sum.cache_write += more.cache_write;
        sum.add_output(more);
        self.requests += other.requests;
        self.calls += other.calls;
        self.cost += other.cost;
        self.has_unpriced |= other.has_unpriced;
    }

    pub fn tokens(&self) -> u64 {
        self.tokens.all_input() + self.tokens.output
    }

    pub fn figures(&self, has_prices: bool) -> Figures {
        // To nine places, which hides the noise of binary fractions.
        let cost = has_prices.then(|| (self.cost * 1e9).round() / 1e9);
        let (cost, cost_at_least) = if self.has_unpriced { (None, cost) } else { (cost, None) };
        Figures { requests: self.requests, tokens: self.tokens, cost, cost_at_least }
    }
}
