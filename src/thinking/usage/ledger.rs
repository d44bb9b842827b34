//! Counts each billed request of one session once.
//!
//! A step's bill can be logged more than once: as it streams in, and again with the message. So the newest bill is held
//! back, and a later one for the same step replaces it, unless a retry came between. dsh's own totals do the same.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::sums::{Sums, Tokens};
use super::{Grouping, Query};
use crate::session::event::{ATTEMPT, CHUNK, COMPACTION, MESSAGE, RETRY, ROUTE};
use crate::session::{About, Bill, Event, Fold, Record};
use crate::thinking::Message;

/// What the ledger keeps of an event.
pub enum Fact {
    /// A request's bill, with its turn and step if a later bill can replace it.
    Billed(Option<(u64, u64)>, Message),
    Retry,
    Route(Option<String>),
}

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
    type Fact = Fact;

    fn wants(&self, kind: &str) -> bool {
        matches!(kind, MESSAGE | CHUNK | ATTEMPT | COMPACTION | RETRY | ROUTE)
    }

    fn digest(&self, event: Event) -> Option<Fact> {
        let billed = |turn_and_step, reply| Fact::Billed(turn_and_step, Message::of_reply(reply, self.query.estimator));
        Some(match event {
            Event::Message { turn, step, reply } => billed(Some(turn).zip(step), reply),
            Event::StreamedBill { turn, step, reply } => billed(turn.zip(step), reply),
            Event::FailedAttempt(reply) | Event::Compaction(reply) => billed(None, reply),
            Event::Retry => Fact::Retry,
            Event::Route(label) => Fact::Route(label),
            Event::Mark { .. } => return None,
        })
    }

    fn start(&mut self, about: &About, inherited: u64) {
        let key = if self.query.by == Grouping::Project { about.cwd.as_ref() } else { Some(&about.id) };
        (self.session_key, self.created_at) = (key.cloned().unwrap_or_default(), about.created_at);
        (self.inherited, self.held, self.account) = (inherited, None, Account::default());
    }

    fn take(&mut self, Record { seq, time_ms, fact }: Record<Fact>) {
        match fact {
            // A fork goes on with the model that it inherited.
            Fact::Route(label) => self.route = label,
            _ if seq.is_some_and(|seq| seq < self.inherited) => {}
            Fact::Billed(turn_and_step, message) => self.hold(turn_and_step, time_ms, message),
            Fact::Retry => self.settle(),
        }
    }
}
