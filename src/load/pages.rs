//! The pages of a converted document, in terms of its lines.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use crate::convert::Converted;
use crate::position::Locator;

/// The pages of a PDF on which some lines lie.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageRange {
    /// From 1.
    pub start_page: usize,
    /// Inclusive.
    end_page: usize,
}

/// Empty for anything but a PDF.
#[derive(Default)]
pub struct Pages {
    /// The line, from 1, on which each page starts. Masking a secret moves bytes, but no line.
    first_lines: Vec<usize>,
}

impl Pages {
    pub(super) fn of(Converted { text, page_starts, .. }: &Converted) -> Self {
        let mut locator = Locator::new(text);
        let first_line = |&start: &usize| if start < text.len() { locator.line(start) } else { usize::MAX };
        Self { first_lines: page_starts.iter().map(first_line).collect() }
    }

    /// The pages of the lines from `first` to `last`, if there are pages.
    pub fn of_lines(&self, first: usize, last: usize) -> Option<PageRange> {
        let page = |line| self.first_lines.partition_point(|&start| start <= line).max(1);
        (!self.first_lines.is_empty()).then(|| PageRange { start_page: page(first), end_page: page(last) })
    }
}

impl Converted {
    /// Where the text of a page is, if the document has that page. It counts from 1.
    pub fn page_bytes(&self, page: usize) -> Option<Range<usize>> {
        let start = *self.page_starts.get(page.checked_sub(1)?)?;
        Some(start..self.page_starts.get(page).copied().unwrap_or(self.text.len()))
    }
}
