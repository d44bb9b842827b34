//! Cuts answers into pages that stay under the 50,000 bytes at which dsh cuts a tool result.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::DocumentError;
use crate::Result;

/// What one page holds. The rest of the 50,000 is for the summary, the hints and one last row of each list.
const PAGE_BYTES: usize = 40_000;
/// The most that a rendered row adds to its title, path or preview.
const ROW_BYTES: usize = 80;
/// Characters of a title that a paged answer keeps.
const TITLE_CHARS: usize = 120;

/// Which page an answer is.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Page {
    page: usize,
    pages: usize,
}

/// The page that was asked for, from 1, or `None` for the whole answer.
#[derive(Clone, Copy)]
pub struct Pager(pub Option<usize>);

/// The first `max_chars` characters of `text`, and an ellipsis if there are more.
pub fn clip(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The most bytes that a row showing `text` renders to. A control character is shown as a three-byte symbol.
pub fn row_bytes(text: &str) -> usize {
    ROW_BYTES + text.len() + 2 * text.chars().filter(|character| character.is_control()).count()
}

impl Page {
    /// The rows on this page, of a list that is spread evenly over all the pages.
    pub fn rows(self, row_bytes: &[usize]) -> Range<usize> {
        let share = row_bytes.iter().sum::<usize>().div_ceil(self.pages);
        let rows_before = |page: usize| {
            let starts = row_bytes.iter().scan(0, |end, bytes| Some(std::mem::replace(end, *end + bytes)));
            starts.take_while(|&start| start < page * share).count()
        };
        rows_before(self.page - 1)..rows_before(self.page)
    }
}

impl Pager {
    fn of(self, pages: usize) -> Result<Page> {
        match self.0 {
            None => Ok(Page { page: 1, pages: 1 }),
            Some(page) if (1..=pages).contains(&page) => Ok(Page { page, pages }),
            Some(asked) => Err(DocumentError::NoSuchPart { argument: "page", asked, last: pages }.into()),
        }
    }

    /// The page of an answer made of lists with rows of these sizes.
    pub fn lists(self, row_bytes: &[&[usize]]) -> Result<Page> {
        self.of(row_bytes.iter().copied().flatten().sum::<usize>().div_ceil(PAGE_BYTES).max(1))
    }

    /// The page of one list, and its rows.
    pub fn list(self, row_bytes: impl Iterator<Item = usize>) -> Result<(Page, Range<usize>)> {
        let row_bytes: Vec<_> = row_bytes.collect();
        let page = self.lists(&[&row_bytes])?;
        Ok((page, page.rows(&row_bytes)))
    }

    /// The page of a text. Pages end at a line where they can, and join back into the text.
    pub fn text(self, text: &str) -> Result<(Page, &str)> {
        let mut cuts = vec![0];
        let mut start = 0;
        while self.0.is_some() && text.len() - start > PAGE_BYTES {
            let (half, full) = (start + PAGE_BYTES / 2, text.floor_char_boundary(start + PAGE_BYTES));
            start = memchr::memrchr(b'\n', &text.as_bytes()[half..full]).map_or(full, |index| half + index + 1);
            cuts.push(start);
        }
        cuts.push(text.len());
        let page = self.of(cuts.len() - 1)?;
        Ok((page, &text[cuts[page.page - 1]..cuts[page.page]]))
    }

    /// A title as the answer shows it.
    pub fn title(self, title: &str) -> String {
        if self.0.is_some() && title.len() > TITLE_CHARS { clip(title, TITLE_CHARS) } else { title.into() }
    }
}
