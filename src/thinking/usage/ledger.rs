//! Counts each billed request of one session once.
//!
//! A step's bill can be logged more than once: as it streams in, and again with the message. So the newest bill is held
//! back, and a later one for the same step replaces it, unless a retry came between. dsh's own totals do the same.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::sums::{Sums, Tokens};
use super::{Grouping, Query};
use crate::thinking::log::{About, Fold};
use crate::thinking::record::{Fact, Record};
use crate::thinking::{Bill, Event, Kind, Message};

/// What one session was billed.
#[derive(Default)]
pub struct Account {
    pub groups: BTreeMap<String, Sums>,
    /// The labels of the models that lacked a price.
    pub unpriced: BTreeSet<String>,
}

struct Request {
    turn_and_step: Option<(u64, u64)>,
    time_ms: f64,
    label: String,
    tokens: Tokens,
}

pub struct Ledger<'a> {
    query: &'a Query,
    /// The key of all the session's requests, when they are grouped by project or by session.
    session_key: String,
    created_at: f64,
    inherited: u64,
    /// The model in use. A failed attempt does not name its own.
    route: Option<String>,
    held: Option<Request>,
    account: Account,
}

impl<'a> Ledger<'a> {
    pub fn new(query: &'a Query) -> Self {
        let (session_key, account) = (String::new(), Account::default());
        Self { query, session_key, created_at: 0.0, inherited: 0, route: None, held: None, account }
    }

    pub fn close(mut self) -> Account {
        self.settle();
        self.account
    }

    /// Enters the request that was held back.
    fn settle(&mut self) {
        let Query { period_ms, by, zone, prices, .. } = self.query;
        let Some(Request { time_ms, label, tokens, .. }) = self.held.take() else { return };
        if !period_ms.contains(&time_ms) {
            return;
        }
        #[allow(clippy::cast_possible_truncation, reason = "times are whole milliseconds")]
        let time = Timestamp::from_millisecond(time_ms as i64).unwrap_or_default();
        let cost = prices.as_ref().and_then(|prices| prices.cost(&label, time, &tokens));
        if prices.is_some() && cost.is_none() {
            self.account.unpriced.insert(label.clone());
        }
        let key = match by {
            Grouping::Day => zone.to_datetime(time).date().to_string(),
            Grouping::Model => label,
            Grouping::Project | Grouping::Session => self.session_key.clone(),
        };
        self.account.groups.entry(key).or_default().add(&Sums::of_request(tokens, cost));
    }

    fn hold(&mut self, turn_and_step: Option<(u64, u64)>, time_ms: f64, message: Message) {
        if message.bill == Bill::default() {
            return;
        }
        if turn_and_step.is_none() || self.held.as_ref().is_some_and(|held| held.turn_and_step != turn_and_step) {
            self.settle();
        }
        let time_ms = if time_ms.is_finite() { time_ms } else { self.created_at };
        let tokens = Tokens::from(&message);
        let label = message.label.or_else(|| self.route.clone()).unwrap_or_default();
        self.held = Some(Request { turn_and_step, time_ms, label, tokens });
    }
}

impl Fold for Ledger<'_> {
    fn start(&mut self, about: &About, inherited: u64) {
        let key = if self.query.by == Grouping::Project { about.cwd.as_ref() } else { Some(&about.id) };
        (self.session_key, self.created_at) = (key.cloned().unwrap_or_default(), about.created_at);
        (self.inherited, self.held, self.account) = (inherited, None, Account::default());
    }

    fn take(&mut self, Record { seq, time_ms, fact }: Record) {
        match fact {
            // A fork goes on with the model that it inherited.
            Fact::Route(label) => self.route = label,
            _ if seq.is_some_and(|seq| seq < self.inherited) => {}
            Fact::Event(Event { turn, step, kind: Kind::Message(message), .. }) => {
                self.hold(Some(turn).zip(step), time_ms, message);
            }
            Fact::StreamedBill { turn, step, message } => self.hold(turn.zip(step), time_ms, message),
            Fact::OtherRequest(message) => self.hold(None, time_ms, message),
            Fact::Retry => self.settle(),
            Fact::Event(_) | Fact::Title(_) | Fact::ForkPoint => {}
        }
    }
}
