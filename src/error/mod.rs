//! Every way that the core can fail. An error is data: `report/` words it, in the reader's language.

pub mod document;
pub mod log;
pub mod tokenizer;

use serde::Serialize;

use crate::Reason;
use document::DocumentError;
use log::LogError;
use tokenizer::TokenizerError;

/// A size past which work is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Limit {
    /// UTF-16 units in one string given to the library.
    StringUnits,
    /// Code points of inline text given to a tool.
    InlineChars,
    /// Bytes in one file.
    FileBytes,
    /// Bytes in a packed prompt.
    PromptBytes,
    /// Chunks from one split.
    Chunks,
    /// UTF-16 units in all the chunks of one split.
    OutputUnits,
    /// Bytes of source code that is parsed, whose tree takes about 24 times as much. Shorter source can still be past
    /// the limit on the parser's work.
    SourceBytes,
    /// Headings in one document.
    Headings,
    /// Lines and punctuation marks in one top-level Markdown block. The parser keeps about 50 bytes for each.
    BlockMarks,
    /// Entries with no `!` in the list given to the overview tool.
    ListEntries,
    /// Entries with a `!` in that list.
    ListExclusions,
    /// Bytes that are tokenized to find a head or a tail in a run with no break between words.
    RecountBytes,
}

impl Limit {
    /// The largest size that is accepted.
    pub const fn max(self) -> usize {
        match self {
            Self::StringUnits | Self::FileBytes | Self::PromptBytes => 64 << 20,
            Self::InlineChars => 500_000,
            Self::SourceBytes => 4 << 20,
            Self::Chunks | Self::Headings => 1_000_000,
            Self::OutputUnits => 256 << 20,
            Self::BlockMarks => 4_000_000,
            Self::ListEntries => 50,
            Self::ListExclusions => 1000,
            Self::RecountBytes => 8 << 20,
        }
    }

    /// The error for a size above the limit.
    pub fn exceeded(self) -> Error {
        Error::Limit { limit: self, max: self.max() }
    }

    /// Refuses a `size` above the limit.
    pub fn check(self, size: usize) -> Result<()> {
        if size > self.max() { Err(self.exceeded()) } else { Ok(()) }
    }
}

/// A failure. Serialized, it carries the stable `code` and the details that JavaScript errors expose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the fields are documented with their variants")]
pub enum Error {
    /// An argument that only the core can check is wrong. `report/` knows what each named one must be.
    #[serde(rename = "ERR_INVALID_ARG_VALUE")]
    Argument { argument: &'static str },
    /// A size is above `max`.
    #[serde(rename = "ERR_LIMIT")]
    Limit { limit: Limit, max: usize },
    /// A path was not read.
    #[serde(rename = "ERR_FILE")]
    File { path: String, reason: Reason },
    /// The caller stopped the work.
    #[serde(rename = "ABORT_ERR")]
    Aborted,
    /// A bug of ours.
    #[serde(rename = "ERR_INTERNAL")]
    Internal { detail: String },
    /// What was asked of a document is not in it.
    #[serde(untagged)]
    Document(Box<DocumentError>),
    /// A session log cannot be used.
    #[serde(untagged)]
    Log(LogError),
    /// A tokenizer cannot be used.
    #[serde(untagged)]
    Tokenizer(TokenizerError),
}

impl Error {
    /// A failure that only a bug of ours can cause.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self::Internal { detail: cause.to_string() }
    }
}

/// The result of anything in the core that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;
