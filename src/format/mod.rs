//! The formats. A file's name chooses a [`Format`], which parses the text into a [`Layout`]. The outline, the sections
//! and the splitter work on that alone, and name no format.
//!
//! To add a format, write a file that declares a `Format`, and list it in [`FORMATS`], or a programming language
//! in [`source::FORMATS`].

mod asciidoc;
mod chapters;
mod delimited;
mod html;
mod layout;
mod lines;
mod markdown;
mod restructured;
mod source;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use layout::{Heading, Layout, MAX_TITLE_BYTES, Title, range_of, trimmed_lines};

use crate::position::line_break;
use crate::{Control, Result};

/// One kind of document.
pub struct Format {
    /// The endings of its files' names, in lower case, such as `.md`.
    endings: &'static [&'static str],
    /// Is given a text whose lines end in LF or CRLF, with no byte-order mark.
    parse: fn(&str, &Control) -> Result<Layout>,
}

/// The first that has an ending of a file's name is that file's format. A name with no extension is a text's.
static FORMATS: &[&Format] = &[
    &markdown::MARKDOWN,
    &markdown::MDX,
    &html::HTML,
    &restructured::RESTRUCTURED,
    &asciidoc::ASCIIDOC,
    &delimited::DELIMITED,
    &chapters::TEXT,
];

/// Text with no structure.
pub static PLAIN: Format = Format { endings: &[], parse: |_, _| Ok(Layout::default()) };

impl Format {
    fn all() -> impl Iterator<Item = &'static Self> {
        FORMATS.iter().chain(source::FORMATS).copied()
    }

    /// The format of the file called `name`, or of text that has no name.
    pub fn of(name: Option<&str>) -> &'static Self {
        let Some(name) = name else { return &markdown::UNNAMED };
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
        let has_name = |format: &&Self| format.endings.iter().any(|ending| name.ends_with(ending));
        Self::all().find(has_name).unwrap_or(if name.contains('.') { &PLAIN } else { &chapters::TEXT })
    }

    /// [`Self::of`], unless the caller says that the text is Markdown or that it is plain.
    pub fn chosen(name: Option<&str>, markdown: Option<bool>) -> &'static Self {
        match markdown {
            Some(true) => Self::of(None),
            Some(false) => &PLAIN,
            None => Self::of(name),
        }
    }

    /// Whether it has no structure.
    pub fn is_plain(&self) -> bool {
        std::ptr::eq(self, &raw const PLAIN)
    }

    /// Whether it is a programming language. These take far longer to parse than documents do.
    pub fn is_source(&self) -> bool {
        source::FORMATS.iter().any(|&format| std::ptr::eq(self, format))
    }

    /// The layout of `text`.
    pub fn parse(&self, text: &str, control: &Control) -> Result<Layout> {
        if self.is_plain() {
            return Ok(Layout::default());
        }
        let unmarked = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let lines: Cow<str> =
            if line_break(text) == b'\r' { unmarked.replace('\r', "\n").into() } else { unmarked.into() };
        let mut layout = (self.parse)(&lines, control)?;
        if unmarked.len() < text.len() {
            layout.shift(text.len() - unmarked.len());
        }
        layout.finish(text);
        Ok(layout)
    }
}
