//! Picks the section that a request names.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::source::{Opened, Summary};
use crate::error::document::{DocumentError, Match};
use crate::format::{Heading, Layout};
use crate::outline::{Section, holding, nearest, search, section_at};
use crate::position::{Locator, line_offset};
use crate::{Error, Result};

/// Headings in each list of other matches or of suggestions.
const LISTED_HEADINGS: usize = 8;
/// If a document has no more headings than this, the error for an unknown title lists them all.
const FEW_HEADINGS: usize = 20;

/// Which section is wanted. `line` picks one of a title's matches, or alone the section that holds that line.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    title: Option<String>,
    line: Option<usize>,
    level: Option<u8>,
}

/// The section that was picked, and the other headings that matched.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Picked {
    pub section: Summary,
    others: Vec<Match>,
    other_count: usize,
}

fn listed(document: &Opened, layout: &Layout, indices: impl IntoIterator<Item = usize>) -> Vec<Match> {
    let describe = |heading: &Heading| Match {
        level: heading.level,
        title: document.title(heading),
        line: heading.line + 1,
        parent: heading.parent.map(|parent| document.title(&layout.headings[parent])),
    };
    indices.into_iter().map(|index| describe(&layout.headings[index])).collect()
}

impl Choice {
    pub fn level(&self) -> Option<u8> {
        self.level
    }

    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub fn admits(&self, heading: &Heading) -> bool {
        self.level.is_none_or(|level| level == heading.level)
    }

    fn title(&self) -> Option<&str> {
        self.title.as_deref().filter(|title| !title.trim().is_empty())
    }

    pub fn names_a_section(&self) -> bool {
        self.title().is_some() || self.line.is_some()
    }

    /// Where the wanted line's first word is, if a line is wanted.
    pub fn offset(&self, text: &str) -> Result<Option<usize>> {
        let Some(asked) = self.line else { return Ok(None) };
        let start = line_offset(text, asked).ok_or_else(|| {
            let last = Locator::new(text).line(text.len().saturating_sub(1));
            DocumentError::NoSuchPart { argument: "line", asked, last }
        })?;
        Ok(Some((text.len() - text[start..].trim_start_matches([' ', '\t']).len()).min(text.len() - 1)))
    }

    /// The number and the text of the PDF's page that a title such as `page 12` or `第 12 页` names.
    fn page(&self, document: &Opened) -> Result<Option<(usize, Range<usize>)>> {
        let (Some(title), Some((_, converted))) = (self.title(), document.document.converted) else { return Ok(None) };
        let title = title.trim().to_lowercase();
        let number = title.strip_prefix("page").or_else(|| title.strip_prefix('第')?.strip_suffix('页'));
        let (last, number) = (converted.page_starts.len(), number.and_then(|number| number.trim().parse().ok()));
        let Some(asked) = number.filter(|_| last > 0) else { return Ok(None) };
        match converted.page_bytes(asked) {
            None => Err(DocumentError::NoSuchPart { argument: "page", asked, last }.into()),
            Some(bytes) if bytes.is_empty() => Err(DocumentError::TextlessPage { page: asked }.into()),
            Some(bytes) => Ok(Some((asked, bytes))),
        }
    }

    /// The section that is wanted, and the indices of the other headings that match.
    fn find<'a>(&self, document: &Opened, layout: &'a Layout) -> Result<Option<(Section<'a>, Vec<usize>)>> {
        let (headings, offset) = (&layout.headings, self.offset(document.text)?);
        let Some(title) = self.title() else {
            let Some(offset) = offset else { return Ok(None) };
            let of_level = layout.ancestry(layout.heading_at(offset)).find(|&index| self.admits(&headings[index]));
            let under_none = || self.level.is_none().then(|| section_at(document.text, layout, offset));
            return Ok(of_level
                .map(|index| Section::from(&headings[index]))
                .or_else(under_none)
                .map(|section| (section, Vec::new())));
        };
        let mut matches = search(document.text, layout, title, document.control)?;
        matches.retain(|&index| self.admits(&headings[index]));
        let starting = matches.iter().position(|&index| self.line.is_none_or(|line| line == headings[index].line + 1));
        let around =
            || matches.iter().position(|&index| offset.is_some_and(|offset| headings[index].section.contains(&offset)));
        Ok(starting.or_else(around).map(|best| (Section::from(&headings[matches.remove(best)]), matches)))
    }

    fn not_found(&self, document: &Opened, layout: &Layout) -> Result<Error> {
        let (&Opened { text, control, .. }, total) = (document, layout.headings.len());
        let (mut near, mut held) = (Vec::new(), Vec::new());
        if let Some(title) = self.title() {
            near = nearest(text, layout, title, LISTED_HEADINGS, control)?;
            held = holding(text, layout, title, LISTED_HEADINGS, control)?;
            held.retain(|index| !near.contains(index));
        }
        Ok(DocumentError::NoHeading {
            title: self.title().map(String::from),
            level: self.level,
            line: self.line,
            total,
            unparsed: layout.is_unparsed,
            syntax_error_lines: layout.syntax_error_lines.clone(),
            kind: document.kind(),
            titles: listed(document, layout, (0..total).take_while(|_| total <= FEW_HEADINGS)),
            nearest: listed(document, layout, near),
            holding: listed(document, layout, held),
        }
        .into())
    }

    /// The section that is wanted. If the request names none, that is the whole document, and nothing is said of it.
    pub fn pick<'a>(&self, document: &Opened, layout: &'a Layout) -> Result<(Section<'a>, Option<Picked>)> {
        if !self.names_a_section() {
            return Ok((Section { heading: None, bytes: 0..document.text.len() }, None));
        }
        if let Some((page, bytes)) = self.page(document)? {
            let section = Section { heading: None, bytes };
            let mut summary = document.summary(&section, &mut Locator::new(document.text))?;
            summary.title = format!("page {page}");
            return Ok((section, Some(Picked { section: summary, others: Vec::new(), other_count: 0 })));
        }
        let Some((section, others)) = self.find(document, layout)? else {
            return Err(self.not_found(document, layout)?);
        };
        let picked = Picked {
            section: document.summary(&section, &mut Locator::new(document.text))?,
            other_count: others.len(),
            others: listed(document, layout, others.into_iter().take(LISTED_HEADINGS)),
        };
        Ok((section, Some(picked)))
    }
}
