//! Why a session log cannot be used.

use serde::Serialize;

use crate::Error;

/// Serialized, it carries its `code`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code")]
#[allow(missing_docs, reason = "the fields are documented with their variants")]
pub enum LogError {
    /// The file does not start with a session's header.
    #[serde(rename = "ERR_NOT_A_LOG")]
    NotALog { path: String },
    /// Its format is newer than any that is known.
    #[serde(rename = "ERR_LOG_VERSION")]
    Version { path: String, version: u64 },
    /// Something before its end is broken.
    #[serde(rename = "ERR_DAMAGED_LOG")]
    Damaged { path: String, line: usize, detail: String },
    /// The start of an id fits `count` sessions.
    #[serde(rename = "ERR_AMBIGUOUS_ID")]
    AmbiguousId { id: String, count: usize },
}

impl From<LogError> for Error {
    fn from(error: LogError) -> Self {
        Self::Log(error)
    }
}
