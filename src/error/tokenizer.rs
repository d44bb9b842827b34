//! Why a tokenizer cannot be used.

use serde::Serialize;

use crate::{Error, Reason};

/// Serialized, it carries its `code`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename = "ERR_TOKENIZER")]
pub struct TokenizerError {
    path: String,
    #[serde(flatten)]
    problem: Problem,
}

/// A `detail` is a library's own message, and a `max` is the limit that was passed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "problem", rename_all = "camelCase")]
pub(crate) enum Problem {
    Unread { reason: Reason },
    LfsPointer,
    Unusable { detail: String },
    TokenTooLong { max: usize },
    IdTooLarge { max: u64 },
    FailedOnText { detail: String },
    UnbrokenText { max: usize },
}

impl Problem {
    pub fn unusable(cause: impl std::fmt::Display) -> Self {
        Self::Unusable { detail: cause.to_string() }
    }

    pub fn at(self, path: &str) -> Error {
        Error::Tokenizer(TokenizerError { path: path.into(), problem: self })
    }
}
