//! Lists the sections of a document, or those inside one section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::choice::{Choice, Picked};
use super::page::{Extent, Page};
use super::source::{Caveats, Opened, Source, Summary};
use crate::Result;
use crate::job::contract::{Context, Job};
use crate::outline::{Section, sections};
use crate::position::Locator;

/// The level that a whole document is cut at, unless the request names one.
const DEFAULT_LEVEL: u8 = 2;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SectionsRequest {
    source: Source,
    #[serde(default)]
    choice: Choice,
    /// Cut at headings of this level and higher. Left out, a section is cut at the highest headings inside it.
    level: Option<u8>,
    budget: Option<usize>,
    #[serde(default)]
    extent: Extent,
}

#[derive(Serialize, JsonSchema)]
pub struct SectionsAnswer {
    count: usize,
    level: u8,
    /// Of the whole text, or of the section that was picked.
    tokens: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<usize>,
    /// How many sections exceed the budget.
    over: usize,
    /// The number, from 1, of the first section on this page.
    first: usize,
    sections: Vec<Summary>,
    #[serde(flatten)]
    picked: Option<Picked>,
    #[serde(flatten)]
    caveats: Caveats,
    #[serde(flatten)]
    page: Page,
}

impl SectionsRequest {
    fn list(&self, document: &Opened) -> Result<SectionsAnswer> {
        let (text, layout) = (document.text, document.outline()?);
        let (whole, picked) = self.choice.pick(document, &layout)?;
        let inside = |section: &Section| layout.headings_in(&(section.bytes.start + 1..section.bytes.end));
        let highest_inside = whole.heading.map(|heading| {
            layout.headings[inside(&whole)].iter().map(|inner| inner.level).min().unwrap_or(heading.level)
        });
        let level = self.level.or(highest_inside).unwrap_or(DEFAULT_LEVEL);
        let all = sections(text, &layout, whole.bytes.clone(), level);

        let mut over = 0;
        if let Some(budget) = self.budget {
            for section in &all {
                over += usize::from(document.tokens(section)? > budget);
            }
        }
        let mut locator = Locator::new(text);
        let summary = |section: &Section| {
            let mut summary = document.summary(section, &mut locator)?;
            summary.hidden = Some(inside(section).len()).filter(|&hidden| hidden > 0);
            Ok(summary)
        };
        Ok(SectionsAnswer {
            count: all.len(),
            level,
            tokens: document.tokens(&whole)?,
            budget: self.budget,
            over,
            first: 1,
            sections: all[..self.extent.rows(all.len())].iter().map(summary).collect::<Result<_>>()?,
            picked,
            caveats: document.caveats(&layout),
            page: Page::ONLY,
        })
    }
}

impl Job for SectionsRequest {
    const NAME: &str = "sections";
    type Answer = SectionsAnswer;

    fn run(&self, context: Context) -> Result<SectionsAnswer> {
        self.source.open(context, |document| self.list(document))
    }
}
