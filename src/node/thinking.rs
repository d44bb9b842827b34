//! The live fold. Its state is `{ head, rows }`: the head as JSON text, which crosses in one call, and the rows of
//! closed turns, which pass through by reference.

use std::ffi::CStr;

use napi::bindgen_prelude::{FnArgs, FromNapiValue, Function, JsObjectValue, Object, Unknown};
use napi::{Env, JsValue, ValueType, sys};
use napi_derive::napi;
use serde::Deserialize;

use super::error::export;
use super::text::Text;
use crate::thinking::{Event, Head, PUBLISHED_ROWS, Row, STORED_ROWS, Value, View, price_utf16};
use crate::{Error, Result};

/// `value` as a `T`, if its JavaScript type is `kind`.
fn typed<T: FromNapiValue>(value: &Unknown, kind: ValueType) -> Option<T> {
    (value.get_type().ok()? == kind).then(|| T::from_unknown(*value).ok())?
}

impl Value for Unknown<'_> {
    fn get(&self, key: &CStr) -> Option<Self> {
        let value: Self = typed::<Object>(self, ValueType::Object)?.get_c_named_property_unchecked(key).ok()?;
        (!matches!(value.get_type().ok()?, ValueType::Null | ValueType::Undefined)).then_some(value)
    }

    fn is_object(&self) -> bool {
        self.get_type().is_ok_and(|kind| kind == ValueType::Object)
    }

    fn items(&self) -> Option<impl Iterator<Item = Option<Self>>> {
        let array: Object = typed(self, ValueType::Object)?;
        Some((0..array.get_array_length().ok()?).map(move |index| array.get_element(index).ok()))
    }

    fn number(&self) -> Option<f64> {
        typed(self, ValueType::Number)
    }

    fn string(&self) -> Option<String> {
        Text::new(typed(self, ValueType::String)?).ok()?.to_utf8().ok()
    }

    fn price(&self) -> Option<u64> {
        let mut price = 0;
        Text::new(typed(self, ValueType::String)?).ok()?.blocks(|units| price += price_utf16(units)).ok()?;
        Some(price)
    }
}

/// Whether a getter has thrown. The exception is dropped.
fn getter_threw(env: &Env) -> bool {
    let (mut pending, mut exception) = (false, std::ptr::null_mut());
    // SAFETY: `env` is live for this call, and both pointers are to locals. napi-rs has no call for this.
    unsafe {
        sys::napi_is_exception_pending(env.raw(), &raw mut pending);
        pending && sys::napi_get_and_clear_last_exception(env.raw(), &raw mut exception) == sys::Status::napi_ok
    }
}

fn parts<'env>(env: &Env, state: &Unknown<'env>) -> Result<(Head, Object<'env>)> {
    let read = || {
        let rows =
            typed::<Object>(&state.get(c"rows")?, ValueType::Object).filter(|rows| rows.is_array().unwrap_or(false))?;
        Some((Head::restore(&state.text(c"head")?)?, rows))
    };
    read().ok_or_else(|| {
        getter_threw(env);
        Error::Argument { argument: "state" }
    })
}

fn state_of<'env>(env: &'env Env, head: &Head, rows: Object) -> Result<Unknown<'env>> {
    let mut state = Object::new(env)?;
    let head = serde_json::to_string(head).map_err(Error::internal)?;
    state.set_c_named_property(c"head", head)?;
    state.set_c_named_property(c"rows", rows)?;
    Ok(state.to_unknown())
}

/// A new array of at most `max_rows`: the end of `rows`, then `newest`.
fn extended<'env>(env: &'env Env, rows: Object<'env>, newest: &Row, max_rows: usize) -> Result<Object<'env>> {
    let slice: Function<FnArgs<(i32,)>, Object> = rows.get_c_named_property(c"slice")?;
    let mut copy = slice.apply(rows, (1 - i32::try_from(max_rows).unwrap_or(i32::MAX),).into())?;
    copy.set_element(copy.get_array_length()?, env.to_js_value(newest)?)?;
    Ok(copy)
}

#[napi]
fn init_thinking(env: &Env, inherited: u32) -> napi::Result<Unknown<'_>> {
    export(env, || state_of(env, &Head::new(inherited.into()), env.create_array(0)?.coerce_to_object()?))
}

#[napi]
fn apply_thinking<'env>(env: &'env Env, state: Unknown<'env>, event: Unknown<'env>) -> napi::Result<Unknown<'env>> {
    export(env, || {
        let (mut head, rows) = parts(env, &state)?;
        let (event, mut closed) = (Event::read(&event), None);
        if getter_threw(env) || !event.is_some_and(|event| head.step(event, |row| closed = Some(row))) {
            return Ok(state);
        }
        state_of(env, &head, closed.map_or(Ok(rows), |row| extended(env, rows, &row, STORED_ROWS - 1))?)
    })
}

#[napi]
fn view_thinking<'env>(env: &'env Env, state: Unknown<'env>) -> napi::Result<Object<'env>> {
    export(env, || {
        let (head, rows) = parts(env, &state)?;
        let mut view = head.view(Vec::new());
        let newest = view.turns.pop();
        let mut object = env.to_js_value(&view)?.coerce_to_object()?;
        if let Some(newest) = newest {
            object.set_c_named_property(c"turns", extended(env, rows, &newest, PUBLISHED_ROWS)?)?;
        }
        Ok(object)
    })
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
