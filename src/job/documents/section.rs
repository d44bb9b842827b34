//! The outline of a document, or the text of one section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::around::{AROUND_TOKENS, LONG_LINE_PAGE_BYTES, lines_around};
use super::choice::{Choice, Picked};
use super::page::{Extent, Page};
use super::source::{Caveats, Opened, Source, Summary};
use crate::Result;
use crate::format::Layout;
use crate::job::contract::{Context, Job};
use crate::outline::Section;
use crate::position::Locator;

/// An outline of fewer rows says too little, so it goes a level deeper and comes in pages instead.
const MIN_OUTLINE_ROWS: usize = 4;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct SectionRequest {
    source: Source,
    #[serde(default)]
    choice: Choice,
    #[serde(default)]
    extent: Extent,
    /// An outline leaves out the levels that would take it past so many rows, and also gives its `shallower` forms.
    max_outline_rows: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Outline {
    /// The document's headings, or those of the level that was asked for.
    count: usize,
    /// How many of those the pages hold. The others are deeper, and hidden.
    listed: usize,
    headings: Vec<Summary>,
    /// The same outline with one level less, then with two less, and so on, for whoever finds it too long.
    #[serde(skip_serializing_if = "Option::is_none")]
    shallower: Option<Vec<Vec<Summary>>>,
    /// The level that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    /// The levels that the document has.
    levels: Vec<u8>,
    #[serde(flatten)]
    caveats: Caveats,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize, JsonSchema)]
pub struct SectionText {
    #[serde(flatten)]
    picked: Picked,
    /// The line that was asked for, if `section` is only the lines around it, out of a long text under no heading.
    #[serde(skip_serializing_if = "Option::is_none")]
    around: Option<usize>,
    text: String,
    #[serde(flatten)]
    caveats: Caveats,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum SectionAnswer {
    Outline(Outline),
    Text(SectionText),
}

/// The indices of the headings down to each depth that is worth listing, deepest first: from the greatest at which they
/// are at most `max_rows`, to the least at which they are not too few.
fn outlines_by_depth(layout: &Layout, max_rows: usize) -> Vec<Vec<usize>> {
    let mut depths = Vec::<usize>::new();
    for heading in &layout.headings {
        depths.push(heading.parent.map_or(0, |parent| depths[parent] + 1));
    }
    let mut outlines: Vec<Vec<usize>> = Vec::new();
    for last_depth in 0..=depths.iter().copied().max().unwrap_or(0) {
        let outline: Vec<_> = (0..depths.len()).filter(|&index| depths[index] <= last_depth).collect();
        outlines.retain(|shallower| shallower.len() >= MIN_OUTLINE_ROWS);
        if outline.len() > max_rows && !outlines.is_empty() {
            break;
        }
        outlines.insert(0, outline);
    }
    outlines
}

impl SectionRequest {
    fn outline(&self, document: &Opened, layout: &Layout) -> Result<Outline> {
        let (all, level) = (&layout.headings, self.choice.level());
        let outlines = match (level, self.max_outline_rows) {
            (None, Some(max_rows)) => outlines_by_depth(layout, max_rows),
            _ => vec![(0..all.len()).filter(|&index| self.choice.admits(&all[index])).collect()],
        };
        let (listed, mut locator) = (&outlines[0], Locator::new(document.text));
        let summary = |&index: &usize| {
            let mut summary = document.summary(&Section::from(&all[index]), &mut locator)?;
            summary.signature = all[index].signature(document.text).map(String::from);
            Ok(summary)
        };
        let summaries = listed[..self.extent.rows(listed.len())].iter().map(summary).collect::<Result<Vec<_>>>()?;
        let rows_of = |outline: &Vec<usize>| {
            let row = |(row, index): (usize, &usize)| {
                let mut summary = summaries.get(listed.binary_search(index).ok()?)?.clone();
                let next = outline.get(row + 1).copied().unwrap_or(all.len());
                summary.hidden = Some(next - index - 1).filter(|&hidden| hidden > 0 && level.is_none());
                Some(summary)
            };
            outline.iter().enumerate().map_while(row).collect()
        };
        let levels: std::collections::BTreeSet<_> = all.iter().map(|heading| heading.level).collect();
        Ok(Outline {
            count: if level.is_some() { listed.len() } else { all.len() },
            listed: listed.len(),
            headings: rows_of(listed),
            shallower: (outlines.len() > 1).then(|| outlines[1..].iter().map(rows_of).collect()),
            level,
            levels: levels.into_iter().collect(),
            caveats: document.caveats(layout),
            page: Page::ONLY,
        })
    }
}

impl Job for SectionRequest {
    const NAME: &str = "section";
    type Answer = SectionAnswer;

    fn run(&self, context: Context) -> Result<SectionAnswer> {
        self.source.open(context, |document| {
            let layout = document.outline()?;
            let (mut section, Some(mut picked)) = self.choice.pick(document, &layout)? else {
                return self.outline(document, &layout).map(SectionAnswer::Outline);
            };
            let wanted_offset = self.choice.offset(document.text)?.unwrap_or(0);
            let is_boundless =
                section.heading.is_none() && picked.section.title.is_empty() && picked.section.est > 2 * AROUND_TOKENS;
            let around = self.choice.line().filter(|_| is_boundless);
            if around.is_some() {
                section.bytes = lines_around(document, &section.bytes, wanted_offset)?;
                picked.section = document.summary(&section, &mut Locator::new(document.text))?;
            }
            let text = &document.text[section.bytes.clone()];
            let is_one_long_line = around.is_some() && picked.section.est > 2 * AROUND_TOKENS;
            let extent = if is_one_long_line { self.extent.narrowed(LONG_LINE_PAGE_BYTES) } else { self.extent };
            let (page, shown) = extent.text(text, wanted_offset.saturating_sub(section.bytes.start))?;
            Ok(SectionAnswer::Text(SectionText {
                picked,
                around,
                text: text[shown].into(),
                caveats: document.caveats(&layout),
                page,
            }))
        })
    }
}
