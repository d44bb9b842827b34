//! Sums over billed requests.

use schemars::JsonSchema;
use serde::Serialize;

use crate::thinking::Message;

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tokens {
    requests: u64,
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
        Self { requests: 1, input, cache_read, cache_write, output, thinking, thinking_estimated }
    }
}

#[derive(Default)]
pub struct Sums {
    tokens: Tokens,
    /// Of the requests that have a price.
    cost: f64,
    has_unpriced: bool,
}

/// Sums as they are reported.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    #[serde(flatten)]
    tokens: Tokens,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    /// In place of `cost`, if some request has no price.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost_at_least: Option<f64>,
}

impl Sums {
    pub fn of_request(tokens: Tokens, cost: Option<f64>) -> Self {
        Self { tokens, cost: cost.unwrap_or(0.0), has_unpriced: cost.is_none() }
    }

    pub fn add(&mut self, other: &Self) {
        let (sum, more) = (&mut self.tokens, &other.tokens);
        sum.requests += more.requests;
        sum.input += more.input;
        sum.cache_read += more.cache_read;
        sum.cache_write += more.cache_write;
        sum.output += more.output;
        sum.thinking += more.thinking;
        sum.thinking_estimated |= more.thinking_estimated;
        self.cost += other.cost;
        self.has_unpriced |= other.has_unpriced;
    }

    pub fn tokens(&self) -> u64 {
        self.tokens.input + self.tokens.cache_read + self.tokens.cache_write + self.tokens.output
    }

    pub fn figures(&self, has_prices: bool) -> Figures {
        // To nine places, which hides the noise of binary fractions.
        let cost = has_prices.then(|| (self.cost * 1e9).round() / 1e9);
        let (cost, cost_at_least) = if self.has_unpriced { (None, cost) } else { (cost, None) };
        Figures { tokens: self.tokens, cost, cost_at_least }
    }
}
