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

impl Prices {
    /// What a request to the model `label` cost at `time`, if there is a price for every kind of token in it.
    pub(super) fn cost(&self, label: &str, time: Timestamp, tokens: &Tokens) -> Option<f64> {
        let when = self.time_zone.to_datetime(time);
        let tariffs = self.models.get(label).or_else(|| self.models.get(label.split_once('/')?.1))?;
        let tariff =
            tariffs.iter().filter(|tariff| tariff.from <= Some(when.date())).max_by_key(|tariff| tariff.from)?;
        #[allow(clippy::cast_precision_loss, reason = "counts are below 2³³")]
        let part =
            |count: u64, price: Option<Amount>| if count == 0 { Some(0.0) } else { Some(count as f64 * price?.0) };
        let cost = part(tokens.input, Some(tariff.input))?
            + part(tokens.cache_read, tariff.cache_read)?
            + part(tokens.cache_write, tariff.cache_write)?
            + part(tokens.output, Some(tariff.output))?;
        let factor = tariff.peak.as_ref().filter(|peak| peak.covers(when)).map_or(1.0, |peak| peak.factor.0);
        Some(cost * factor / PER_TOKENS)
    }
}
