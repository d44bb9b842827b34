//! Keeps what crosses to JavaScript small: the first rows of a listing, or one page of a text.
//!
//! A listing is cut into pages in `report/pages.js`, which knows how its rows are worded.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::document::DocumentError;

/// How much is wanted. The default is an answer in one piece.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Extent {
    /// A listing ends after so many rows.
    max_rows: Option<usize>,
    /// The most bytes on a page of text.
    text_bytes: Option<usize>,
    /// Which page of a text, from 1.
    page: Option<usize>,
}

/// Which page an answer is.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Page {
    page: usize,
    pages: usize,
}

impl Page {
    pub const ONLY: Self = Self { page: 1, pages: 1 };
}

impl Extent {
    /// How many of a listing's `count` rows are wanted.
    pub fn rows(self, count: usize) -> usize {
        self.max_rows.map_or(count, |max| max.min(count))
    }

    /// The same, with pages of text of at most `max_bytes`.
    pub fn narrowed(self, max_bytes: usize) -> Self {
        Self { text_bytes: self.text_bytes.map(|bytes| bytes.min(max_bytes)), ..self }
    }

    /// The page of a text; unless another was asked for, the one that holds the byte at `wanted_offset`. Pages end at a
    /// line where they can, and join back into the text.
    pub fn text(self, text: &str, wanted_offset: usize) -> Result<(Page, Range<usize>)> {
        let size = self.text_bytes.unwrap_or(text.len()).max(2 * char::MAX.len_utf8());
        let (mut starts, mut start) = (vec![0], 0);
        while text.len() - start > size {
            let (half, full) = (start + size / 2, text.floor_char_boundary(start + size));
            start = memchr::memrchr(b'\n', &text.as_bytes()[half..full]).map_or(full, |index| half + index + 1);
            starts.push(start);
        }
        let (page, pages) =
            (self.page.unwrap_or(starts.partition_point(|&start| start <= wanted_offset)), starts.len());
        if !(1..=pages).contains(&page) {
            return Err(DocumentError::NoSuchPart { argument: "page", asked: page, last: pages }.into());
        }
        Ok((Page { page, pages }, starts[page - 1]..starts.get(page).copied().unwrap_or(text.len())))
    }
}
