//! The formats. A file's name chooses a [`Format`], which parses the text into a [`Layout`]. The outline, the sections
//! and the splitter work on that alone, and name no format.
//!
//! To add a format, write a file that declares a `Format`, and list it in [`FORMATS`].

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
    &source::rust::RUST,
    &source::python::PYTHON,
    &source::javascript::JAVASCRIPT,
    &source::javascript::TYPESCRIPT,
    &source::javascript::TSX,
    &source::go::GO,
    &source::java::JAVA,
    &source::c::C,
    &source::c::CPP,
    &chapters::TEXT,
];

/// Text with no structure.
pub static PLAIN: Format = Format { endings: &[], parse: |_, _| Ok(Layout::default()) };

impl Format {
    /// The format of the file called `name`, or of text that has no name.
    pub fn of(name: Option<&str>) -> &'static Self {
        let Some(name) = name else { return &markdown::UNNAMED };
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
        let has_name = |format: &&&Self| format.endings.iter().any(|ending| name.ends_with(ending));
        FORMATS.iter().find(has_name).copied().unwrap_or(if name.contains('.') { &PLAIN } else { &chapters::TEXT })
    }

    /// [`Self::of`], unless the caller says that the text is Markdown or that it is plain.
    pub fn chosen(name: Option<&str>, markdown: Option<bool>) -> &'static Self {
        match markdown {
            Some(true) => Self::of(None),
            Some(false) => &PLAIN,
            None => Self::of(name),
        }
    }

    /// The layout of `text`.
    pub fn parse(&self, text: &str, control: &Control) -> Result<Layout> {
        if std::ptr::eq(self, &raw const PLAIN) {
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
