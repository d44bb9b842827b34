//! The outline, one section, and all the sections of a document.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::document::{Document, Source};
use super::page::{Page, Pager, clip, row_bytes};
use super::{Context, DocumentError, Job};
use crate::format::{Format, Heading, Layout};
use crate::outline::{Section, search, section_at, sections};
use crate::position::Locator;
use crate::{Error, Result};

/// Other matches that an answer lists.
const LISTED_MATCHES: usize = 10;
/// Titles that the error for an unknown one lists.
const LISTED_TITLES: usize = 50;

/// A section without its text.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    level: u8,
    title: String,
    start_line: usize,
    end_line: usize,
    est: usize,
}

#[derive(Serialize, JsonSchema)]
struct Match {
    level: u8,
    title: String,
    line: usize,
}

/// The section that was picked, and the other headings that matched.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Picked {
    section: Summary,
    others: Vec<Match>,
    other_count: usize,
}

/// Which heading is wanted. `line` picks one of a title's matches, or alone the section that holds that line.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    title: Option<String>,
    line: Option<usize>,
    level: Option<u8>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum SectionAnswer {
    Outline {
        count: usize,
        headings: Vec<Summary>,
        #[serde(flatten)]
        page: Page,
    },
    Section {
        #[serde(flatten)]
        picked: Picked,
        text: String,
        #[serde(flatten)]
        page: Page,
    },
}

impl Document<'_> {
    pub(super) fn title(&self, heading: Option<&Heading>) -> String {
        self.pager.title(&heading.map(|heading| heading.title(self.text)).unwrap_or_default())
    }

    fn tokens(&self, section: &Section) -> Result<usize> {
        self.control.check()?;
        self.counter.count(&self.text[section.bytes.clone()], self.control)
    }

    fn summary(&self, section: &Section, est: usize, locator: &mut Locator) -> Summary {
        let (start_line, end_line) = locator.lines(&section.bytes);
        Summary { level: section.level(), title: self.title(section.heading), start_line, end_line, est }
    }

    fn page_of(&self, sections: &[Section]) -> Result<(Page, std::ops::Range<usize>)> {
        self.pager.list(sections.iter().map(|section| row_bytes(&self.title(section.heading))))
    }
}

impl Choice {
    fn admits(&self, heading: &Heading) -> bool {
        self.level.is_none_or(|level| level == heading.level)
    }

    fn title(&self) -> Option<&str> {
        self.title.as_deref().filter(|title| !title.trim().is_empty())
    }

    pub fn names_a_section(&self) -> bool {
        self.title().is_some() || self.line.is_some()
    }

