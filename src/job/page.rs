//! Cuts an answer down to one page. JavaScript, which knows how an answer is worded, says how large a page is.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::document::DocumentError;

/// Which page is wanted. The default is an answer in one piece.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Paging {
    /// From 1.
    page: Option<usize>,
    /// The rows on a page of a listing.
    pub rows: Option<usize>,
    /// The most bytes on a page of text.
    text_bytes: Option<usize>,
}

/// Which page an answer is.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Page {
    page: usize,
    pages: usize,
}

impl Paging {
    fn page_of(self, pages: usize, default: usize) -> Result<Page> {
        match self.page.unwrap_or(default) {
            page if (1..=pages).contains(&page) => Ok(Page { page, pages }),
            asked => Err(DocumentError::NoSuchPart { argument: "page", asked, last: pages }.into()),
        }
    }

    /// The page of a listing of `count` rows, and the rows on it.
    pub fn listing(self, count: usize) -> Result<(Page, Range<usize>)> {
        let size = self.rows.unwrap_or(count).max(1);
        let page = self.page_of(count.div_ceil(size).max(1), 1)?;
        Ok((page, (page.page - 1) * size..count.min(page.page * size)))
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
        let page = self.page_of(starts.len(), starts.partition_point(|&start| start <= wanted_offset))?;
        Ok((page, starts[page.page - 1]..starts.get(page.page).copied().unwrap_or(text.len())))
    }
}
