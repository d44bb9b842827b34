//! The document that a job works on.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::count::CountRequest;
use super::section::SectionRequest;
use super::sections::SectionsRequest;
use super::split::SplitRequest;
use super::{Context, Listed, listed};
use crate::count::code_points;
use crate::file::{self, Encoding};
use crate::format::{Format, Heading, Layout};
use crate::outline::{Section, readable};
use crate::position::Locator;
use crate::workspace::{Scope, Workspace};
use crate::{Control, Counter, Limit, Result};

pub const JOBS: &[Listed] =
    &[listed::<CountRequest>(), listed::<SplitRequest>(), listed::<SectionRequest>(), listed::<SectionsRequest>()];

/// Where a job's text comes from, and how it is read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Source {
    scope: Scope,
    /// With neither this nor inline text, standard input is read.
    file: Option<String>,
    /// The name that the format follows from, in place of the file's.
    filename: Option<String>,
    /// Whether it is Markdown or plain text, whatever its name.
    markdown: Option<bool>,
    /// A label such as `gb18030`.
    encoding: Option<String>,
    /// Whether titles are given without their links, tags and attributes.
    #[serde(default)]
    readable_titles: bool,
}

pub struct Document<'a> {
    pub text: &'a str,
    pub counter: &'a Counter,
    pub control: &'a Control,
    source: &'a Source,
}

/// A section without its text.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// 0 for text under no heading.
    level: u8,
    title: String,
    start_line: usize,
    end_line: usize,
    est: usize,
    /// How many headings inside it the listing leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden: Option<usize>,
}

impl Source {
    /// Reads the input and gives it to `work`.
    pub fn open<T>(&self, context: Context, work: impl FnOnce(&Document) -> Result<T>) -> Result<T> {
        let Context { inline, counter, control } = context;
        let (name, encoding) = (self.file.as_deref().unwrap_or("-"), Encoding::if_named(self.encoding.as_deref())?);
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
            file::decode_as(&bytes, encoding).map_err(|reason| reason.at(name))?
        };
        work(&Document { text: &text, counter, control, source: self })
    }
}

impl Document<'_> {
    pub fn parse(&self) -> Result<Layout> {
        let Source { file, filename, markdown, .. } = self.source;
        Format::chosen(filename.as_ref().or(file.as_ref()).map(String::as_str), *markdown)
            .parse(self.text, self.control)
    }

    pub fn title(&self, heading: &Heading) -> String {
        let title = heading.title(self.text);
        Cow::into_owned(if self.source.readable_titles { readable(title) } else { title })
    }

    pub fn tokens(&self, section: &Section) -> Result<usize> {
        self.control.check()?;
        self.counter.count(&self.text[section.bytes.clone()], self.control)
    }

    pub fn summary(&self, section: &Section, locator: &mut Locator) -> Result<Summary> {
        let (start_line, end_line) = locator.lines(&section.bytes);
        let title = section.heading.map(|heading| self.title(heading)).unwrap_or_default();
        Ok(Summary { level: section.level(), title, start_line, end_line, est: self.tokens(section)?, hidden: None })
    }
}

/// What an answer says when source code was too large or too slow to parse, and was taken for plain text.
#[derive(Serialize, JsonSchema)]
pub struct Parsing {
    #[serde(skip_serializing_if = "Option::is_none")]
    unparsed: Option<bool>,
}

impl From<&Layout> for Parsing {
    fn from(layout: &Layout) -> Self {
        Self { unparsed: layout.is_unparsed.then_some(true) }
    }
}
