//! What was asked of a document and is not in it.

use serde::Serialize;

use crate::Error;

/// Serialized, it carries its `code`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the fields are documented with their variants")]
pub enum DocumentError {
    /// No heading matches.
    #[serde(rename = "ERR_NO_HEADING")]
    NoHeading { wanted: String, titles: Vec<String>, total: usize },
    /// The chunk or page that was `asked` for lies past the `last`.
    #[serde(rename = "ERR_NO_SUCH_PART")]
    NoSuchPart { argument: &'static str, asked: usize, last: usize },
    /// A listing would hold more than `max` chunks.
    #[serde(rename = "ERR_TOO_MANY_CHUNKS")]
    TooManyChunks { max: usize, working_budget: Option<usize> },
}

impl From<DocumentError> for Error {
    fn from(error: DocumentError) -> Self {
        Self::Document(error)
    }
}
