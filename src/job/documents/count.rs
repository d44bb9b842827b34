//! Counts a document, or one of its sections.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choice::{Choice, Picked};
use super::source::{Caveats, Source};
use crate::count::{cjk_chars, classic_tokens, code_points, han_chars};
use crate::format::Layout;
use crate::job::contract::{Context, Job};
use crate::{Counter, Result};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CountRequest {
    source: Source,
    #[serde(default)]
    choice: Choice,
}

#[derive(Serialize, JsonSchema)]
pub struct CountAnswer {
    tokens: usize,
    /// By the classic rule, whatever the counter.
    classic: usize,
    /// Code points.
    chars: usize,
    /// The characters that the classic rule takes for Han.
    han: u64,
    /// The letters of Chinese, Japanese and Korean.
    cjk: u64,
    #[serde(flatten)]
    picked: Option<Picked>,
    #[serde(flatten)]
    caveats: Caveats,
}

impl Job for CountRequest {
    const NAME: &str = "count";
    type Answer = CountAnswer;

    fn run(&self, context: Context) -> Result<CountAnswer> {
        let Context { counter, control, .. } = context;
        self.source.open(context, |document| {
            let layout = if self.choice.names_a_section() { document.parse()? } else { Layout::default() };
            let (section, picked) = self.choice.pick(document, &layout)?;
            let text = &document.text[section.bytes];
            let (chars, han) = (code_points(text), han_chars(text));
            let classic = classic_tokens(chars, han);
            let tokens = if matches!(counter, Counter::Classic) { classic } else { counter.count(text, control)? };
            Ok(CountAnswer {
                tokens,
                classic,
                chars,
                han,
                cjk: cjk_chars(text),
                picked,
                caveats: document.caveats(&layout),
            })
        })
    }
}
