//! Every way that the core can fail.

use serde::Serialize;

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
    /// Chunks from one split.
    Chunks,
    /// UTF-16 units in all the chunks of one split.
    OutputUnits,
    /// Headings in one document.
    Headings,
    /// Lines and punctuation marks in one top-level Markdown block. The parser keeps about 50 bytes for each.
    BlockMarks,
    /// Entries in the list given to the overview tool.
    ListEntries,
}

impl Limit {
    /// The largest size that is accepted.
    pub const fn max(self) -> usize {
        match self {
            Self::StringUnits | Self::FileBytes => 64 << 20,
            Self::InlineChars => 500_000,
            Self::Chunks | Self::Headings => 1_000_000,
            Self::OutputUnits => 256 << 20,
            Self::BlockMarks => 8_000_000,
            Self::ListEntries => 50,
        }
    }

    /// Refuses a `size` above the limit.
    pub fn check(self, size: usize) -> Result<()> {
        if size > self.max() { Err(Error::Limit { limit: self, max: self.max() }) } else { Ok(()) }
    }

    fn describe(self) -> String {
        let max = self.max();
        match self {
            Self::StringUnits => format!("the text is too long: the limit is {max} UTF-16 units"),
            Self::InlineChars => format!("text is too long: the limit is {max} characters; pass a file instead"),
            Self::FileBytes => format!("the input is too large: the limit is {} MiB", max >> 20),
            Self::Chunks => format!("the split exceeds the limit of {max} chunks; raise budget or lower overlap"),
            Self::OutputUnits => format!("the chunks exceed the limit of {max} UTF-16 units in all; lower overlap"),
            Self::Headings => format!("the document exceeds the limit of {max} headings"),
            Self::BlockMarks => format!("a Markdown block exceeds the limit of {max} lines and punctuation marks"),
            Self::ListEntries => format!("files exceeds the limit of {max} entries; name a folder or a glob"),
        }
    }
}

/// Why a path was not read. The kebab-case names are public: they are an overview's `reason`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// Nothing is there, or it vanished.
    #[error("no such file or folder")]
    NotFound,
    /// It lies outside the root, or a link leads there.
    #[error("outside the workspace")]
    Outside,
    /// A folder where a file is needed.
    #[error("a folder, not a file")]
    Folder,
    /// A FIFO, socket or device.
    #[error("not a regular file (a pipe, socket or device)")]
    Special,
    /// Symbolic links that lead back to themselves.
    #[error("a loop of symbolic links")]
    LinkLoop,
    /// The system refused access.
    #[error("permission denied")]
    Denied,
    /// Any other failure of the system.
    #[error("could not be read")]
    Unreadable,
    /// Over [`Limit::FileBytes`].
    #[error("larger than the limit of {} MiB", Limit::FileBytes.max() >> 20)]
    TooLarge,
    /// It holds a NUL.
    #[error("binary (it holds NUL bytes; so does UTF-16 without a byte-order mark)")]
    Binary,
    /// Malformed in the encoding that its byte-order mark names, else in UTF-8.
    #[error("not UTF-8 (save it as UTF-8, or as UTF-16 with a byte-order mark)")]
    NotUtf8,
    /// A glob that matches nothing.
    #[error("no file matches (hidden and ignored ones are left out)")]
    NoMatch,
    /// A glob that does not parse.
    #[error("no such path, and not a valid glob")]
    BadGlob,
}

impl Reason {
    /// The error for `path`.
    pub fn at(self, path: impl Into<String>) -> Error {
        Error::File { path: path.into(), reason: self }
    }
}

impl From<std::io::Error> for Reason {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
        #[cfg(unix)]
        if error.raw_os_error() == Some(libc::ELOOP) {
            return Self::LinkLoop;
        }
        match error.kind() {
            NotFound | NotADirectory => Self::NotFound,
            PermissionDenied => Self::Denied,
            _ => Self::Unreadable,
        }
    }
}

/// A failure. Serialized, it carries the stable `code` and the details that JavaScript errors expose.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("{argument} {problem}")]
    #[serde(rename = "ERR_INVALID_ARG_VALUE")]
    Argument { argument: &'static str, problem: String },

    #[error("{}", limit.describe())]
    #[serde(rename = "ERR_LIMIT")]
    Limit { limit: Limit, max: usize },

    #[error("{path}: {reason}")]
    #[serde(rename = "ERR_FILE")]
    File { path: String, reason: Reason },

    #[error("tokenizer {path}: {detail}")]
    #[serde(rename = "ERR_TOKENIZER")]
    Tokenizer { path: String, detail: String },

    #[error("no heading matches {wanted}")]
    #[serde(rename = "ERR_NO_HEADING")]
    NoHeading { wanted: String, titles: Vec<String>, total: usize },

    #[error("{argument} {asked} is out of range: the last is {last}")]
    #[serde(rename = "ERR_NO_SUCH_PART")]
    NoSuchPart { argument: &'static str, asked: usize, last: usize },

    #[error("the split exceeds the limit of {max} chunks in one listing")]
    #[serde(rename = "ERR_TOO_MANY_CHUNKS")]
    TooManyChunks { max: usize, working_budget: Option<usize> },

    #[error("{path}: not a dsh session log")]
    #[serde(rename = "ERR_NOT_A_LOG")]
    NotALog { path: String },

    #[error("{path}: session log version {version} is newer than this package reads; upgrade dsh-token-native")]
    #[serde(rename = "ERR_LOG_VERSION")]
    LogVersion { path: String, version: u64 },

    #[error("{path}: the session log is damaged at line {line}: {detail}")]
    #[serde(rename = "ERR_DAMAGED_LOG")]
    DamagedLog { path: String, line: usize, detail: String },

    #[error("the operation was aborted")]
    #[serde(rename = "ABORT_ERR")]
    Aborted,

    #[error("internal error in dsh-token-native: {detail}")]
    #[serde(rename = "ERR_INTERNAL")]
    Internal { detail: String },
}

/// The result of anything in the core that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;
