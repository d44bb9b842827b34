//! The document that a job works on.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::count::code_points;
use crate::file;
use crate::format::{Format, Heading, Kind, Layout, PLAIN};
use crate::job::contract::Context;
use crate::load::{Document, Encoding, Loader, PageRange, Pages, ReadAs};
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
    Stdin,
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
    pub document: Document<'a>,
    pub pages: Pages,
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
    pub title: String,
    /// In an outline of source code, a definition's first lines up to its body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
    start_line: usize,
    end_line: usize,
    #[serde(flatten)]
    pages: Option<PageRange>,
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
        let (loader, read_as) = (Loader { encoding, control }, self.read_as());
        let work = |document: Document| {
            let (text, pages) = (document.text, document.pages());
            work(&Opened { text, document, pages, counter, control, has_readable_titles: self.readable_titles })
        };
        let (name, admitted) = match &self.input {
            Input::File { scope, path } => (path.as_str(), Workspace::open(scope)?.admit_named(path)),
            Input::Stdin => ("-", Ok(Admitted::Pipe(Box::new(std::io::stdin())))),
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
        control.check()?;
        loaded.map_err(|reason: Reason| reason.at(name))?
    }
}

impl Opened<'_> {
    /// Its headings, for a job that does not split it.
    pub fn outline(&self) -> Result<Layout> {
        self.document.format.outline(self.text, self.control)
    }

    pub fn parse(&self) -> Result<Layout> {
        self.document.format.parse(self.text, self.control)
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
        let title = section.heading.map_or_else(String::new, |heading| self.title(heading));
        let (level, pages, est) = (section.level(), self.pages.of_lines(start_line, end_line), self.tokens(section)?);
        Ok(Summary { level, title, signature: None, start_line, end_line, pages, est, hidden: None })
    }

    pub fn kind(&self) -> &'static str {
        match self.document.format.kind() {
            Kind::Prose => "prose",
            Kind::Source => "source",
            Kind::Data => "data",
            Kind::Plain => "plain",
        }
    }

    pub fn conversion(&self) -> Conversion {
        let converted = self.document.converted.map(|(_, converted)| converted);
        let textless_pages =
            converted.map(|converted| converted.textless_pages.clone()).filter(|pages| !pages.is_empty());
        Conversion { converted: converted.map(|_| true), textless_pages }
    }

    pub fn caveats(&self, layout: &Layout) -> Caveats {
        Caveats {
            unparsed: layout.is_unparsed.then_some(true),
            syntax_error_lines: Some(layout.syntax_error_lines.clone()).filter(|lines| !lines.is_empty()),
            kind: self.kind(),
            conversion: self.conversion(),
        }
    }
}

/// What an answer says of a document that is not a text file.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Conversion {
    /// Lines are those of its text as we read it, and not of the file itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    converted: Option<bool>,
    /// The pages of a PDF that gave no text, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    textless_pages: Option<Vec<usize>>,
}

/// What an answer says of how far the document could be read.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Caveats {
    /// It was too large or too intricate to parse, and was taken for plain text.
    #[serde(skip_serializing_if = "Option::is_none")]
    unparsed: Option<bool>,
    /// The lines, from 1, that the parser could not read. The definitions that hold them may be missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    syntax_error_lines: Option<Vec<usize>>,
    /// `prose`, `source`, `data`, or `plain` for what cannot be outlined.
    kind: &'static str,
    #[serde(flatten)]
    conversion: Conversion,
}
