//! The close look at one file: it is parsed and split into chunks, and each chunk is scored.
//!
//! To a chunk's own score are added shares of those of its headings, its path, its whole file and its better neighbour.
//! The sum is multiplied by the weight of the file's role, and once more if the chunk starts a definition that the question
//! names.

use std::ops::Range;

use super::query::Query;
use super::scan::Scanner;
use super::survey::Candidate;
use super::weights::{self, Weights, tune};
use crate::format::{Heading, Layout};
use crate::load::{Document, Pages};
use crate::split::{Options, Splitter};
use crate::workspace::{Masked, Reader};
use crate::{Counter, Error, Result};

/// Longer source would take too long to parse, and is split as plain text.
const MAX_PARSED_BYTES: usize = 1 << 20;

/// A chunk that holds some of the terms.
pub struct Hit {
    pub bytes: Range<usize>,
    pub score: f64,
    /// The index of the definition that it starts, if the question names that.
    pub named: Option<usize>,
}

/// A file that has been looked at closely.
pub struct Ranked {
    pub path: String,
    pub text: String,
    pub layout: Layout,
    pub pages: Pages,
    pub is_converted: bool,
    pub masked: Vec<Masked>,
    pub hits: Vec<Hit>,
}

fn layout_of(Document { text, format, .. }: Document, reader: Reader) -> Result<Layout> {
    if format.is_source() && text.len() > MAX_PARSED_BYTES {
        return Ok(Layout::default());
    }
    match format.parse(text, reader.control) {
        Err(Error::Limit { .. }) => Ok(Layout::default()),
        parsed => parsed,
    }
}

/// Whether the definition `index` is called `name`. Of a name such as `Queue.push`, each earlier part must stand before
/// the last in its title, or be the title of a definition around it.
fn is_called(name: &[String], index: usize, text: &str, layout: &Layout) -> bool {
    let title = |index: usize| layout.headings[index].title(text).to_lowercase();
    let has = |title: &str, part: &String| title.split(['.', ':', ' ', '<']).any(|own| own == part);
    let Some((last, earlier)) = name.split_last() else { return false };
    title(index).rsplit(['.', ':']).next() == Some(last)
        && earlier.last().is_none_or(|owner| layout.ancestry(Some(index)).any(|above| has(&title(above), owner)))
}

/// Scores the chunks of a candidate, which have at most `chunk_tokens` each.
pub fn rank(
    candidate: &Candidate,
    query: &Query,
    weights: &Weights,
    chunk_tokens: usize,
    reader: Reader,
) -> Result<Option<Ranked>> {
    let rank = |document: Document, masked| {
        let (text, layout, path) = (document.text, layout_of(document, reader)?, &candidate.file.place.name);
        let options = Options { budget: chunk_tokens, break_at: tune("break", 0.0) as u8, ..Options::default() };
        let splitter =
            Splitter { text, layout: &layout, options, counter: &Counter::Calibrated, control: reader.control };
        let chunks = splitter.split(0..text.len())?;

        let mut scanner = Scanner::new(query);
        let mut own_score = |bytes: &Range<usize>| {
            let mut times = vec![0; query.term_count()];
            scanner.scan(&text[bytes.clone()], |_, term| times[term] += 1);
            weights.score(times.into_iter().enumerate(), bytes.len(), tune("b", 0.75))
        };
        let own: Vec<_> = chunks.iter().map(|chunk| own_score(&chunk.bytes)).collect();
        let in_path = scanner.terms_in(path);
        let in_titles: Vec<_> =
            layout.headings.iter().map(|heading: &Heading| scanner.terms_in(&heading.title(text))).collect();
        let is_named = |&index: &usize| {
            document.format.is_source()
                && in_titles[index] != 0
                && query.names.iter().any(|name| is_called(name, index, text, &layout))
        };

        let hit = |index: usize| {
            let bytes = chunks[index].bytes.clone();
            let starting = layout.headings_in(&bytes);
            let headings = layout.ancestry(layout.heading_at(bytes.start)).chain(starting.clone());
            let in_headings = headings.fold(0, |terms, heading| terms | in_titles[heading]);
            let neighbour = own[index.saturating_sub(1)..index]
                .iter()
                .chain(own.get(index + 1))
                .fold(0.0, |best: f64, &score| best.max(score));
            let named = starting.into_iter().find(is_named);
            let sum = own[index]
                + tune("head", 0.4) * weights.sum(in_headings)
                + tune("path", 0.4) * weights.sum(in_path & !in_headings)
                + tune("file", 0.5) * candidate.score
                + tune("near", 0.2) * neighbour;
            let score =
                sum * weights::of_role(candidate.role, query) * if named.is_some() { tune("def", 1.5) } else { 1.0 };
            (own[index] > 0.0 || named.is_some()).then_some(Hit { bytes, score, named })
        };
        let hits = (0..chunks.len()).filter_map(hit).collect();
        Ok(Ranked {
            path: path.clone(),
            text: text.into(),
            layout,
            pages: document.pages(),
            is_converted: document.converted.is_some(),
            masked,
            hits,
        })
    };
    // A file that has just been scanned is skipped only if it has changed since.
    Ok(reader.quote(candidate.file, rank)?.ok())
}
