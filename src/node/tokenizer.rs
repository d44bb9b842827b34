//! Loads a tokenizer for JavaScript.

use std::path::Path;
use std::sync::Arc;

use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;

use super::tasks::Work;
use crate::count::Tokenizer;

/// JavaScript's handle on a tokenizer.
#[napi]
pub struct Loaded {
    pub(super) tokenizer: Arc<Tokenizer>,
}

#[napi]
fn load_tokenizer(path: String) -> AsyncTask<Work<Loaded>> {
    Work::start(move || Ok(Loaded { tokenizer: Arc::new(Tokenizer::load(Path::new(&path))?) }))
}
