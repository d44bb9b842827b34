//! Turns the core's errors, and panics, into JavaScript errors.

use std::panic::{AssertUnwindSafe, catch_unwind};

use napi::Env;
use napi::bindgen_prelude::{FunctionRef, Unknown};
use napi_derive::napi;

use crate::{Error, Result};

impl From<napi::Error> for Error {
    fn from(error: napi::Error) -> Self {
        Self::internal(&error.reason)
    }
}

/// Runs `work`, with a panic as [`Error::Internal`].
pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::internal(message.unwrap_or("panic")))
    })
}

/// Makes a JavaScript error, with its message, from the code and the details of one of ours.
type ErrorMaker = FunctionRef<serde_json::Value, Unknown<'static>>;

/// Must be called before any other export. Each thread that loads the addon has its own maker.
#[napi]
fn set_error_maker(env: &Env, maker: ErrorMaker) -> napi::Result<()> {
    env.set_instance_data(maker, (), |_| {})
}

fn construct(env: &Env, error: &Error) -> napi::Result<Unknown<'static>> {
    let maker = env.get_instance_data::<ErrorMaker>()?.ok_or_else(|| napi::Error::from_reason(format!("{error:?}")))?;
    maker.borrow_back(env)?.call(serde_json::to_value(error)?)
}

/// The error that JavaScript gets.
#[cold]
pub fn to_js(env: &Env, error: &Error) -> napi::Error {
    construct(env, error).map_or_else(|failure| failure, napi::Error::from)
}

/// Runs the body of an export.
#[inline]
pub fn export<T>(env: &Env, body: impl FnOnce() -> Result<T>) -> napi::Result<T> {
    contain(body).map_err(|error| to_js(env, &error))
}
