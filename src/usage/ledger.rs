//! Counts each billed request of one session once.
//!
//! A step's bill can be logged more than once: as it streams in, and again with the message. So the newest bill is held
//! back, and a later one for the same step replaces it, unless a retry came between. dsh's own totals do the same.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::change::Change;
use super::context::Context;
use super::sums::{Sums, Tokens};
use super::{Grouping, Query};
use crate::session::event::{ATTEMPT, CHUNK, COMPACTION, MESSAGE, RETRY, ROUTE};
use crate::session::input::{Run, is_input};
use crate::session::{About, Bill, Event, Fold, Record};
use crate::thinking::Message;

/// What a request was for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// The reply of this turn and step.
    Step(u64, u64),
    /// A summary of this run of messages.
    Summary(Run),
    Other,
}

/// What the ledger keeps of an event.
pub enum Fact {
    /// A request, and what its reply adds to the context.
    Billed(Purpose, Message, Option<Change>),
    Change(Change),
    Retry,
    Route(Option<String>),
}

/// What one session was billed.
#[derive(Default)]
pub struct Account {
    pub total: Sums,
    /// Empty by project or by session, where all of it is one group.
    pub groups: BTreeMap<String, Sums>,
    /// The labels of the models that lacked a price.
    pub unpriced: BTreeSet<String>,
}

struct Request {
    purpose: Purpose,
    time_ms: f64,
    label: String,
    tokens: Tokens,
}

pub struct Ledger<'a> {
    query: &'a Query,
    created_at: f64,
    inherited: u64,
    /// The model in use. A failed attempt does not name its own.
    route: Option<String>,
    held: Option<Request>,
    /// That of the request that is held, if bills are to be shared out.
    context: Option<Context>,
    /// The changes to the context since then, each with its `seq`.
    changes: Vec<(Option<u64>, Change)>,
    account: Account,
}

impl<'a> Ledger<'a> {
    pub fn new(query: &'a Query) -> Self {
        Self {
            query,
            created_at: 0.0,
            inherited: 0,
            route: None,
            held: None,
            context: query.by.shares_bills_out().then(|| Context::new(query.by)),
            changes: Vec::new(),
            account: Account::default(),
        }
    }

    pub fn close(mut self) -> Account {
        self.settle();
        self.account
    }

    /// Enters the request that was held back, if it is in the period.
    fn settle(&mut self) {
        let Query { period_ms, by, zone, prices, .. } = self.query;
        let Some(Request { purpose, time_ms, label, tokens }) = self.held.take() else { return };
        // A bill from before the period still tells the sizes of what it held.
        let summed_up = if let Purpose::Summary(run) = purpose { Some(run) } else { None };
        let shares = self.context.as_mut().and_then(|context| context.shares(&tokens, summed_up));
        if !period_ms.contains(&time_ms) {
            return;
        }
        #[allow(clippy::cast_possible_truncation, reason = "times are whole milliseconds")]
        let time = Timestamp::from_millisecond(time_ms as i64).unwrap_or_default();
        let rates = prices.as_ref().and_then(|prices| prices.rates(&label, time, &tokens));
        if prices.is_some() && rates.is_none() {
            self.account.unpriced.insert(label.clone());
        }
        let whole = Sums::of_request(tokens, rates.as_ref());
        self.account.total.add(&whole);

        let mut add = |key: &str, sums: &Sums| match self.account.groups.get_mut(key) {
            Some(group) => group.add(sums),
            None => drop(self.account.groups.insert(key.into(), sums.clone())),
        };
        match (by, &self.context) {
            (Grouping::Day, _) => add(&zone.to_datetime(time).date().to_string(), &whole),
            (Grouping::Month, _) => add(&zone.to_datetime(time).strftime("%Y-%m").to_string(), &whole),
            (Grouping::Model, _) => add(&label, &whole),
            (_, None) => {}
            (_, Some(context)) => {
                let Some(shares) = shares else { return add("", &whole) };
                for (row, share) in shares {
                    let mut sums = Sums::of_request(share.tokens, rates.as_ref());
                    sums.calls = share.calls;
                    add(context.key(row), &sums);
                }
            }
        }
    }

    /// Brings the context up to date.
    fn apply_changes(&mut self) {
        let Some(context) = &mut self.context else { return };
        for (seq, change) in self.changes.drain(..) {
            context.apply(seq, change);
            if seq.is_some_and(|seq| seq < self.inherited) {
                context.forget_calls();
            }
        }
    }

    fn hold(&mut self, purpose: Purpose, time_ms: f64, message: Message) {
        if message.bill == Bill::default() {
            return;
        }
        let replaces_held = match (purpose, self.held.as_ref().map(|held| held.purpose)) {
            (Purpose::Step(turn, step), Some(Purpose::Step(held_turn, held_step))) => {
                (turn, step) == (held_turn, held_step)
            }
            _ => false,
        };
        if !replaces_held {
            self.settle();
        }
        self.apply_changes();
        let time_ms = if time_ms.is_finite() { time_ms } else { self.created_at };
        let tokens = Tokens::from(&message);
        let label = message.label.or_else(|| self.route.clone()).unwrap_or_default();
        self.held = Some(Request { purpose, time_ms, label, tokens });
    }
}

impl Fold for Ledger<'_> {
    type Fact = Fact;

    fn wants(&self, kind: &str) -> bool {
        matches!(kind, MESSAGE | CHUNK | ATTEMPT | COMPACTION | RETRY | ROUTE)
            || (self.context.is_some() && is_input(kind))
    }

    fn digest(&self, event: Event) -> Option<Fact> {
        let step_of = |turn: Option<u64>, step| turn.zip(step).map(|(turn, step)| Purpose::Step(turn, step));
        let (purpose, change, reply) = match event {
            Event::Message { turn, step, reply } => {
                (step_of(Some(turn), step), self.context.as_ref().map(|_| Change::of_reply(&reply.blocks)), reply)
            }
            Event::StreamedBill { turn, step, reply } => (step_of(turn, step), None, reply),
            Event::FailedAttempt(reply) => (None, None, reply),
            Event::Compaction { summed_up, reply } => (summed_up.map(Purpose::Summary), None, reply),
            Event::Input(input) => return Some(Fact::Change(input.into())),
            Event::Retry => return Some(Fact::Retry),
            Event::Route(label) => return Some(Fact::Route(label)),
            Event::Mark { .. } => return None,
        };
        Some(Fact::Billed(purpose.unwrap_or(Purpose::Other), Message::of_reply(reply, self.query.estimator), change))
    }

    fn start(&mut self, about: &About, inherited: u64) {
        // A fork keeps the context and the model that it inherited, and none of the bills.
        (self.created_at, self.inherited) = (about.created_at, inherited);
        (self.held, self.account) = (None, Account::default());
        self.context.iter_mut().for_each(|context| context.start_in(about.cwd.as_deref().unwrap_or_default()));
    }

    fn take(&mut self, Record { seq, time_ms, fact }: Record<Fact>) {
        match fact {
            Fact::Billed(purpose, message, change) => {
                if seq.is_none_or(|seq| seq >= self.inherited) {
                    self.hold(purpose, time_ms, message);
                }
                self.changes.extend(change.map(|change| (seq, change)));
            }
            Fact::Change(change) => self.changes.push((seq, change)),
            Fact::Retry => self.settle(),
            Fact::Route(label) => self.route = label,
        }
    }
}
