//! A document's text as we read it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::source::{Conversion, Source};
use crate::Result;
use crate::job::contract::{Context, Job};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextRequest {
    source: Source,
}

#[derive(Serialize, JsonSchema)]
pub struct TextAnswer {
    #[serde(skip)]
    text: String,
    /// Such as `markdown`, `python` or `pdf`.
    format: &'static str,
    #[serde(flatten)]
    conversion: Conversion,
}

impl Job for TextRequest {
    const NAME: &str = "text";
    type Answer = TextAnswer;

    fn run(&self, context: Context) -> Result<TextAnswer> {
        self.source.open(context, |opened| {
            Ok(TextAnswer {
                text: opened.text.into(),
                format: opened.document.format_name(),
                conversion: opened.conversion(),
            })
        })
    }

    fn attachment(answer: TextAnswer) -> Option<String> {
        Some(answer.text)
    }
}
