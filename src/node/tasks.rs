//! The exports that work off the event loop.

use std::sync::Arc;

use napi::bindgen_prelude::{AsyncTask, Buffer, External, ToNapiValue, TypeName};
use napi::{Env, JsString, Task};
use napi_derive::napi;

use super::error::{contain, export, to_js};
use super::text::Text;
use super::{CounterArgument, counter_of};
use crate::job::{self, Context};
use crate::{Control, Limit, Result};

/// Work for a thread of libuv's pool.
pub struct Work<T>(Box<dyn FnMut() -> Result<T> + Send>);

impl<T: Send + ToNapiValue + TypeName + 'static> Task for Work<T> {
    type Output = Result<T>;
    type JsValue = T;

    fn compute(&mut self) -> napi::Result<Self::Output> {
        Ok(contain(&mut self.0))
    }

    fn resolve(&mut self, env: Env, output: Self::Output) -> napi::Result<T> {
        output.map_err(|error| to_js(&env, &error))
    }
}

impl<T: Send + ToNapiValue + TypeName + 'static> Work<T> {
    pub fn start(work: impl FnMut() -> Result<T> + Send + 'static) -> AsyncTask<Self> {
        AsyncTask::new(Self(Box::new(work)))
    }
}

#[napi]
fn new_control() -> External<Arc<Control>> {
    External::new(Arc::default())
}

#[napi]
fn abort(control: &External<Arc<Control>>) {
    control.abort();
}

#[napi]
fn files_read(control: &External<Arc<Control>>) -> u32 {
    control.files_read()
}

#[napi(object, object_from_js = false)]
pub struct Reply {
    pub json: String,
    /// UTF-8.
    pub attachment: Option<Buffer>,
}

/// Takes the request as JSON.
#[napi]
fn run_job(
    env: &Env,
    name: String,
    request: String,
    inline: Option<JsString>,
    counter: CounterArgument,
    control: &External<Arc<Control>>,
) -> napi::Result<AsyncTask<Work<Reply>>> {
    export(env, || {
        let copy = |string| {
            // Text that must be too long is refused before the event loop spends time on a copy.
            let limit = Limit::InlineChars;
            let text = Text::new(string).map_err(|_| limit.exceeded())?;
            limit.check(text.length_units / 2)?;
            text.to_utf8()
        };
        let (inline, counter, control) = (inline.map(copy).transpose()?, counter_of(counter), Arc::clone(control));
        Ok(Work::start(move || {
            let reply =
                job::run(&name, &request, Context { inline: inline.as_deref(), counter: &counter, control: &control })?;
            Ok(Reply { json: reply.json, attachment: reply.attachment.map(|text| text.into_bytes().into()) })
        }))
    })
}

/// The JSON Schemas from which `npm run generate` writes the typings.
#[napi(catch_unwind)]
fn job_declarations() -> serde_json::Value {
    job::declarations()
}
