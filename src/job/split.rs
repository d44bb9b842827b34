//! Splits a document or one of its sections, and lists the chunks or gives their text.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::document::{Document, Source};
use super::page::{Page, clip, row_bytes};
use super::section::{Choice, Picked};
use super::{Context, DocumentError, Job};
use crate::format::{Format, Layout};
use crate::split::{Chunk, Located, Options, Place, Splitter};
use crate::{Error, Result};

const PREVIEW_CHARS: usize = 60;

/// The bounds on a tool's listing.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Cap {
    max_chunks: usize,
    max_budget: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SplitRequest {
    source: Source,
    budget: usize,
    overlap: usize,
    choice: Choice,
    /// Left out, it follows from the file's name.
    markdown: Option<bool>,
    /// Only this chunk, from 1, with its text.
    chunk: Option<usize>,
    /// Every chunk with its text.
    #[serde(default)]
    texts: bool,
    cap: Option<Cap>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Content {
    Preview(String),
    Text(String),
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Row {
    index: usize,
    est: usize,
    start: usize,
    end: usize,
    start_line: usize,
    end_line: usize,
    headings: Vec<String>,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize, JsonSchema)]
pub struct SplitAnswer {
    count: usize,
    budget: usize,
    overlap: usize,
    #[serde(flatten)]
    picked: Option<Picked>,
    chunks: Vec<Row>,
    #[serde(flatten)]
    page: Page,
}

/// The start of `text` on one line.
fn preview(text: &str) -> String {
    let text = text.trim_start();
    let mut line = String::with_capacity(4 * PREVIEW_CHARS);
    for word in text[..text.ceil_char_boundary(8 * PREVIEW_CHARS)].split_ascii_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    clip(&line, PREVIEW_CHARS)
}

impl SplitRequest {
    fn options(&self, budget: usize) -> Options {
        Options { budget, overlap: self.overlap, ..Options::default() }
    }

    /// The chunks, unless they are too many to list. The error then names a budget that has been seen to work.
    fn capped(&self, document: &Document, bytes: &Range<usize>, layout: &Layout) -> Result<Vec<Chunk>> {
        let &Document { text, counter, control, .. } = document;
        let with =
            |budget| Splitter { text, layout, options: self.options(budget), counter, control }.split(bytes.clone());
        let Some(Cap { max_chunks, max_budget }) = self.cap.filter(|_| self.chunk.is_none()) else {
            return with(self.budget);
        };
        let listable = |budget| match with(budget) {
            Err(Error::Limit { .. }) => Ok::<_, Error>(None),
            chunks => Ok(Some(chunks?).filter(|chunks| chunks.len() <= max_chunks)),
        };
        if let Some(chunks) = listable(self.budget)? {
            return Ok(chunks);
        }
        let mut budget = self.budget.max(counter.count(&text[bytes.clone()], control)? / max_chunks + self.overlap);
        while budget < max_budget {
            budget = (budget + budget / 4).next_multiple_of(50).min(max_budget);
            if listable(budget)?.is_some() {
                return Err(DocumentError::TooManyChunks { max: max_chunks, working_budget: Some(budget) }.into());
            }
        }
        Err(DocumentError::TooManyChunks { max: max_chunks, working_budget: None }.into())
    }

    fn answer(&self, document: &Document) -> Result<SplitAnswer> {
        let &Document { text, control, pager, .. } = document;
        let markdown = if self.choice.names_a_section() { Some(true) } else { self.markdown };
        let layout = Format::chosen(document.file, markdown).parse(text, control)?;
        let picked = self.choice.names_a_section().then(|| self.choice.pick(document, &layout)).transpose()?;
        let bytes = picked.as_ref().map_or(0..text.len(), |(section, _)| section.bytes.clone());
        let chunks = self.capped(document, &bytes, &layout)?;

        let mut located = Located::new(text, &layout);
        let mut row = |index: usize, content| {
            let (Place { units, start_line, end_line, .. }, path) = located.place(&chunks[index]);
            let headings = path.iter().map(|&above| document.title(Some(&layout.headings[above]))).collect();
            Row {
                index: index + 1,
                est: chunks[index].tokens,
                start: units.start,
                end: units.end,
                start_line,
                end_line,
                headings,
                content,
            }
        };
        let text_of = |index: usize| &text[chunks[index].bytes.clone()];
        let (page, rows) = match self.chunk {
            Some(asked) if asked == 0 || asked > chunks.len() => {
                return Err(DocumentError::NoSuchPart { argument: "chunk", asked, last: chunks.len() }.into());
            }
            Some(asked) => {
                let (page, part) = pager.text(text_of(asked - 1))?;
                (page, vec![row(asked - 1, Content::Text(part.into()))])
            }
            None => {
                let content =
                    |text: &str| if self.texts { Content::Text(text.into()) } else { Content::Preview(preview(text)) };
                let mut rows: Vec<_> = (0..chunks.len()).map(|index| row(index, content(text_of(index)))).collect();
                let (page, shown) = pager.list(rows.iter().map(Row::rendered_bytes))?;
                (page, rows.drain(shown).collect())
            }
        };
        let overlap = self.options(self.budget).clamped_overlap();
        Ok(SplitAnswer {
            count: chunks.len(),
            budget: self.budget,
            overlap,
            picked: picked.map(|(_, picked)| picked),
            chunks: rows,
            page,
        })
    }
}

impl Row {
    fn rendered_bytes(&self) -> usize {
        let preview = if let Content::Preview(preview) = &self.content { preview.as_str() } else { "" };
        row_bytes(&[&self.headings.join(" > "), preview].concat())
    }
}

impl Job for SplitRequest {
    const NAME: &str = "split";
    type Answer = SplitAnswer;

    fn run(&self, context: Context) -> Result<SplitAnswer> {
        self.source.open(context, |document| self.answer(document))
    }
}
