//! Many files as one prompt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::job::contract::{Context, Job};
use crate::load::Encoding;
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
#[serde(rename_all = "camelCase")]
pub struct PackAnswer {
    #[serde(flatten)]
    pack: Pack,
    /// The skips that were named outright.
    named_skips: Vec<Skipped>,
}

impl Job for PackRequest {
    const NAME: &str = "pack";
    type Answer = PackAnswer;

    fn run(&self, Context { counter, control, .. }: Context) -> Result<PackAnswer> {
        let (workspace, encoding) = (Workspace::open(&self.scope)?, Encoding::if_named(self.encoding.as_deref())?);
        let pack = pack(&workspace, &self.paths, self.budget, encoding, counter, control)?;
        Ok(PackAnswer { named_skips: pack.skipped.iter().filter(|skip| skip.is_named).cloned().collect(), pack })
    }

    fn attachment(answer: PackAnswer) -> Option<String> {
        Some(answer.pack.text)
    }
}
