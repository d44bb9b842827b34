//! The document that a job works on.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::count::code_points;
use crate::file;
use crate::format::{Format, Heading, Layout, PLAIN};
use crate::job::contract::Context;
use crate::load::{Document, Encoding, Loader, ReadAs};
use crate::outline::{Section, readable};
use crate::position::Locator;
use crate::workspace::{Admitted, Scope, Workspace};
use crate::{Control, Counter, Error, Limit, Reason, Result};

/// Where a job's text comes from.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
enum Input {
    File {
        scope: Scope,
        path: String,
    },
    /// The text that travels beside the request.
    Inline,
    StandardInput,
}

/// Which format it is read in.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
enum FormatName {
    /// The one that follows from the file's name. Text with no name is Markdown.
    #[default]
    OfInput,
    /// The one of a file with this name.
    OfFilename(String),
    Markdown,
    Plain,
}

/// A job's text, and how it is read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Source {
    input: Input,
    #[serde(default)]
    format: FormatName,
    /// A label such as `gb18030`.
    encoding: Option<String>,
    /// Whether the same `encoding` was named for other files too.
    #[serde(default)]
    is_among_many: bool,
    /// Whether titles are given without their links, tags and attributes.
    #[serde(default)]
    readable_titles: bool,
}

/// A loaded document, with all that a job needs to describe its parts.
pub struct Opened<'a> {
    pub text: &'a str,
    pub format: &'static Format,
    pub counter: &'a Counter,
    pub control: &'a Control,
    has_readable_titles: bool,
}

/// A section without its text.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// 0 for text under no heading.
    level: u8,
    title: String,
    start_line: usize,
    end_line: usize,
    pub est: usize,
    /// How many headings inside it the listing leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden: Option<usize>,
}

impl Source {
    fn read_as(&self) -> ReadAs<'_> {
        match (&self.format, &self.input) {
            (FormatName::OfFilename(name), _) | (FormatName::OfInput, Input::File { path: name, .. }) => {
                ReadAs::Named(Some(name))
            }
            (FormatName::OfInput, _) => ReadAs::Named(None),
            (FormatName::Markdown, _) => ReadAs::Format(Format::of(None)),
            (FormatName::Plain, _) => ReadAs::Format(&PLAIN),
        }
    }

    /// Loads the input and gives it to `work`.
    pub fn open<T>(&self, context: Context, work: impl FnOnce(&Opened) -> Result<T>) -> Result<T> {
        let Context { inline, counter, control } = context;
        let encoding = Encoding::if_named(self.encoding.as_deref())?;
        let encoding = if self.is_among_many { encoding.map(Encoding::among_many) } else { encoding };
        let (loader, read_as) = (Loader { encoding }, self.read_as());
        let work = |Document { text, format, .. }: Document| {
            work(&Opened { text, format, counter, control, has_readable_titles: self.readable_titles })
        };
        let (name, admitted) = match &self.input {
            Input::File { scope, path } => (path.as_str(), Workspace::open(scope)?.admit_named(path)),
            Input::StandardInput => ("-", Ok(Admitted::Pipe(Box::new(std::io::stdin())))),
            Input::Inline => {
                let text = inline.ok_or_else(|| Error::internal("the inline text is missing"))?;
                Limit::InlineChars.check(code_points(text))?;
                return work(Document::of_text(text, read_as));
            }
        };
        let loaded = admitted.and_then(|admitted| match admitted {
            Admitted::File(real) => loader.file(&real, read_as, work),
            Admitted::Pipe(pipe) => {
                let mut bytes = Vec::new();
                file::read_stream(pipe, &mut bytes)?;
                loader.bytes(&bytes, read_as, work)
            }
        });
        loaded.map_err(|reason: Reason| reason.at(name))?
    }
}

impl Opened<'_> {
    pub fn parse(&self) -> Result<Layout> {
        self.format.parse(self.text, self.control)
    }

    pub fn title(&self, heading: &Heading) -> String {
        let title = heading.title(self.text);
        Cow::into_owned(if self.has_readable_titles { readable(title) } else { title })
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
