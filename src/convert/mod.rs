//! Turns documents that are not text, such as PDF and Word files, into Markdown.
//!
//! The result is parsed as any other Markdown, so nothing after this module knows one kind of document from another.
//! Bookmarks, slides and sheets become `#` headings, and `markdown` sees to it that no other line does.
//!
//! These parsers run inside the user's host, on files from anywhere. Their bounds are all in `limits`.

mod limits;
mod markdown;
mod memory;
mod notebook;
mod office;
mod pdf;
#[cfg(test)]
mod promises;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};

use anydoc::Format;

use crate::control::on_all_cores;
use crate::{Control, Reason};
pub use memory::remembered;

/// A document as text.
#[derive(Debug, Default)]
pub struct Converted {
    /// Markdown.
    pub text: String,
    /// The byte offset in `text` at which each page of a PDF starts. Other documents have no pages. A page with no
    /// text starts where the next one does.
    pub page_starts: Vec<usize>,
    /// The pages that gave no text, counted from 1.
    pub textless_pages: Vec<usize>,
}

/// Reads one kind of document.
#[derive(Debug)]
pub struct Converter {
    name: &'static str,
    extensions: &'static [&'static str],
    reader: Reader,
}

#[derive(Debug)]
enum Reader {
    Pdf,
    Notebook,
    Office(Format),
}

/// `.pot` and `.dot` are left out: more often than templates, they are gettext's and Graphviz's text.
static CONVERTERS: [Converter; 13] = [
    Converter { name: "pdf", extensions: &["pdf"], reader: Reader::Pdf },
    Converter { name: "ipynb", extensions: &["ipynb"], reader: Reader::Notebook },
    Converter { name: "docx", extensions: &["docx", "docm", "dotx"], reader: Reader::Office(Format::Docx) },
    Converter { name: "doc", extensions: &["doc"], reader: Reader::Office(Format::Doc) },
    Converter { name: "odt", extensions: &["odt"], reader: Reader::Office(Format::Odt) },
    Converter { name: "rtf", extensions: &["rtf"], reader: Reader::Office(Format::Rtf) },
    Converter { name: "epub", extensions: &["epub"], reader: Reader::Office(Format::Epub) },
    Converter { name: "pptx", extensions: &["pptx", "pptm", "ppsx", "potx"], reader: Reader::Office(Format::Pptx) },
    Converter { name: "ppt", extensions: &["ppt", "pps"], reader: Reader::Office(Format::Ppt) },
    Converter { name: "odp", extensions: &["odp"], reader: Reader::Office(Format::Odp) },
    Converter { name: "xlsx", extensions: &["xlsx", "xlsm", "xltx"], reader: Reader::Office(Format::Excel) },
    Converter { name: "xls", extensions: &["xls"], reader: Reader::Office(Format::Excel) },
    Converter { name: "ods", extensions: &["ods"], reader: Reader::Office(Format::Ods) },
];

impl Converter {
    /// The converter for a file, by its extension in any case.
    pub fn of(file_name: &str) -> Option<&'static Self> {
        let (_, extension) = file_name.rsplit_once('.')?;
        CONVERTERS.iter().find(|converter| converter.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension)))
    }

    /// The name of the format, such as `pdf` or `docx`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The text of a document. After an abort the reason means nothing, so check `control` first.
    pub fn convert(&self, bytes: &[u8], control: &Control) -> Result<Converted, Reason> {
        catch_unwind(AssertUnwindSafe(|| self.convert_unguarded(bytes, control))).unwrap_or(Err(Reason::Damaged))
    }

    /// As [`Self::convert`], but a parser's panic goes on to the caller, which is what a fuzzer wants.
    pub fn convert_unguarded(&self, bytes: &[u8], control: &Control) -> Result<Converted, Reason> {
        if bytes.trim_ascii().is_empty() {
            return Err(Reason::Empty);
        }
        let converted = match self.reader {
            Reader::Pdf => pdf::convert(bytes, control)?,
            Reader::Notebook => notebook::convert(bytes)?.into(),
            Reader::Office(format) => office::convert(bytes, format, control)?.into(),
        };
        if converted.text.is_empty() { Err(Reason::Empty) } else { Ok(converted) }
    }
}

/// Whether bytes that are not text are one of these documents, under another name. Their start is enough.
pub fn looks_like_document(bytes: &[u8]) -> bool {
    bytes.starts_with(pdf::SIGNATURE) || office::looks_like_document(bytes)
}

/// Runs `work` where rayon's iterators use every core.
fn in_pool<T: Send>(work: impl FnOnce() -> Result<T, Reason> + Send) -> Result<T, Reason> {
    on_all_cores(|| Ok(work())).map_err(|_| Reason::Unreadable)?
}

/// Fails once the work has been aborted.
fn keep_going(control: &Control) -> Result<(), Reason> {
    control.check().map_err(|_| Reason::Unreadable)
}
