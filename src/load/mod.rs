//! The one place where bytes become a document: its text, and the format that the text is read in.
//!
//! The name decides first. A PDF, a Word file and the like are converted to Markdown, and anything else must be text.
//! Whether a file may be read at all has been decided before, in `workspace`.

mod encoding;
mod pages;

use std::path::Path;

pub use encoding::{Encoding, decode};
pub use pages::{PageRange, Pages};

use crate::convert::{self, Converted, Converter};
use crate::file::{self, Identity};
use crate::format::Format;
use crate::{Control, Reason, Result};

/// Which format a text is read in.
#[derive(Clone, Copy)]
pub enum ReadAs<'a> {
    /// That of a file with this name, or of text with no name.
    Named(Option<&'a str>),
    /// This one, whatever the name.
    Format(&'static Format),
}

impl ReadAs<'_> {
    fn converter(self) -> Option<&'static Converter> {
        if let Self::Named(Some(name)) = self { Converter::of(name) } else { None }
    }
}

/// A text that is ready to be worked on.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    /// Without a byte-order mark.
    pub text: &'a str,
    /// What parses it.
    pub format: &'static Format,
    /// What the text was made by, and what came with it, if the file itself is not text.
    pub converted: Option<(&'static Converter, &'a Converted)>,
    /// That of a file with several hard links.
    pub shared_identity: Option<Identity>,
}

impl<'a> Document<'a> {
    /// The document of something that is text already. Under the name of a PDF or the like, it is that file's Markdown.
    pub fn of_text(text: &'a str, read_as: ReadAs) -> Self {
        let format = match read_as {
            _ if read_as.converter().is_some() => Self::markdown(),
            ReadAs::Named(name) => Format::of_file(name, text),
            ReadAs::Format(format) => format,
        };
        Self { text, format, converted: None, shared_identity: None }
    }

    fn markdown() -> &'static Format {
        Format::of(Some(".md"))
    }

    fn of_converted(converter: &'static Converter, converted: &'a Converted) -> Self {
        Self {
            text: &converted.text,
            format: Self::markdown(),
            converted: Some((converter, converted)),
            shared_identity: None,
        }
    }

    /// Such as `markdown`, `python` or `pdf`.
    pub fn format_name(&self) -> &'static str {
        self.converted.map_or(self.format.name(), |(converter, _)| converter.name())
    }

    /// Its pages, if it has any.
    pub fn pages(&self) -> Pages {
        self.converted.map_or_else(Pages::default, |(_, converted)| Pages::of(converted))
    }
}

/// Loads documents. Each is lent to a piece of `work`, so that text which is UTF-8 already is never copied.
#[derive(Clone, Copy)]
pub struct Loader<'a> {
    /// Left out: UTF-8.
    pub encoding: Option<Encoding>,
    /// Stops a conversion. After an abort the reason means nothing, so check this first.
    pub control: &'a Control,
}

impl Loader<'_> {
    /// Loads what came from a pipe.
    pub fn bytes<T>(self, bytes: &[u8], read_as: ReadAs, work: impl FnOnce(Document) -> T) -> Result<T, Reason> {
        if let Some(converter) = read_as.converter() {
            return Ok(work(Document::of_converted(converter, &converter.convert(bytes, self.control)?)));
        }
        match encoding::decode_as(bytes, self.encoding) {
            Ok(text) => Ok(work(Document::of_text(&text, read_as))),
            Err(_) if convert::looks_like_document(bytes) => Err(Reason::Misnamed),
            Err(reason) => Err(reason),
        }
    }

    /// Loads what has been seen to be a regular file.
    pub fn file<T>(self, real: &Path, read_as: ReadAs, work: impl FnOnce(Document) -> T) -> Result<T, Reason> {
        if let Some(converter) = read_as.converter() {
            let convert = || converter.convert(&file::read_listed(real, |_| false)?.bytes, self.control);
            return Ok(work(Document::of_converted(
                converter,
                &*convert::remembered(real, &real.metadata()?, convert)?,
            )));
        }
        let file::Contents { bytes, shared_identity } = file::read_listed(real, file::is_binary)?;
        self.bytes(&bytes, read_as, |document| work(Document { shared_identity, ..document }))
    }
}
