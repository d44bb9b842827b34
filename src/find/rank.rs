//! The close look at one file: it is parsed and split into chunks, and each chunk is scored.
//!
//! To a chunk's own score are added shares of those of its headings, its path, its whole file and its better neighbour,
//! and a reward for how much of the question it covers. The sum is multiplied by the weight of the file's role, and once
//! more if the chunk starts a definition that the question names.

use std::ops::Range;

use super::query::Query;
use super::scan::Scanner;
use super::survey::Candidate;
use super::weights::{
    self, COVERAGE_SHARE, DEFINITION_FACTOR, FILE_SHARE, HEADINGS_SHARE, NEIGHBOUR_SHARE, PATH_SHARE, PREAMBLE_FACTOR,
    Weights,
};
use crate::format::{Kind, Layout};
use crate::load::{Document, Pages};
use crate::split::{Options, Splitter};
use crate::workspace::{Masked, Reader};
use crate::{Counter, Error, Result};

/// Longer source would take too long to parse, and is split as plain text.
const MAX_PARSED_BYTES: usize = 1 << 20;
/// The most tokens in a chunk of source, and of any other text.
const CHUNK_TOKENS: (usize, usize) = (100, 180);
/// However small the budget, a chunk may have so many.
const LEAST_CHUNK_TOKENS: usize = 16;
/// Each heading starts a chunk, unless there are more than this.
const MAX_BREAKS: usize = 50_000;

/// A chunk that holds some of the terms.
pub struct Hit {
    pub bytes: Range<usize>,
    pub score: f64,
    /// The index of the definition or the section that it starts, if the question names that.
    pub named: Option<usize>,
    /// Whether the question is after just that.
    pub comes_first: bool,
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

/// Chunks that are small enough for several to fit `budget`.
fn chunks_of(
    Document { text, format, .. }: Document,
    layout: &Layout,
    budget: usize,
    reader: Reader,
) -> Result<Vec<Range<usize>>> {
    let chunk_tokens = if format.is_source() { CHUNK_TOKENS.0 } else { CHUNK_TOKENS.1 };
    // In data every key is a heading, and one alone says little.
    let breaks = format.kind() != Kind::Data && layout.headings.len() <= MAX_BREAKS;
    let budget =
        if text.len() > MAX_PARSED_BYTES { chunk_tokens } else { chunk_tokens.min(budget / 2).max(LEAST_CHUNK_TOKENS) };
    let options = Options { budget, break_at: if breaks { u8::MAX } else { 0 }, ..Options::default() };
    let splitter = Splitter { text, layout, options, counter: &Counter::Calibrated, control: reader.control };
    let mut chunks: Vec<_> = splitter.split(0..text.len())?.into_iter().map(|chunk| chunk.bytes).collect();
    // A heading with nothing under it but the next one is no answer by itself.
    chunks.dedup_by(|next, before| {
        let starts_section = |bytes: &Range<usize>| {
            layout.heading_at(bytes.start).filter(|&index| layout.headings[index].section.start == bytes.start)
        };
        let is_bare = starts_section(next).is_some_and(|inner| {
            layout.headings[inner].parent.is_some_and(|outer| Some(outer) == starts_section(before))
        }) && !text[before.clone()].trim().contains(['\r', '\n']);
        before.end = if is_bare { next.end } else { before.end };
        is_bare
    });
    Ok(chunks)
}

/// The chunks of a file that hold some of the terms, with their scores.
fn hits_of(
    document: Document,
    layout: &Layout,
    chunks: &[Range<usize>],
    candidate: &Candidate,
    query: &Query,
    weights: &Weights,
) -> Vec<Hit> {
    let (text, mut scanner) = (document.text, Scanner::new(query));
    let score_and_terms = |bytes: &Range<usize>| {
        let (mut times, mut terms) = (vec![0; query.term_count()], 0_u128);
        scanner.scan(&text[bytes.clone()], |_, term| {
            times[term] += 1;
            terms |= 1 << term;
        });
        (weights.score(times.into_iter().enumerate(), bytes.len()), terms)
    };
    let (own, in_chunks): (Vec<_>, Vec<_>) = chunks.iter().map(score_and_terms).unzip();
    let in_path = scanner.terms_in(&candidate.file.place.name);
    let in_titles: Vec<_> = layout.headings.iter().map(|heading| scanner.terms_in(&heading.title(text))).collect();
    let is_named = |&index: &usize| {
        let is_its_name = |name: &Vec<String>| match document.format.kind() {
            Kind::Source => is_called(name, index, text, layout),
            Kind::Data => false,
            _ => layout.headings[index].title(text).trim_matches(['`', '(', ')']).to_lowercase() == name.join("."),
        };
        in_titles[index] != 0 && query.names.iter().any(is_its_name)
    };
    let hit = |(index, bytes): (usize, &Range<usize>)| {
        let starting = layout.headings_in(bytes);
        let named = starting.clone().find(is_named);
        let headings = layout.ancestry(layout.heading_at(bytes.start)).chain(starting);
        let in_headings = headings.fold(0, |terms, heading| terms | in_titles[heading]);
        let neighbours = own[index.saturating_sub(1)..index].iter().chain(own.get(index + 1));
        let sum = own[index]
            + COVERAGE_SHARE * weights.sum(in_chunks[index] | in_headings | in_path)
            + HEADINGS_SHARE * weights.sum(in_headings)
            + PATH_SHARE * weights.sum(in_path & !in_headings)
            + FILE_SHARE * candidate.score
            + NEIGHBOUR_SHARE * neighbours.copied().fold(0.0, f64::max);
        let is_preamble = document.format.is_source()
            && layout.headings.first().is_some_and(|first| bytes.end <= first.section.start);
        let for_place = if named.is_some() {
            DEFINITION_FACTOR
        } else if is_preamble {
            PREAMBLE_FACTOR
        } else {
            1.0
        };
        let factor = weights::of_role(candidate.role, query) * for_place;
        let comes_first = named.is_some() && query.asks_for_names;
        (own[index] > 0.0 || named.is_some()).then(|| Hit {
            bytes: bytes.clone(),
            score: factor * sum,
            named,
            comes_first,
        })
    };
    chunks.iter().enumerate().filter_map(hit).collect()
}

/// Looks closely at a candidate, for an answer within `budget`. Gives `None` if the file can no longer be read.
pub fn rank(
    candidate: &Candidate,
    query: &Query,
    weights: &Weights,
    budget: usize,
    reader: Reader,
) -> Result<Option<Ranked>> {
    let rank = |document: Document, masked| {
        let layout = layout_of(document, reader)?;
        let hits =
            hits_of(document, &layout, &chunks_of(document, &layout, budget, reader)?, candidate, query, weights);
        let (path, text) = (candidate.file.place.name.clone(), document.text.into());
        Ok(Ranked {
            path,
            text,
            layout,
            pages: document.pages(),
            is_converted: document.converted.is_some(),
            masked,
            hits,
        })
    };
    Ok(reader.quote(candidate.file, rank)?.ok())
}
