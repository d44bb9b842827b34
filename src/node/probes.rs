//! Exports that only the tests and the benchmark call. A released binary is built without them.

use napi::bindgen_prelude::AsyncTask;
use napi::{Env, JsString};
use napi_derive::napi;

use super::error::export;
use super::tasks::Work;
use super::text::Text;
use crate::Error;

/// The instruction set that the kernels run on.
#[napi(catch_unwind)]
fn simd_level() -> String {
    crate::count::level_name()
}

/// Panics as a bug would, on the calling thread or else in work off it.
#[napi]
fn provoke_panic(env: &Env, off_thread: bool) -> napi::Result<AsyncTask<Work<()>>> {
    export(env, || {
        assert!(off_thread, "provoked");
        Ok(Work::start(|| panic!("provoked")))
    })
}

/// Parses Python or else JavaScript and drops the tree, which is the least that an outline can cost.
#[napi]
fn bare_parse(env: &Env, text: JsString, is_python: bool) -> napi::Result<bool> {
    export(env, || {
        let mut parser = tree_sitter::Parser::new();
        let language = if is_python { tree_sitter_python::LANGUAGE } else { tree_sitter_javascript::LANGUAGE };
        parser.set_language(&language.into()).map_err(Error::internal)?;
        Text::new(text)?.with_utf8(|text| Ok(parser.parse(text, None).is_some()))
    })
}
