//! The jobs that run off the event loop: one call reads, finds, counts or splits, and answers with only what will be
//! shown.
//!
//! A job's request and answer are declared once, as Rust types. `npm run generate` turns them into the typings and the
//! tools' output schemas in `native/generated/`.

mod choice;
mod count;
mod document;
mod files;
mod page;
mod section;
mod sections;
mod sessions;
mod split;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{Control, Counter, Error, Result};

/// What every job is given beside its request.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Text that stands in for a file. It does not travel in the request, where it would be escaped as JSON.
    pub inline: Option<&'a str>,
    /// How to count.
    pub counter: &'a Counter,
    /// How the job is stopped.
    pub control: &'a Control,
}

/// A request, which must deny unknown fields.
trait Job: DeserializeOwned + JsonSchema {
    /// What JavaScript calls it.
    const NAME: &str;
    type Answer: Serialize + JsonSchema;

    fn run(&self, context: Context) -> Result<Self::Answer>;

    /// A text of the answer that is too large to be escaped as JSON and parsed again, and so travels beside it.
    fn attachment(_answer: Self::Answer) -> Option<String> {
        None
    }
}

/// What a job gives.
pub struct Reply {
    /// The answer.
    pub json: String,
    /// A large text that is not in it.
    pub attachment: Option<String>,
}

/// A job with its types erased, so that all can stand in one list.
struct Listed {
    name: &'static str,
    run: fn(&str, Context) -> Result<Reply>,
    request_schema: fn(&mut SchemaGenerator) -> Schema,
    answer_schema: fn(&mut SchemaGenerator) -> Schema,
}

const fn listed<J: Job>() -> Listed {
    Listed {
        name: J::NAME,
        run: |request, context| {
            let answer = serde_json::from_str::<J>(request).map_err(Error::internal)?.run(context)?;
            Ok(Reply {
                json: serde_json::to_string(&answer).map_err(Error::internal)?,
                attachment: J::attachment(answer),
            })
        },
        request_schema: SchemaGenerator::subschema_for::<J>,
        answer_schema: SchemaGenerator::subschema_for::<J::Answer>,
    }
}

/// Each group has its own generated files.
const GROUPS: [(&str, &[Listed]); 3] =
    [("documents", document::JOBS), ("files", files::JOBS), ("sessions", sessions::JOBS)];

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
