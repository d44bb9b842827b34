//! Turns the core's errors, and panics, into JavaScript errors.

use std::panic::{AssertUnwindSafe, catch_unwind};

use napi::bindgen_prelude::{FnArgs, Function, JsObjectValue, Unknown};
use napi::{Env, JsValue};

use crate::{Error, Result};

impl From<napi::Error> for Error {
    fn from(error: napi::Error) -> Self {
        Self::Internal { detail: error.reason.clone() }
    }
}

/// Runs `work`, with a panic as [`Error::Internal`].
pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::Internal { detail: message.unwrap_or("panic").into() })
    })
}

fn construct<'env>(env: &'env Env, error: &Error) -> napi::Result<Unknown<'env>> {
    let class = match error {
        Error::Argument { argument: "state", .. } => "TypeError",
        Error::Argument { .. } | Error::Limit { .. } | Error::NoSuchPart { .. } => "RangeError",
        _ => "Error",
    };
    let global = env.get_global()?;
    let instance = global.get_named_property::<Function<String>>(class)?.new_instance(error.to_string())?;
    let object = global.get_named_property::<Unknown>("Object")?.coerce_to_object()?;
    let assign: Function<FnArgs<(Unknown, Unknown)>> = object.get_named_property("assign")?;
    assign.call((instance, env.to_js_value(error)?).into())
}

/// An error of the fitting class, with the `code` and the details as properties.
#[cold]
pub fn to_js(env: &Env, error: &Error) -> napi::Error {
    construct(env, error).map_or_else(|failure| failure, napi::Error::from)
}

/// Runs the body of an export.
#[inline]
pub fn export<T>(env: &Env, body: impl FnOnce() -> Result<T>) -> napi::Result<T> {
    contain(body).map_err(|error| to_js(env, &error))
}
