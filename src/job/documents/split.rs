//! Splits a document or one of its sections, and lists the chunks or gives their text.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choice::{Choice, Picked};
use super::page::{Extent, Page};
use super::source::{Caveats, Opened, Source};
use crate::error::document::DocumentError;
use crate::job::contract::{Context, Job};
use crate::load::PageRange;
use crate::split::{Chunk, Located, Options, Place, Splitter};
use crate::{Error, Limit, Result};

const PREVIEW_CHARS: usize = 60;
/// A preview is taken from this many bytes at the start of a chunk, which leaves room for runs of white space.
const PREVIEW_BYTES: usize = 8 * PREVIEW_CHARS;
/// A fetched chunk's header is cut off here. It holds the names of some hundreds of columns.
const MAX_OPENING_BYTES: usize = 4000;
/// A budget that is suggested is a multiple of this.
const ROUND_BUDGET: usize = 50;

/// The bounds on a tool's listing.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Cap {
    max_chunks: usize,
    max_budget: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct SplitRequest {
    source: Source,
    #[serde(default)]
    choice: Choice,
    budget: usize,
    overlap: usize,
    #[serde(default)]
    break_at: u8,
    #[serde(default)]
    context: bool,
    /// Only this chunk, from 1, with its text.
    chunk: Option<usize>,
    /// Every chunk with its text.
    #[serde(default)]
    texts: bool,
    cap: Option<Cap>,
    #[serde(default)]
    extent: Extent,
}

/// A chunk, with either its `text` or a `preview` of it.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ChunkRow {
    /// From 1.
    index: usize,
    est: usize,
    start: usize,
    end: usize,
    start_line: usize,
    end_line: usize,
    #[serde(flatten)]
    pages: Option<PageRange>,
    headings: Vec<String>,
    /// With `context`. `est` counts it.
    #[serde(skip_serializing_if = "Option::is_none")]
    prefix: Option<String>,
    /// Without `context`, for the one chunk that was fetched: the table header or the fence that it starts under.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preview: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct SplitAnswer {
    count: usize,
    budget: usize,
    overlap: usize,
    #[serde(flatten)]
    picked: Option<Picked>,
    chunks: Vec<ChunkRow>,
    #[serde(flatten)]
    caveats: Caveats,
    #[serde(flatten)]
    page: Page,
}

/// The start of `text` on one line.
fn preview(text: &str) -> String {
    let text = text.trim_start();
    let mut line = String::with_capacity(PREVIEW_BYTES);
    for word in text[..text.ceil_char_boundary(PREVIEW_BYTES)].split_ascii_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    if let Some((end, _)) = line.char_indices().nth(PREVIEW_CHARS) {
        line.replace_range(end.., "…");
    }
    line
}

/// The chunks, unless they are too many to list. The error then names a budget that has been seen to work.
fn capped(splitter: Splitter, bytes: &Range<usize>, Cap { max_chunks, max_budget }: Cap) -> Result<Vec<Chunk>> {
    let with = |budget| match (Splitter { options: Options { budget, ..splitter.options }, ..splitter })
        .split(bytes.clone())
    {
        Err(Error::Limit { .. }) => Ok(None),
        chunks => chunks.map(Some),
    };
    let Options { budget, overlap, .. } = splitter.options;
    let count = match with(budget)? {
        Some(chunks) if chunks.len() <= max_chunks => return Ok(chunks),
        chunks => chunks.map(|chunks| chunks.len()),
    };
    let least_possible =
        splitter.counter.count(&splitter.text[bytes.clone()], splitter.control)? / max_chunks + overlap;
    let (mut budget, mut working_budget) = (budget.max(least_possible), None);
    while budget < max_budget && working_budget.is_none() {
        budget = (budget + budget / 4).next_multiple_of(ROUND_BUDGET).min(max_budget);
        working_budget = with(budget)?.filter(|chunks| chunks.len() <= max_chunks).map(|_| budget);
    }
    Err(DocumentError::TooManyChunks { max: max_chunks, count, working_budget }.into())
}

impl SplitRequest {
    fn split(&self, document: &Opened) -> Result<SplitAnswer> {
        let (&Opened { text, counter, control, .. }, layout) = (document, &document.parse()?);
        let (section, picked) = self.choice.pick(document, layout)?;
        let &Self { budget, overlap, break_at, context, .. } = self;
        let options = Options { budget, overlap, break_at, context };
        let splitter = Splitter { text, layout, options, counter, control };
        let chunks = match self.cap.filter(|_| self.chunk.is_none()) {
            Some(cap) => capped(splitter, &section.bytes, cap)?,
            None => splitter.split(section.bytes)?,
        };

        let (mut located, mut title_bytes) = (Located::new(text, layout), 0);
        let mut row = |index: usize, shown: Option<&str>| {
            let chunk = &chunks[index];
            let (Place { units, start_line, end_line, opening }, path) = located.place(chunk);
            let headings: Vec<_> = path.iter().map(|&above| document.title(&layout.headings[above])).collect();
            title_bytes += headings.iter().map(String::len).sum::<usize>();
            Limit::OutputUnits.check(title_bytes)?;
            let opening = opening.filter(|_| self.chunk.is_some() && !context).map(|bytes| &text[bytes]);
            Ok(ChunkRow {
                index: index + 1,
                est: chunk.tokens,
                start: units.start,
                end: units.end,
                start_line,
                end_line,
                pages: document.pages.of_lines(start_line, end_line),
                headings,
                prefix: context.then(|| chunk.prefix.to_string()),
                opening: opening.map(|opening| opening[..opening.floor_char_boundary(MAX_OPENING_BYTES)].into()),
                preview: shown.is_none().then(|| preview(&text[chunk.bytes.clone()])),
                text: shown.map(String::from),
            })
        };
        let text_of = |index: usize| &text[chunks[index].bytes.clone()];
        let (page, rows) = match self.chunk {
            Some(asked) if asked == 0 || asked > chunks.len() => {
                return Err(DocumentError::NoSuchPart { argument: "chunk", asked, last: chunks.len() }.into());
            }
            Some(asked) => {
                let (page, shown) = self.extent.text(text_of(asked - 1), 0)?;
                (page, vec![row(asked - 1, Some(&text_of(asked - 1)[shown]))?])
            }
            None => {
                let rows =
                    (0..self.extent.rows(chunks.len())).map(|index| row(index, self.texts.then(|| text_of(index))));
                (Page::ONLY, rows.collect::<Result<_>>()?)
            }
        };
        let overlap = options.clamped_overlap();
        Ok(SplitAnswer {
            count: chunks.len(),
            budget,
            overlap,
            picked,
            chunks: rows,
            caveats: document.caveats(layout),
            page,
        })
    }
}

impl Job for SplitRequest {
    const NAME: &str = "split";
    type Answer = SplitAnswer;

    fn run(&self, context: Context) -> Result<SplitAnswer> {
        self.source.open(context, |document| self.split(document))
    }
}
