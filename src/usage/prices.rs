//! The user's list of prices, which `docs/usage.md` describes, and what a request costs by it.

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use serde::Deserialize;

use super::sums::Tokens;

/// A price is for this many tokens.
const PER_TOKENS: f64 = 1e6;

/// A number that is not negative.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Amount(f64);

impl TryFrom<f64> for Amount {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if (0.0..1e15).contains(&number) { Ok(Self(number)) } else { Err(format!("{number} is out of range")) }
    }
}

/// Part of a day, such as `09:00-12:00`. It runs over midnight if its end is not after its start.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Hours(Time, Time);

impl TryFrom<String> for Hours {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let time = |text: &str| Time::strptime("%H:%M", text.trim().replace("24:00", "00:00")).ok();
        let hours = text.split_once('-').and_then(|(start, end)| Some(Self(time(start)?, time(end)?)));
        hours.ok_or_else(|| format!("invalid hours {text:?}, expected such as \"09:00-12:00\""))
    }
}

impl Hours {
    fn contain(&self, time: Time) -> bool {
        let &Self(start, end) = self;
        if start < end { start <= time && time < end } else { start <= time || time < end }
    }
}

/// Numbered as ISO 8601 does, less one.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Weekday {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

/// When every price is multiplied by `factor`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Peak {
    hours: Vec<Hours>,
    /// With none, every day.
    days: Option<Vec<Weekday>>,
    factor: Amount,
}

impl Peak {
    fn covers(&self, when: DateTime) -> bool {
        let is_today = |&day: &Weekday| day as i8 == when.weekday().to_monday_zero_offset();
        self.days.as_ref().is_none_or(|days| days.iter().any(is_today))
            && self.hours.iter().any(|hours| hours.contain(when.time()))
    }
}

/// A model's prices from some day on.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Tariff {
    from: Option<Date>,
    input: Amount,
    cache_read: Option<Amount>,
    cache_write: Option<Amount>,
    output: Amount,
    peak: Option<Peak>,
}

/// Every model's tariffs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Prices {
    pub(super) currency: Option<String>,
    /// Of the dates and hours.
    #[serde(default = "TimeZone::system", with = "jiff::fmt::serde::tz::required")]
    time_zone: TimeZone,
    /// By `provider/model`, or by the model alone.
    models: HashMap<String, Vec<Tariff>>,
}

/// The prices that hold for one request, before its `factor`.
pub struct Rates {
    input: f64,
    cache_read: f64,
    cache_write: f64,
    output: f64,
    factor: f64,
}

impl Rates {
    /// What the request cost, or a share of it.
    #[allow(clippy::cast_precision_loss, reason = "counts are below 2³³")]
    pub fn cost(&self, tokens: &Tokens) -> f64 {
        let cost = tokens.input as f64 * self.input
            + tokens.cache_read as f64 * self.cache_read
            + tokens.cache_write as f64 * self.cache_write
            + tokens.output as f64 * self.output;
        cost * self.factor / PER_TOKENS
    }
}

impl Prices {
    /// The rates of a request to the model `label` at `time`, if there is a price for every kind of token in it.
    pub(super) fn rates(&self, label: &str, time: Timestamp, tokens: &Tokens) -> Option<Rates> {
        let when = self.time_zone.to_datetime(time);
        let tariffs = self.models.get(label).or_else(|| self.models.get(label.split_once('/')?.1))?;
        let tariff =
            tariffs.iter().filter(|tariff| tariff.from <= Some(when.date())).max_by_key(|tariff| tariff.from)?;
        let if_needed = |count: u64, price: Option<Amount>| if count == 0 { Some(0.0) } else { Some(price?.0) };
        Some(Rates {
            input: tariff.input.0,
            cache_read: if_needed(tokens.cache_read, tariff.cache_read)?,
            cache_write: if_needed(tokens.cache_write, tariff.cache_write)?,
            output: tariff.output.0,
            factor: tariff.peak.as_ref().filter(|peak| peak.covers(when)).map_or(1.0, |peak| peak.factor.0),
        })
    }
}
