//! Reads the files that a walk has admitted.

use schemars::JsonSchema;
use serde::Serialize;

use super::listing::{Found, Listing, Skipped, list};
use super::{Purpose, Workspace};
use crate::convert::Converter;
use crate::format::Format;
use crate::load::{Document, Encoding, Loader, ReadAs};
use crate::{Control, Counter, Reason, Result, file, secrets};

/// An estimate can be a few per cent too low, so only this much of a budget is filled by one.
const ESTIMATED_PERCENT: usize = 95;

/// Where a secret was, in place of which a text has `[secret]`.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Masked {
    /// The file.
    pub path: String,
    /// From 1.
    pub line: usize,
}

/// A PDF of which some pages gave no text.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Textless {
    path: String,
    /// From 1.
    pages: Vec<usize>,
}

impl Textless {
    /// Gives `None` if all of the `document` that was `found` has text.
    pub fn of(found: &Found, document: Document) -> Option<Self> {
        let pages = document.converted?.1.textless_pages.clone();
        (!pages.is_empty()).then(|| Self { path: found.place.name.clone(), pages })
    }
}

/// How a job on many files finds, reads and counts them.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// Where they are.
    pub workspace: &'a Workspace,
    /// What they are wanted for.
    pub purpose: Purpose,
    /// For those that are not UTF-8.
    pub encoding: Option<Encoding>,
    /// How to count.
    pub counter: &'a Counter,
    /// How the work is stopped.
    pub control: &'a Control,
}

/// What came of one file, unless it had to be skipped. An error, on the other hand, ends the whole job.
pub type UnlessSkipped<T> = std::result::Result<T, Skipped>;

impl Reader<'_> {
    /// The files of `entries`. An entry is a file, a folder, a glob, or `!` before any of them.
    pub fn list(&self, entries: &[String]) -> Result<Listing> {
        list(self.workspace, entries, self.purpose, self.control)
    }

    /// How much of `budget` may be filled, for the real count to fit too.
    pub fn safe_share_of(&self, budget: usize) -> usize {
        if matches!(self.counter, Counter::Exact(_)) { budget } else { budget * ESTIMATED_PERCENT / 100 }
    }

    /// The tokens that `text` adds to a longer one, and so without a tokenizer's special tokens.
    pub fn count_piece(&self, text: &str) -> Result<usize> {
        Ok(self.counter.count(text, self.control)?.saturating_sub(self.counter.special_tokens()))
    }

    /// Gives `work` a file as it is. None of its text may be passed on.
    pub fn read<T>(&self, found: &Found, work: impl FnOnce(Document) -> Result<T>) -> Result<UnlessSkipped<T>> {
        self.control.check()?;
        let loader = Loader { encoding: self.encoding.map(Encoding::among_many), control: self.control };
        match loader.file(&found.place.real, ReadAs::Named(Some(&found.place.name)), work) {
            Ok(done) => done.map(Ok),
            Err(reason) => {
                self.control.check()?;
                Ok(Err(unread(found, reason)))
            }
        }
    }

    /// Gives `work` a file as it may be passed on, and says where secrets were masked in it.
    pub fn quote<T>(
        &self,
        found: &Found,
        work: impl FnOnce(Document, Vec<Masked>) -> Result<T>,
    ) -> Result<UnlessSkipped<T>> {
        self.read(found, |document| {
            if self.purpose == Purpose::QuoteWithSecrets {
                return work(document, Vec::new());
            }
            let (text, lines) = secrets::masked(document.text);
            let masked = lines.into_iter().map(|line| Masked { path: found.place.name.clone(), line });
            work(Document { text: &text, ..document }, masked.collect())
        })
    }
}

/// The skip of a file that could not be loaded. It is missed if it was named, or may have been text or a document.
fn unread(Found { place, is_named, .. }: &Found, reason: Reason) -> Skipped {
    let is_document = Converter::of(&place.name).is_some();
    let skipped = Skipped::new(&place.name, reason, *is_named);
    let is_missed = match reason {
        Reason::TooLarge => is_document || !file::starts_as_binary(&place.real),
        // Other kinds of file are built on PDF or Office's formats, such as Illustrator's drawings.
        Reason::Misnamed => is_document || !Format::of(Some(&place.name)).is_plain(),
        _ => skipped.is_missed,
    };
    Skipped { is_missed: is_missed || *is_named, ..skipped }
}
