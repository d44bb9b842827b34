//! What was asked of a document and is not in it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Error;

/// A heading that a caller may mean.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Match {
    /// From 1.
    pub level: u8,
    /// On one line.
    pub title: String,
    /// From 1.
    pub line: usize,
    /// The title above it, which tells it from others of its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
}

/// Serialized, it carries its `code`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the fields are documented with their variants")]
pub enum DocumentError {
    /// No heading has that `title`, `level` and `line`. If the `total` is small, `titles` has them all. `nearest` are
    /// those of similar titles, and `holding` those whose text holds the title's words.
    #[serde(rename = "ERR_NO_HEADING")]
    NoHeading {
        title: Option<String>,
        level: Option<u8>,
        line: Option<usize>,
        total: usize,
        unparsed: bool,
        syntax_error_lines: Vec<usize>,
        kind: &'static str,
        titles: Vec<Match>,
        nearest: Vec<Match>,
        holding: Vec<Match>,
    },
    /// The line, chunk or page that was `asked` for lies past the `last`.
    #[serde(rename = "ERR_NO_SUCH_PART")]
    NoSuchPart { argument: &'static str, asked: usize, last: usize },
    /// The `page` of a PDF that was asked for gave no text.
    #[serde(rename = "ERR_TEXTLESS_PAGE")]
    TextlessPage { page: usize },
    /// A listing would hold `count` chunks, which is more than `max`.
    #[serde(rename = "ERR_TOO_MANY_CHUNKS")]
    TooManyChunks { max: usize, count: Option<usize>, working_budget: Option<usize> },
}

impl From<DocumentError> for Error {
    fn from(error: DocumentError) -> Self {
        Self::Document(error.into())
    }
}
