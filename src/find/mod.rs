//! Finds the passages that answer a question, with no model and no index.
//!
//! Parsing is far slower than scanning, so a search looks twice:
//!
//! 1. The question becomes terms: the stems of its words, and their pairs (`query`, `words`).
//! 2. Every file is scanned for them (`scan`). That shows which terms are rare and which files are promising (`survey`).
//! 3. The best few dozen files are parsed and split into chunks, and each chunk is scored (`rank`, `weights`).
//! 4. The best chunks are widened and merged into passages until the budget is used (`choose`, `passage`).

mod choose;
mod passage;
mod query;
mod rank;
mod scan;
mod survey;
mod weights;
mod words;

use rayon::prelude::*;

pub use passage::{Lead, Passage};
pub use query::Query;

use crate::Result;
use crate::workspace::{Found, Masked, Reader, Skipped, Textless};

/// What a search has found.
pub struct Findings {
    /// The best first.
    pub passages: Vec<Passage>,
    /// The next best places.
    pub more: Vec<Lead>,
    /// The words of the question that no file holds.
    pub absent: Vec<String>,
    /// The secrets that the passages lack.
    pub masked: Vec<Masked>,
    /// How many files were read.
    pub searched: usize,
    /// Those that could not be.
    pub skipped: Vec<Skipped>,
    /// The pages that had no text to search.
    pub textless: Vec<Textless>,
}

/// Searches `files`. The passages fit `budget` with a line for each one's path and headings; if the answer `is_brief`,
/// weaker matches do not fill it.
pub fn find(query: &Query, files: &[Found], budget: usize, is_brief: bool, reader: Reader) -> Result<Findings> {
    let survey::Survey { weights, candidates, absent, searched, skipped, textless } =
        survey::survey(files, query, reader)?;
    let ranked =
        candidates.par_iter().with_max_len(1).map(|candidate| rank::rank(candidate, query, &weights, budget, reader));
    let ranked: Vec<_> = ranked.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let (passages, more) = choose::choose(&ranked, budget, is_brief, reader)?;
    let is_shown = |Masked { path, line }: &Masked| {
        passages.iter().any(|passage| passage.path == *path && (passage.start_line..=passage.end_line).contains(line))
    };
    let masked = ranked.into_iter().flat_map(|file| file.masked).filter(is_shown).collect();
    Ok(Findings { passages, more, absent, masked, searched, skipped, textless })
}
