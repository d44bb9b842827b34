//! One pass through the files: what it offers each of them, and when it has looked far enough.

use super::markup;
use super::shelf::{Item, Reader};
use crate::Result;
use crate::format::Format;

/// How many files are counted in parallel.
pub const COUNTED_TOGETHER: usize = 64;
/// Parsing is far slower than counting, so only as many files are parsed in parallel as will probably be needed: one
/// for each so many tokens that are left. Few outlines are larger.
const TOKENS_PER_OUTLINE: usize = 250;
/// A pass ends once less than one part in this many of the budget is left for it.
const FULL_PARTS: usize = 200;
/// Bundles are parsed only to fill more than one part in this many of the budget.
const BUNDLE_PARTS: usize = 10;
/// A pass parses no more files once so many outlines have been too large.
const MAX_OUTLINE_MISSES: usize = 32;
/// Any other pass ends once so many files have been too large, and one more for each token that is left. Looking through
/// a whole tree for a file that is small enough would take long and add next to nothing.
const MAX_MISSES: usize = 200;

/// How a file appears in a prompt.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Absent,
    Name,
    /// With the index among its outlines.
    Outline(usize),
    Whole,
}

/// A form, and its tokens.
pub type Offer = (Form, usize);

/// The kind of form that a pass gives.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Whole,
    /// Of any file but a bundle.
    Outlines,
    BundleOutlines,
    Names,
}

impl Pass {
    /// Whether it may have something for a file that now has `form`, as far as can be told without reading the file.
    pub fn concerns(self, item: &Item, form: Form) -> bool {
        match (self, item.known()) {
            (_, Some(Err(_))) => false,
            _ if form == Form::Whole => false,
            (Self::Whole, _) => true,
            (Self::Outlines, _) => !Format::of(Some(&item.file.place.name)).is_plain(),
            (Self::BundleOutlines, known) => matches!(known, Some(Ok(whole)) if whole.is_bundle),
            (Self::Names, _) => form == Form::Absent,
        }
    }

    /// The forms that it has for a file, fullest first.
    pub fn offers(self, item: &Item, reader: Reader) -> Result<Vec<Offer>> {
        if self == Self::Names {
            return Ok(vec![(Form::Name, reader.count(&markup::name(&item.file.place.name))?)]);
        }
        let Some(whole) = item.whole(reader)? else { return Ok(Vec::new()) };
        Ok(match self {
            Self::Whole => vec![(Form::Whole, whole.tokens)],
            Self::Outlines if whole.is_bundle => Vec::new(),
            _ => (item.outlines(reader)?.iter().enumerate())
                .filter(|(_, outline)| outline.tokens < whole.tokens)
                .map(|(index, outline)| (Form::Outline(index), outline.tokens))
                .collect(),
        })
    }

    /// For how many files it works out the offers in parallel, with `left_tokens` to fill, after `misses`.
    pub fn files_together(self, left_tokens: usize, misses: usize) -> usize {
        match self {
            Self::Whole | Self::Names => COUNTED_TOGETHER,
            Self::Outlines => (left_tokens / TOKENS_PER_OUTLINE).min(MAX_OUTLINE_MISSES.saturating_sub(misses)).max(4),
            Self::BundleOutlines => 2,
        }
    }

    /// Whether it ends here, with `left_tokens` to fill, after `misses` files for which all its offers were too large.
    pub fn is_over(self, left_tokens: usize, misses: usize, budget: usize) -> bool {
        let (parts, max_misses) = match self {
            Self::Whole | Self::Names => (FULL_PARTS, left_tokens.saturating_add(MAX_MISSES)),
            Self::Outlines => (FULL_PARTS, MAX_OUTLINE_MISSES),
            Self::BundleOutlines => (BUNDLE_PARTS, MAX_OUTLINE_MISSES),
        };
        left_tokens <= budget / parts || misses >= max_misses
    }
}
