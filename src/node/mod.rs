//! The binding: the only code that knows of Node. It converts values, calls the core and converts back.
//!
//! `index.js` checks arguments before they get here, and `native/types.d.ts` describes these exports.
#![allow(clippy::needless_pass_by_value, clippy::trivially_copy_pass_by_ref, reason = "napi-rs fixes these signatures")]

mod error;
mod library;
#[cfg(feature = "probes")]
mod probes;
mod records;
mod tasks;
mod text;
mod thinking;
mod tokenizer;

use std::sync::Arc;

use napi::bindgen_prelude::Either;

use crate::Counter;
use tokenizer::Loaded;

/// A loaded tokenizer, or one of the two estimators.
type CounterArgument<'a> = Either<Estimator, &'a Loaded>;

/// JavaScript reads the numbers from this export.
#[napi_derive::napi]
pub enum Estimator {
    Classic,
    Calibrated,
}

fn counter_of(argument: CounterArgument) -> Counter {
    match argument {
        Either::A(Estimator::Classic) => Counter::Classic,
        Either::A(Estimator::Calibrated) => Counter::Calibrated,
        Either::B(loaded) => Counter::Exact(Arc::clone(&loaded.tokenizer)),
    }
}