    /// The section that is wanted, and the indices of the other headings that match.
    fn find<'a>(&self, text: &str, layout: &'a Layout) -> Option<(Section<'a>, Vec<usize>)> {
        let headings = &layout.headings;
        let Some(title) = self.title() else {
            let line = self.line.filter(|&line| line <= Locator::new(text).line(text.len().saturating_sub(1)))?;
            let section = match headings.iter().rposition(|heading| heading.line < line && self.admits(heading)) {
                Some(index) => Section::from(&headings[index]),
                None if self.level.is_none() => section_at(text, layout, 0),
                None => return None,
            };
            return Some((section, Vec::new()));
        };
        let mut matches = search(text, headings, title);
        matches.retain(|&index| self.admits(&headings[index]));
        let best = matches.iter().position(|&index| self.line.is_none_or(|line| line == headings[index].line + 1))?;
        Some((Section::from(&headings[matches.remove(best)]), matches))
    }

    fn not_found(&self, text: &str, headings: &[Heading]) -> Error {
        let parts = [
            self.title().map(|title| format!("\"{}\"", clip(title, 120))),
            self.level.map(|level| format!("level={level}")),
            self.line.map(|line| format!("line={line}")),
        ];
        let titles = headings
            .iter()
            .take(LISTED_TITLES)
            .map(|heading| {
                format!(
                    "[H{}] {} | line={}",
                    heading.level,
                    Pager(Some(1)).title(&heading.title(text)),
                    heading.line + 1
                )
            })
            .collect();
        Error::from(DocumentError::NoHeading {
            wanted: parts.into_iter().flatten().collect::<Vec<_>>().join(" "),
            titles,
            total: headings.len(),
        })
    }

    /// The section that is wanted.
    pub fn pick<'a>(&self, document: &Document, layout: &'a Layout) -> Result<(Section<'a>, Picked)> {
        let (text, headings) = (document.text, &layout.headings);
        let (section, others) = self.find(text, layout).ok_or_else(|| self.not_found(text, headings))?;
        let listed = others.iter().take(LISTED_MATCHES).map(|&other| &headings[other]);
        let picked = Picked {
            section: document.summary(&section, document.tokens(&section)?, &mut Locator::new(text)),
            others: listed
                .map(|other| Match { level: other.level, title: document.title(Some(other)), line: other.line + 1 })
                .collect(),
            other_count: others.len(),
        };
        Ok((section, picked))
    }

    fn answer(&self, document: &Document) -> Result<SectionAnswer> {
        let text = document.text;
        let layout = Format::of(None).parse(text, document.control)?;
        let headings = &layout.headings;
        if self.names_a_section() {
            let (section, picked) = self.pick(document, &layout)?;
            let (page, text) = document.pager.text(&text[section.bytes])?;
            return Ok(SectionAnswer::Section { picked, text: text.into(), page });
        }
        let admitted = (0..headings.len()).filter(|&index| self.admits(&headings[index]));
        let outline: Vec<_> = admitted.map(|index| Section::from(&headings[index])).collect();
        let (page, shown) = document.page_of(&outline)?;
        let mut locator = Locator::new(text);
        let summaries =
            outline[shown].iter().map(|section| Ok(document.summary(section, document.tokens(section)?, &mut locator)));
        Ok(SectionAnswer::Outline { count: outline.len(), headings: summaries.collect::<Result<_>>()?, page })
    }
}

/// How to cut a document into sections.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SectionsRequest {
    source: Source,
    level: u8,
    budget: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct SectionsAnswer {
    count: usize,
    level: u8,
    /// Of the whole text.
    tokens: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<usize>,
    /// How many sections exceed the budget.
    over: usize,
    /// The number, from 1, of the first section on this page.
    first: usize,
    sections: Vec<Summary>,
    #[serde(flatten)]
    page: Page,
}

impl SectionsRequest {
    fn answer(&self, document: &Document) -> Result<SectionsAnswer> {
        let (&Self { level, budget, .. }, text) = (self, document.text);
        let layout = Format::of(None).parse(text, document.control)?;
        let all = sections(text, &layout, 0..text.len(), level);
        let (page, shown) = document.page_of(&all)?;
        let sizes = all.iter().map(|section| document.tokens(section)).collect::<Result<Vec<_>>>()?;
        let mut locator = Locator::new(text);
        Ok(SectionsAnswer {
            count: all.len(),
            level,
            tokens: document.counter.count(text, document.control)?,
            budget,
            over: sizes.iter().filter(|&&size| budget.is_some_and(|budget| size > budget)).count(),
            first: shown.start + 1,
            sections: shown.map(|index| document.summary(&all[index], sizes[index], &mut locator)).collect(),
            page,
        })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SectionRequest {
    source: Source,
    choice: Choice,
}

impl Job for SectionRequest {
    const NAME: &str = "section";
    type Answer = SectionAnswer;

    fn run(&self, context: Context) -> Result<SectionAnswer> {
        self.source.open(context, |document| self.choice.answer(document))
    }
}

impl Job for SectionsRequest {
    const NAME: &str = "sections";
    type Answer = SectionsAnswer;

    fn run(&self, context: Context) -> Result<SectionsAnswer> {
        self.source.open(context, |document| self.answer(document))
    }
}
