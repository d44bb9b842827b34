//! Why a session log, or the prices for it, cannot be used.

use serde::Serialize;

use crate::Error;

/// What is wrong with a line of a log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the plain variants say it")]
pub enum Damage {
    Compression,
    NotUtf8,
    NotJson,
    /// JSON with no `type`.
    NotEvent,
    /// An event that lacks what its type must have.
    Malformed,
    /// A figure, such as a count of tokens or a time, is of the wrong kind or out of range.
    BadNumber,
    TooLong,
    TooManyBlocks,
    /// The header says that history was inherited, and no line says where that ends.
    EndlessFork,
}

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
    Damaged { path: String, line: usize, damage: Damage },
    /// The start of an id fits `count` sessions.
    #[serde(rename = "ERR_AMBIGUOUS_ID")]
    AmbiguousId { id: String, count: usize },
    /// `path` is a database of sessions, or a config that makes dsh keep one.
    #[serde(rename = "ERR_SQLITE_SESSIONS")]
    Sqlite { path: String },
    /// A list of prices is not as documented. `path` is missing if it came as an object.
    #[serde(rename = "ERR_PRICES")]
    Prices { path: Option<String>, detail: String },
}

impl From<LogError> for Error {
    fn from(error: LogError) -> Self {
        Self::Log(error)
    }
}
