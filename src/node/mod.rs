//! The binding: the only code that knows of Node. It converts values, calls the core and converts back.
//!
//! `index.js` checks arguments before they get here, and `native/types.d.ts` describes these exports.
#![allow(clippy::needless_pass_by_value, clippy::trivially_copy_pass_by_ref, reason = "napi-rs fixes these signatures")]

mod error;
mod library;
mod records;
mod tasks;
mod text;
mod thinking;

use std::sync::Arc;

use napi::bindgen_prelude::Either;
use napi_derive::napi;

use crate::Counter;
use crate::count::Tokenizer;

/// JavaScript's handle on a tokenizer.
#[napi]
pub struct Loaded {
    tokenizer: Arc<Tokenizer>,
}

/// A loaded tokenizer, or whether the estimate is to be calibrated.
type CounterArgument<'a> = Either<bool, &'a Loaded>;

fn counter_of(argument: CounterArgument) -> Counter {
    match argument {
        Either::A(false) => Counter::Classic,
        Either::A(true) => Counter::Calibrated,
        Either::B(loaded) => Counter::Exact(Arc::clone(&loaded.tokenizer)),
    }
}
