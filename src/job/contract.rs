//! What every job is: a request that runs in a context, and gives an answer.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;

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
pub trait Job: DeserializeOwned + JsonSchema {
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
pub struct Listed {
    pub name: &'static str,
    pub run: fn(&str, Context) -> Result<Reply>,
    pub request_schema: fn(&mut SchemaGenerator) -> Schema,
    pub answer_schema: fn(&mut SchemaGenerator) -> Schema,
}

pub const fn listed<J: Job>() -> Listed {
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
