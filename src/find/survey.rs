//! The first look at the files: every one is scanned for the terms, and none is parsed.
//!
//! That tells how rare each term is, and which files are worth a close look. In place of passages it has *stretches*, of
//! a fixed number of bytes.

use rayon::prelude::*;

use super::query::{Query, Term};
use super::scan::Scanner;
use super::weights::{self, DEFINITION_FACTOR, FILE_SHARE, PATH_SHARE, Weights};
use crate::Result;
use crate::load::Document;
use crate::workspace::{Found, Reader, Role, Skipped, Textless};

/// About as long as a chunk.
const STRETCH_BYTES: usize = 640;
/// Of a file's stretches, so many with different terms are kept, until it is known which terms are rare.
const KEPT_STRETCHES: usize = 24;
/// The most files that get a close look.
const MAX_CANDIDATES: usize = 32;
/// None gets it whose promise is less than this share of the best.
const LEAST_PROMISE: f64 = 0.35;
/// Nor do any more once so much source has been taken, which is parsed in some 50 ms.
const MAX_WORK_BYTES: usize = 250_000;
/// Other text is parsed and split this many times as fast.
const TEXT_SPEED: usize = 20;

/// How much of one term a file holds.
#[derive(Clone, Copy, Default)]
struct Tally {
    times: u32,
    stretches: u32,
}

/// What one file holds.
struct Holdings {
    role: Role,
    bytes: usize,
    /// What a close look costs, in bytes of source.
    work_bytes: usize,
    tallies: Vec<(Term, Tally)>,
    /// The terms in each of its richest stretches, as the bits of a number.
    richest: Vec<u128>,
    /// Whether a line looks as if it defined one of the question's names.
    may_define: bool,
}

/// A file that holds some of the terms.
pub struct Candidate<'a> {
    pub file: &'a Found,
    pub role: Role,
    /// Of its text as a whole.
    pub score: f64,
    /// What its best passage is likely to score.
    promise: f64,
    /// Whether it may hold the very definition that is asked for.
    comes_first: bool,
    work_bytes: usize,
}

/// What the first look has shown.
pub struct Survey<'a> {
    /// Of the terms in a passage.
    pub weights: Weights,
    /// The best first.
    pub candidates: Vec<Candidate<'a>>,
    /// The words that no file holds.
    pub absent: Vec<String>,
    pub searched: usize,
    pub skipped: Vec<Skipped>,
    pub textless: Vec<Textless>,
}

/// Adds a stretch, unless one that is kept has all its terms. If there is no room, the one with the fewest goes.
fn keep_if_rich(kept: &mut Vec<u128>, terms: u128) {
    if terms == 0 || kept.iter().any(|other| terms & !other == 0) {
        return;
    }
    kept.retain(|other| other & !terms != 0);
    kept.insert(kept.partition_point(|other| other.count_ones() >= terms.count_ones()), terms);
    kept.truncate(KEPT_STRETCHES);
}

/// Whether `name` stands in `lower_case` as most languages define one: after a keyword, or on a line that opens a block.
fn may_define(lower_case: &str, name: &str) -> bool {
    const KEYWORDS: [&str; 14] = [
        "class",
        "const",
        "def",
        "enum",
        "fn",
        "fun",
        "func",
        "function",
        "interface",
        "module",
        "record",
        "struct",
        "trait",
        "type",
    ];
    let is_name_part = |character: char| character.is_alphanumeric() || character == '_';
    memchr::memmem::find_iter(lower_case.as_bytes(), name).any(|start| {
        let (before, after) = (&lower_case[..start], &lower_case[start + name.len()..]);
        let line = after[..after.floor_char_boundary(STRETCH_BYTES)].lines().next().unwrap_or_default();
        let opens_block = line.starts_with(['(', '<', ' ']) && line.trim_end().ends_with('{');
        before.ends_with([' ', '*', '.'])
            && !after.starts_with(is_name_part)
            && (opens_block
                || KEYWORDS.iter().any(|keyword| before[..start - 1].trim_end_matches(" self").ends_with(keyword)))
    })
}

