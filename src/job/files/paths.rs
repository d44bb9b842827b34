//! The files, folders and globs of a request.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Result;
use crate::workspace::{Workspace, split_list};

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Paths {
    /// Separated by commas and line breaks, as the tools take them.
    List(String),
    Entries(Vec<String>),
}

impl Paths {
    pub fn entries(&self, workspace: &Workspace) -> Result<Vec<String>> {
        match self {
            Self::Entries(entries) => Ok(entries.clone()),
            Self::List(list) => split_list(workspace, list),
        }
    }
}
