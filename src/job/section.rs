//! The outline of a document, or the text of one section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choice::{Choice, Picked};
use super::document::{Document, Parsing, Source, Summary};
use super::page::{Page, Paging};
use super::{Context, Job};
use crate::Result;
use crate::format::Layout;
use crate::outline::Section;
use crate::position::Locator;

/// An outline of fewer rows says too little, so it goes a level deeper and comes in pages instead.
const MIN_OUTLINE_ROWS: usize = 4;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SectionRequest {
    source: Source,
    #[serde(default)]
    choice: Choice,
    #[serde(default)]
    paging: Paging,
}

#[derive(Serialize, JsonSchema)]
pub struct Outline {
    /// The document's headings, or those of the level that was asked for.
    count: usize,
    /// How many of those the pages hold. The others are deeper, and hidden.
    listed: usize,
    headings: Vec<Summary>,
    /// The level that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    /// The levels that the document has.
    levels: Vec<u8>,
    #[serde(flatten)]
    parsing: Parsing,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize, JsonSchema)]
pub struct SectionText {
    #[serde(flatten)]
    picked: Picked,
    text: String,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum SectionAnswer {
    Outline(Outline),
    Text(SectionText),
}

/// The indices of the headings down to the greatest depth at which they are at most `max_rows`.
fn outer_headings(layout: &Layout, max_rows: usize) -> Vec<usize> {
    let (mut depths, mut rows_by_depth) = (Vec::<usize>::new(), Vec::new());
    for heading in &layout.headings {
        let depth = heading.parent.map_or(0, |parent| depths[parent] + 1);
        depths.push(depth);
        rows_by_depth.resize(rows_by_depth.len().max(depth + 1), 0);
        rows_by_depth[depth] += 1;
    }
    let mut rows = 0;
    let is_listed = |&&more: &&usize| {
        let is_too_short = rows < MIN_OUTLINE_ROWS;
        rows += more;
        is_too_short || rows <= max_rows
    };
    let listed_depths = rows_by_depth.iter().take_while(is_listed).count();
    (0..depths.len()).filter(|&index| depths[index] < listed_depths).collect()
}

impl SectionRequest {
    fn outline(&self, document: &Document, layout: &Layout) -> Result<Outline> {
        let (all, level) = (&layout.headings, self.choice.level());
        let listed = match level {
            Some(_) => (0..all.len()).filter(|&index| self.choice.admits(&all[index])).collect(),
            None => outer_headings(layout, self.paging.rows.unwrap_or(usize::MAX)),
        };
        let (page, rows) = self.paging.listing(listed.len())?;
        let mut locator = Locator::new(document.text);
        let summary = |row: usize| {
            let mut summary = document.summary(&Section::from(&all[listed[row]]), &mut locator)?;
            let next = listed.get(row + 1).copied().unwrap_or(all.len());
            summary.hidden = Some(next - listed[row] - 1).filter(|&hidden| hidden > 0 && level.is_none());
            Ok(summary)
        };
        let levels: std::collections::BTreeSet<_> = all.iter().map(|heading| heading.level).collect();
        Ok(Outline {
            count: if level.is_some() { listed.len() } else { all.len() },
            listed: listed.len(),
            headings: rows.map(summary).collect::<Result<_>>()?,
            level,
            levels: levels.into_iter().collect(),
            parsing: layout.into(),
            page,
        })
    }
}

impl Job for SectionRequest {
    const NAME: &str = "section";
    type Answer = SectionAnswer;

    fn run(&self, context: Context) -> Result<SectionAnswer> {
        self.source.open(context, |document| {
            let layout = document.parse()?;
            let (Section { bytes, .. }, Some(picked)) = self.choice.pick(document, &layout)? else {
                return self.outline(document, &layout).map(SectionAnswer::Outline);
            };
            let wanted_offset = self.choice.offset(document.text)?.unwrap_or(0).saturating_sub(bytes.start);
            let text = &document.text[bytes];
            let (page, shown) = self.paging.text(text, wanted_offset)?;
            Ok(SectionAnswer::Text(SectionText { picked, text: text[shown].into(), page }))
        })
    }
}