fn holdings_of(document: Document, file: &Found, query: &Query, scanner: &mut Scanner) -> Holdings {
    let (mut tallies, mut richest) = (vec![Tally::default(); query.term_count()], Vec::new());
    let (mut stretch, mut terms) = (0, 0_u128);
    scanner.scan(document.text, |offset, term| {
        if offset / STRETCH_BYTES != stretch {
            keep_if_rich(&mut richest, std::mem::take(&mut terms));
            stretch = offset / STRETCH_BYTES;
        }
        tallies[term].times += 1;
        tallies[term].stretches += u32::from(terms >> term & 1 == 0);
        terms |= 1 << term;
    });
    keep_if_rich(&mut richest, terms);
    let (is_source, has_terms) = (document.format.is_source(), !richest.is_empty());
    let mut names = query.names.iter().filter_map(|parts| parts.last());
    Holdings {
        role: if has_terms { file.role_given(document) } else { file.role },
        bytes: document.text.len(),
        work_bytes: document.text.len() / if is_source { 1 } else { TEXT_SPEED },
        tallies: tallies.into_iter().enumerate().filter(|(_, tally)| tally.times > 0).collect(),
        richest,
        may_define: has_terms && is_source && names.any(|name| may_define(scanner.lower_case(), name)),
    }
}

/// The best of the candidates, as many as can be parsed in good time.
fn shortlist(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let least_promise = LEAST_PROMISE * candidates.iter().map(|candidate| candidate.promise).fold(0.0, f64::max);
    candidates.retain(|candidate| candidate.comes_first || candidate.promise >= least_promise);
    candidates.sort_unstable_by(|a, b| {
        let by_name = || a.file.place.name.cmp(&b.file.place.name);
        b.comes_first.cmp(&a.comes_first).then(b.promise.total_cmp(&a.promise)).then_with(by_name)
    });
    let mut work_bytes = 0;
    let has_time = |candidate: &Candidate| {
        let work_before = work_bytes;
        // One huge file must not use up the time of all the others.
        work_bytes += candidate.work_bytes.min(MAX_WORK_BYTES / 2);
        work_before < MAX_WORK_BYTES
    };
    candidates.into_iter().take(MAX_CANDIDATES).take_while(has_time).collect()
}

/// Scans all the `files`.
pub fn survey<'a>(files: &'a [Found], query: &Query, reader: Reader) -> Result<Survey<'a>> {
    let scan = |scanner: &mut Scanner, file: &Found| {
        reader.control.note_file();
        reader.read(file, |document| Ok((holdings_of(document, file, query, scanner), Textless::of(file, document))))
    };
    let scanned: Vec<_> = files.par_iter().map_init(|| Scanner::new(query), scan).collect();

    let (mut holders, mut skipped, mut searched, mut bytes, mut stretches) = (Vec::new(), Vec::new(), 0, 0, 0);
    let (mut files_holding, mut stretches_holding) = (vec![0; query.term_count()], vec![0; query.term_count()]);
    let mut textless = Vec::new();
    for (file, scanned) in files.iter().zip(scanned) {
        match scanned? {
            Ok((holdings, lacking)) => {
                textless.extend(lacking);
                searched += 1;
                bytes += holdings.bytes;
                stretches += holdings.bytes.div_ceil(STRETCH_BYTES);
                for &(term, tally) in &holdings.tallies {
                    files_holding[term] += 1;
                    stretches_holding[term] += tally.stretches as usize;
                }
                holders.extend((!holdings.tallies.is_empty()).then_some((file, holdings)));
            }
            Err(skip) => skipped.push(skip),
        }
    }
    let in_files = Weights::new(query, &files_holding, searched, bytes);
    let weights = Weights::new(query, &stretches_holding, stretches, bytes);
    let mut scanner = Scanner::new(query);
    let candidate = |(file, holdings): (&'a Found, Holdings)| {
        let Holdings { role, bytes, work_bytes, tallies, richest, may_define } = holdings;
        let score = in_files.score(tallies.iter().map(|&(term, tally)| (term, tally.times)), bytes);
        let best_stretch = richest.iter().map(|&terms| weights.sum(terms)).fold(0.0, f64::max);
        let in_path = weights.sum(scanner.terms_in(&file.place.name));
        let factor = weights::of_role(role, query) * if may_define { DEFINITION_FACTOR } else { 1.0 };
        let promise = factor * (best_stretch + FILE_SHARE * score + PATH_SHARE * in_path);
        Candidate { file, role, score, promise, comes_first: may_define && query.asks_for_names, work_bytes }
    };
    let candidates = shortlist(holders.into_iter().map(candidate).collect());
    let absent =
        query.words.iter().zip(files_holding).filter(|&(_, files)| files == 0).map(|(word, _)| word.clone()).collect();
    Ok(Survey { weights, candidates, absent, searched, skipped, textless })
}
