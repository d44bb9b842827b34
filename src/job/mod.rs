//! The jobs that run off the event loop: one call reads, finds, counts or splits, and answers with only what will be
//! shown.
//!
//! A job's request and answer are declared once, as Rust types. `npm run generate` turns them into the typings and the
//! tools' output schemas in `native/generated/`.

mod contract;
mod documents;
mod files;
mod sessions;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::{Error, Result};
pub use contract::{Context, Reply};
use contract::{Job, Listed, listed};

/// Each group has its own generated files.
const GROUPS: [(&str, &[Listed]); 3] =
    [("documents", documents::JOBS), ("files", files::JOBS), ("sessions", sessions::JOBS)];

/// Does the job called `name`. The request is JSON.
pub fn run(name: &str, request: &str, context: Context) -> Result<Reply> {
    context.control.check()?;
    let job = GROUPS.iter().flat_map(|(_, jobs)| *jobs).find(|job| job.name == name);
    (job.ok_or_else(|| Error::internal(format_args!("no job is called {name}")))?.run)(request, context)
}

/// The JSON Schemas of every request and answer, by group, with the types that they refer to.
pub fn declarations() -> Value {
    let declare = |jobs: &[Listed]| {
        let mut requests = SchemaSettings::draft07().for_deserialize().into_generator();
        let mut answers = SchemaSettings::draft07().for_serialize().into_generator();
        let schemas = |job: &Listed| json!({ "request": (job.request_schema)(&mut requests), "answer": (job.answer_schema)(&mut answers) });
        let names = jobs.iter().map(|job| job.name);
        let jobs: Value = names.zip(jobs.iter().map(schemas)).collect();
        let mut definitions = requests.take_definitions(true);
        definitions.extend(answers.take_definitions(true));
        json!({ "jobs": jobs, "definitions": definitions })
    };
    GROUPS.iter().map(|&(group, jobs)| (group, declare(jobs))).collect()
}
