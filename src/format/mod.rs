//! The formats. A file's name chooses a [`Format`], which parses the text into a [`Layout`]. The outline, the sections
//! and the splitter work on that alone, and name no format.
//!
//! To add a format, write a file that declares a `Format`, and list it in [`FORMATS`], or a programming language
//! in [`source::FORMATS`].

mod asciidoc;
mod chapters;
mod data;
mod html;
mod latex;
mod layout;
mod lines;
mod markdown;
mod numbered;
mod restructured;
mod source;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use layout::{Heading, Layout, MAX_TITLE_BYTES, Title, range_of, trimmed_lines};

use crate::position::line_break;
use crate::{Control, Result};

/// What a format's files hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Writing, under headings.
    Prose,
    /// Code, whose headings are its definitions.
    Source,
    /// Records, whose headings are their keys, if they have any.
    Data,
    /// Nothing that can be outlined.
    Plain,
}

/// Is given a text whose lines end in LF or CRLF, with no byte-order mark.
type Parse = fn(&str, &Control) -> Result<Layout>;

/// One kind of document.
pub struct Format {
    kind: Kind,
    name: &'static str,
    /// The endings of its files' names, in lower case, such as `.md`.
    endings: &'static [&'static str],
    /// The programs that a `#!` line may name, without their versions.
    interpreters: &'static [&'static str],
    parse: Parse,
    /// Finds the same headings, and may leave out what only the splitter needs.
    outline: Parse,
}

/// The first that has an ending of a file's name is that file's format. A name with no extension is a text's.
static FORMATS: &[&Format] = &[
    &markdown::MARKDOWN,
    &markdown::MDX,
    &html::HTML,
    &restructured::RESTRUCTURED,
    &asciidoc::ASCIIDOC,
    &latex::LATEX,
    &data::delimited::DELIMITED,
    &data::json::JSON,
    &data::json::JSON_LINES,
    &data::yaml::YAML,
    &data::toml::TOML,
    &chapters::TEXT,
];

/// Text with no structure.
pub static PLAIN: Format = Format::new(Kind::Plain, "plain", &[], |_, _| Ok(Layout::default()));

/// The program that a script's first line names, such as `python` for `#!/usr/bin/env -S python3.12 -u`.
fn interpreter(text: &str) -> Option<&str> {
    let line = text.trim_start_matches('\u{FEFF}').strip_prefix("#!")?.split(['\n', '\r']).next()?;
    let mut words = line.trim_start().strip_prefix('/')?.split_whitespace().filter_map(|path| path.rsplit('/').next());
    let program = words.find(|word| *word != "env" && !word.starts_with('-') && !word.contains('='))?;
    Some(program.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.'))
}

impl Format {
    const fn new(kind: Kind, name: &'static str, endings: &'static [&'static str], parse: Parse) -> Self {
        Self { kind, name, endings, interpreters: &[], parse, outline: parse }
    }

    const fn outlined_by(self, outline: Parse) -> Self {
        Self { outline, ..self }
    }

    const fn run_by(self, interpreters: &'static [&'static str]) -> Self {
        Self { interpreters, ..self }
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        FORMATS.iter().chain(source::FORMATS).copied()
    }

    fn with_ending(name: &str) -> Option<&'static Self> {
        let name = name.to_ascii_lowercase();
        Self::all().find(|format| format.endings.iter().any(|ending| name.ends_with(ending)))
    }

    /// The format of the file called `name`, or of text that has no name.
    pub fn of(name: Option<&str>) -> &'static Self {
        let Some(name) = name else { return &markdown::UNNAMED };
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        Self::with_ending(name).unwrap_or(if name.contains('.') { &PLAIN } else { &chapters::TEXT })
    }

    /// [`Self::of`], unless the name tells nothing and `text` starts with a `#!` line.
    pub fn of_file(name: Option<&str>, text: &str) -> &'static Self {
        match interpreter(text).filter(|_| name.and_then(Self::with_ending).is_none()) {
            Some(program) => Self::all().find(|format| format.interpreters.contains(&program)).unwrap_or(&PLAIN),
            None => Self::of(name),
        }
    }

    /// What its files hold.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What it is called, in lower case: `markdown`, `python`, `json`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it has no structure.
    pub fn is_plain(&self) -> bool {
        self.kind == Kind::Plain
    }

    /// Whether it is a programming language. These take far longer to parse than documents do.
    pub fn is_source(&self) -> bool {
        self.kind == Kind::Source
    }

    /// The layout of `text`.
    pub fn parse(&self, text: &str, control: &Control) -> Result<Layout> {
        self.run(self.parse, text, control)
    }

    /// [`Self::parse`] for a caller that will not split the text, which can be much quicker.
    pub fn outline(&self, text: &str, control: &Control) -> Result<Layout> {
        self.run(self.outline, text, control)
    }

    fn run(&self, parse: Parse, text: &str, control: &Control) -> Result<Layout> {
        if self.is_plain() {
            return Ok(Layout::default());
        }
        let unmarked = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let lines: Cow<str> =
            if line_break(text) == b'\r' { unmarked.replace('\r', "\n").into() } else { unmarked.into() };
        let mut layout = parse(&lines, control)?;
        if unmarked.len() < text.len() {
            layout.shift(text.len() - unmarked.len());
        }
        layout.finish(text);
        Ok(layout)
    }
}
