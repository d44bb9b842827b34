//! Many files as one prompt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::file::Encoding;
use crate::job::{Context, Job};
use crate::workspace::{Pack, Scope, Skipped, Workspace, pack};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PackRequest {
    scope: Scope,
    paths: Vec<String>,
    encoding: Option<String>,
    budget: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct PackAnswer {
    #[serde(flatten)]
    pack: Pack,
    /// The skips that were named outright.
    missed: Vec<Skipped>,
}

impl Job for PackRequest {
    const NAME: &str = "pack";
    type Answer = PackAnswer;

    fn run(&self, Context { counter, control, .. }: Context) -> Result<PackAnswer> {
        let (workspace, encoding) = (Workspace::open(&self.scope)?, Encoding::if_named(self.encoding.as_deref())?);
        let pack = pack(&workspace, &self.paths, self.budget, encoding, counter, control)?;
        Ok(PackAnswer { missed: pack.skipped.iter().filter(|skip| skip.is_named).cloned().collect(), pack })
    }

    fn attachment(answer: PackAnswer) -> Option<String> {
        Some(answer.pack.text)
    }
}
