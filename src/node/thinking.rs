//! The live fold. Its state is `{ head, rows }`, of which only the head, a short text, crosses for a step.
//!
//! Reading a property through N-API costs a hundred times what it does in JavaScript. So `native/thinking.js` takes
//! each event apart and passes its fields, with NaN for a number that is none and `''` for a missing text.

use napi::bindgen_prelude::{Either3, JsObjectValue, Object};
use napi::{Env, JsString};
use napi_derive::napi;
use serde::Deserialize;

use super::error::export;
use super::text::Text as JsText;
use crate::count::{CalibratedEstimate, Estimate};
use crate::session::{Bill, Call, count, label};
use crate::thinking::{Content, Estimator, Event, Head, Kind, Message, Row, Text, View, price_utf16};
use crate::{Error, Result};

#[napi]
pub const STORED_ROWS: u32 = crate::thinking::STORED_ROWS;
#[napi]
pub const PUBLISHED_ROWS: u32 = crate::thinking::PUBLISHED_ROWS;
#[napi]
pub const MAX_BLOCKS: u32 = crate::session::MAX_BLOCKS;

/// Gives `visit` the units of `string`. One that is over the limit has none.
fn visit_blocks(string: JsString, visit: impl FnMut(&mut [u16])) {
    JsText::new(string).and_then(|text| text.blocks(visit)).ok();
}

impl Text for JsString<'_> {
    fn calibrated(&self) -> u64 {
        let mut estimate = CalibratedEstimate::default();
        visit_blocks(*self, |units| estimate.add(units));
        estimate.tokens() as u64
    }

    fn classic(&self) -> u64 {
        let mut price = 0;
        visit_blocks(*self, |units| price += price_utf16(units));
        price
    }
}

struct LiveContent<'env> {
    has_reasoning: bool,
    reasoning: JsString<'env>,
    reply: JsString<'env>,
    /// Each call's name and then its arguments.
    calls: Option<Object<'env>>,
}

impl Content for LiveContent<'_> {
    fn has_reasoning(&self) -> bool {
        self.has_reasoning
    }

    fn reasoning(&self) -> impl Text {
        self.reasoning
    }

    fn reply(&self) -> impl Text {
        self.reply
    }

    fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        self.calls.iter().flat_map(|calls| {
            let text = |index| JsText::new(calls.get_element(index).ok()?).ok()?.to_utf8().ok();
            (0..calls.get_array_length().unwrap_or(0)).step_by(2).map(move |index| Call {
                name: text(index).unwrap_or_default().into(),
                arguments: text(index + 1).unwrap_or_default().into(),
            })
        })
    }
}

fn restore(head: &str) -> Result<Head> {
    Head::restore(head).ok_or(Error::Argument { argument: "state" })
}

/// The new head; or that and, as JSON, the row that the event closed; or nothing, if nothing changed.
type Stepped = Either3<String, Vec<String>, ()>;

fn step(mut head: Head, [seq, turn, step]: [f64; 3], kind: Option<Kind>) -> Result<Stepped> {
    let event = count(turn).zip(kind).map(|(turn, kind)| Event { seq: count(seq), turn, step: count(step), kind });
    let mut closed = None;
    if !event.is_some_and(|event| head.step(event, |row| closed = Some(row))) {
        return Ok(Either3::C(()));
    }
    Ok(match closed {
        None => Either3::A(head.store()?),
        Some(row) => Either3::B(vec![head.store()?, serde_json::to_string(&row).map_err(Error::internal)?]),
    })
}

#[napi]
fn init_head(env: &Env, inherited: u32, is_classic: bool) -> napi::Result<String> {
    let estimator = if is_classic { Estimator::Classic } else { Estimator::Calibrated };
    export(env, || Head::new(inherited.into(), estimator).store())
}

#[napi]
fn fold_mark(env: &Env, head: String, seq: f64, turn: f64, step_number: f64, name: String) -> napi::Result<Stepped> {
    export(env, || step(restore(&head)?, [seq, turn, step_number], Kind::of_mark(&name)))
}

#[napi]
#[allow(clippy::too_many_arguments, reason = "arguments cross far faster than the properties of an object")]
fn fold_message<'env>(
    env: &Env,
    head: String,
    seq: f64,
    turn: f64,
    step_number: f64,
    provider: String,
    model: String,
    input_tokens: f64,
    cache_read_tokens: f64,
    cache_write_tokens: f64,
    output_tokens: f64,
    reasoning_tokens: f64,
    has_reasoning: bool,
    reasoning: JsString<'env>,
    reply: JsString<'env>,
    calls: Option<Object<'env>>,
) -> napi::Result<Stepped> {
    export(env, || {
        let head = restore(&head)?;
        let bill = Bill::new([input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, reasoning_tokens]);
        let content = LiveContent { has_reasoning, reasoning, reply, calls };
        let message = Message::new(label(&provider, &model), bill, &content, head.estimator());
        step(head, [seq, turn, step_number], Some(Kind::Message(message)))
    })
}

/// As JSON, the view whose only row is the open turn's.
#[napi]
fn view_head(env: &Env, head: String) -> napi::Result<String> {
    export(env, || serde_json::to_string(&restore(&head)?.view(Vec::new())).map_err(Error::internal))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    head: String,
    rows: Vec<Row>,
}

#[napi(catch_unwind)]
fn is_thinking_state(json: String) -> bool {
    serde_json::from_str(&json)
        .is_ok_and(|Stored { head, rows }| Head::restore(&head).is_some_and(|head| head.agrees_with(rows)))
}

#[napi(catch_unwind)]
fn is_thinking_view(json: String) -> bool {
    serde_json::from_str::<View>(&json).is_ok_and(|view| view.is_consistent())
}
