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
fn load_tokenizer(path: String, special_tokens: bool, name: Option<String>) -> AsyncTask<Work<Loaded>> {
    Work::start(move || {
        let plain = Tokenizer::load(Path::new(&path), name.as_deref())?;
        Ok(Loaded { tokenizer: Arc::new(if special_tokens { plain.with_special_tokens()? } else { plain }) })
    })
}
