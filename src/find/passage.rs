//! A stretch of a ranked file as the caller gets it.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::rank::Ranked;
use crate::Result;
use crate::load::PageRange;
use crate::outline::readable;
use crate::position::Locator;
use crate::workspace::Reader;

const MAX_TITLE_CHARS: usize = 60;
/// Of the headings above a passage, only so many inner ones are given.
const MAX_HEADINGS: usize = 4;

/// Some of a file's own lines.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Passage {
    /// Its file.
    pub path: String,
    /// From 1.
    pub start_line: usize,
    /// Inclusive.
    pub end_line: usize,
    /// The titles of the sections that it starts in, outermost first.
    pub headings: Vec<String>,
    /// Without the last line's break. Of a very long line it may hold only a part.
    pub text: String,
    /// The tokens in `text`.
    pub est: usize,
    #[serde(flatten)]
    pages: Option<PageRange>,
    /// Whether its lines are those of a document's text as we read it, and not of the file itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    converted: Option<bool>,
}

/// A place that matches, and had no room.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Lead {
    /// Its file.
    pub path: String,
    /// From 1.
    pub line: usize,
    /// Inclusive.
    end_line: usize,
    /// That of its section, or empty.
    pub title: String,
    /// In a PDF, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<usize>,
    /// As of a passage.
    #[serde(skip_serializing_if = "Option::is_none")]
    converted: Option<bool>,
}

impl Ranked {
    /// `bytes` without blank lines at its start or white space at its end.
    pub(super) fn trimmed(&self, bytes: &Range<usize>) -> Range<usize> {
        let text = self.text[bytes.clone()].trim_end();
        let blank = &text[..text.len() - text.trim_start().len()];
        let line_rest =
            self.text[bytes.start + text.len()..bytes.end].find(['\r', '\n']).unwrap_or(bytes.len() - text.len());
        bytes.start + blank.rfind(['\r', '\n']).map_or(0, |end| end + 1)..bytes.start + text.len() + line_rest
    }

    /// The titles of the sections that hold the first word of `bytes`, outermost first.
    pub(super) fn titles(&self, bytes: &Range<usize>) -> Vec<String> {
        let first_word = bytes.end - self.text[bytes.clone()].trim_start().len();
        let above = self.layout.ancestry(self.layout.heading_at(first_word)).take(MAX_HEADINGS);
        let title = |index: usize| {
            let mut title = readable(self.layout.headings[index].title(&self.text)).into_owned();
            if let Some((end, _)) = title.char_indices().nth(MAX_TITLE_CHARS) {
                title.replace_range(end.., "…");
            }
            title
        };
        let mut titles: Vec<_> = above.map(title).collect();
        titles.reverse();
        titles
    }

    pub(super) fn passage(&self, bytes: &Range<usize>, reader: Reader) -> Result<Passage> {
        let bytes = self.trimmed(bytes);
        let (start_line, end_line) = Locator::new(&self.text).lines(&bytes);
        let (headings, text) = (self.titles(&bytes), &self.text[bytes]);
        Ok(Passage {
            path: self.path.clone(),
            start_line,
            end_line,
            headings,
            text: text.into(),
            est: reader.counter.count(text, reader.control)?,
            pages: self.pages.of_lines(start_line, end_line),
            converted: self.is_converted.then_some(true),
        })
    }

    pub(super) fn lead(&self, bytes: &Range<usize>) -> Lead {
        let (line, end_line) = Locator::new(&self.text).lines(&self.trimmed(bytes));
        let (title, page) = (self.titles(bytes).pop().unwrap_or_default(), self.pages.of_lines(line, line));
        Lead {
            path: self.path.clone(),
            line,
            end_line,
            title,
            page: page.map(|pages| pages.start_page),
            converted: self.is_converted.then_some(true),
        }
    }
}
