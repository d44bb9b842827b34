//! The text that a job works on.

use schemars::JsonSchema;
use serde::Deserialize;

use super::count::CountRequest;
use super::page::Pager;
use super::section::{SectionRequest, SectionsRequest};
use super::split::SplitRequest;
use super::{Context, Listed, listed};
use crate::count::code_points;
use crate::workspace::{Scope, Workspace};
use crate::{Control, Counter, Limit, Result, file};

pub const JOBS: &[Listed] =
    &[listed::<CountRequest>(), listed::<SplitRequest>(), listed::<SectionRequest>(), listed::<SectionsRequest>()];

/// Where a job's text comes from.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Source {
    scope: Scope,
    /// With neither this nor inline text, standard input is read.
    file: Option<String>,
    /// The page, from 1, of an answer that must fit a tool result. Without it the answer is whole.
    page: Option<usize>,
}

impl Source {
    /// Reads the input and gives it to `work`.
    pub fn open<T>(&self, context: Context, work: impl FnOnce(&Document) -> Result<T>) -> Result<T> {
        let Context { inline, counter, control } = context;
        let name = self.file.as_deref().unwrap_or("standard input");
        let mut bytes = Vec::new();
        let text = if let Some(text) = inline {
            Limit::InlineChars.check(code_points(text))?;
            text.into()
        } else {
            match &self.file {
                Some(path) => Workspace::open(&self.scope)?.read(path).map(|read| bytes = read),
                None => file::read_stream(std::io::stdin().lock(), &mut bytes),
            }
            .map_err(|reason| reason.at(name))?;
            file::decode(&bytes).map_err(|reason| reason.at(name))?
        };
        work(&Document { text: &text, file: self.file.as_deref(), counter, control, pager: Pager(self.page) })
    }
}

pub struct Document<'a> {
    pub text: &'a str,
    /// `None` for inline text and standard input.
    pub file: Option<&'a str>,
    pub counter: &'a Counter,
    pub control: &'a Control,
    pub pager: Pager,
}
