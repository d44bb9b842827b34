//! Many files as one prompt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::find::Query;
use crate::job::contract::{Context, Job};
use crate::load::Encoding;
use crate::pack::{Pack, pack};
use crate::workspace::{Purpose, Reader, Scope, Skipped, Workspace};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PackRequest {
    scope: Scope,
    paths: Vec<String>,
    encoding: Option<String>,
    #[serde(default)]
    include_secrets: bool,
    /// The passages that answer it have the first claim.
    query: Option<String>,
    budget: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PackAnswer {
    #[serde(flatten)]
    pack: Pack,
    /// The skips that were named outright, but for secrets, which are left out on purpose.
    named_skips: Vec<Skipped>,
}

impl Job for PackRequest {
    const NAME: &str = "pack";
    type Answer = PackAnswer;

    fn run(&self, Context { counter, control, .. }: Context) -> Result<PackAnswer> {
        let (workspace, encoding) = (&Workspace::open(&self.scope)?, Encoding::if_named(self.encoding.as_deref())?);
        let reader = Reader { workspace, purpose: Purpose::quoting(self.include_secrets), encoding, counter, control };
        let query = self.query.as_deref().map(Query::new).transpose()?;
        let pack = pack(&self.paths, query.as_ref(), self.budget, reader)?;
        Ok(PackAnswer {
            named_skips: pack.skipped.iter().filter(|skip| skip.is_named && skip.is_missed).cloned().collect(),
            pack,
        })
    }

    fn attachment(answer: PackAnswer) -> Option<String> {
        Some(answer.pack.text)
    }
}
