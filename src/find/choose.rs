//! Fills the budget with the best chunks, as passages.
//!
//! The chunks are taken best first. Each is widened to its whole function or section if that is small, and otherwise to
//! whole lines. It is merged with any passage that it touches. Chunks that score far below the best are not used to fill
//! the room, and a text that has been shown is not shown again from a copy of its file.

use std::collections::HashSet;
use std::ops::Range;

use super::passage::{Lead, Passage};
use super::rank::{Hit, Ranked};
use crate::Result;
use crate::workspace::Reader;

/// What a passage's first line costs beside its path and its headings.
const HEADER_TOKENS: usize = 10;
/// A chunk that scores less than this share of the best is not shown.
const LEAST_SCORE: f64 = 0.25;
/// In a brief answer that share rises with what has been shown, by 1 for so many tokens.
const BRIEF_TOKENS: f64 = 1600.0;
/// The most tokens in a function or section that comes whole: for the best chunk, and for any other.
const SMALL_TOKENS: (usize, usize) = (700, 160);
/// Of a longer one, the best chunk brings some of what follows it, where the answer often goes on: a byte for so many
/// tokens of the budget.
const TOKENS_PER_SEQUEL_BYTE: usize = 4;
/// A passage is widened by at most this much on each side to end with its line.
const LINE_REACH_BYTES: usize = 500;
/// So many definitions that are asked for come before all else.
const MAX_FIRST: usize = 3;
/// Passages with no more than this between them are merged, which costs about as much as a second header.
const MAX_GAP_BYTES: usize = 80;
/// The search for chunks that still fit ends after so many that do not.
const MAX_MISFITS: usize = 12;
/// However large the budget, more would take long and help nobody.
const MAX_PASSAGES: usize = 500;
const MAX_LEADS: usize = 5;
/// No real text has longer tokens, so what is longer than this allows is not even counted.
const MAX_BYTES_PER_TOKEN: usize = 32;

/// A passage in the making.
struct Shown {
    file: usize,
    bytes: Range<usize>,
    header_tokens: usize,
    text_tokens: usize,
}

impl Shown {
    fn tokens(&self) -> usize {
        self.header_tokens + self.text_tokens
    }
}

struct Chooser<'a> {
    files: &'a [Ranked],
    reader: Reader<'a>,
    budget: usize,
    /// The best first.
    shown: Vec<Shown>,
}

/// `bytes` from the start of its first line to the end of its last, as far as those lie within reach.
fn whole_lines(text: &str, bytes: &Range<usize>) -> Range<usize> {
    let (low, high) = (
        text.ceil_char_boundary(bytes.start.saturating_sub(LINE_REACH_BYTES)),
        text.floor_char_boundary(bytes.end + LINE_REACH_BYTES),
    );
    let start = text[low..bytes.start].rfind(['\r', '\n']).map(|at| low + at + 1).or((low == 0).then_some(0));
    let end =
        text[bytes.end..high].find(['\r', '\n']).map(|at| bytes.end + at).or((high == text.len()).then_some(high));
    start.unwrap_or(bytes.start)..end.unwrap_or(bytes.end)
}

impl Chooser<'_> {
    fn costs_at_most(&self, text: &str, tokens: usize) -> Result<bool> {
        Ok(text.len() / MAX_BYTES_PER_TOKEN <= tokens && self.reader.count_piece(text)? <= tokens)
    }

    /// What could be shown for a hit, the fullest first.
    fn forms(&self, file: &Ranked, hit: &Hit) -> Result<Vec<Range<usize>>> {
        let (Ranked { text, layout, .. }, own) = (file, file.trimmed(&hit.bytes));
        let section = |index: usize| file.trimmed(&layout.headings[index].section);
        let small_tokens = if self.shown.is_empty() { SMALL_TOKENS.0.min(self.budget * 2 / 5) } else { SMALL_TOKENS.1 };
        let mut whole = own.clone();
        for around in [own.start, own.end - 1].into_iter().filter_map(|offset| layout.heading_at(offset)).map(section) {
            if self.costs_at_most(&text[around.clone()], small_tokens)? {
                whole = whole.start.min(around.start)..whole.end.max(around.end);
            }
        }
        if self.shown.is_empty()
            && let Some(around) = layout.heading_at(own.end - 1).map(section)
        {
            whole.end =
                whole.end.max(around.end.min(text.floor_char_boundary(own.end + self.budget / TOKENS_PER_SEQUEL_BYTE)));
        }
        if let Some(named) = hit.named.map(section) {
            // Of a definition that is asked for and too long, as much is shown as may be.
            let max_tokens =
                if hit.comes_first && self.shown.is_empty() { self.budget * 3 / 4 } else { self.budget / 4 };
            let length =
                named.len() * max_tokens / self.reader.count_piece(&text[named.clone()])?.max(max_tokens).max(1);
            if hit.comes_first || length == named.len() {
                whole.end = whole.end.max(text.floor_char_boundary(named.start + length));
            }
        }
        // A line is cut short only if nothing would be shown otherwise.
        let forms = [whole_lines(text, &whole), whole_lines(text, &own)].into_iter();
        Ok(forms.chain(self.shown.is_empty().then_some(own)).collect())
    }

    /// Shows `bytes` of a file, merged with the passages that it touches, if that fits.
    fn try_to_show(&mut self, file: usize, bytes: &Range<usize>) -> Result<bool> {
        let touches = |other: &Shown| {
            other.file == file
                && other.bytes.start <= bytes.end + MAX_GAP_BYTES
                && bytes.start <= other.bytes.end + MAX_GAP_BYTES
        };
        let merged = self
            .shown
            .iter()
            .filter(|other| touches(other))
            .fold(bytes.clone(), |all, other| all.start.min(other.bytes.start)..all.end.max(other.bytes.end));
        let ranked = &self.files[file];
        let header = format!("{} {}", ranked.path, ranked.titles(&merged).join(" > "));
        let header_tokens = HEADER_TOKENS + self.reader.count_piece(&header)?;
        // Only what is new is counted, or a long run of chunks would be counted over and over.
        let mut old: Vec<_> = self.shown.iter().filter(|other| touches(other)).collect();
        old.sort_unstable_by_key(|other| other.bytes.start);
        let (mut text_tokens, mut end) = (0, merged.start);
        for other in old {
            text_tokens += self.reader.count_piece(&ranked.text[end..other.bytes.start])? + other.text_tokens;
            end = other.bytes.end;
        }
        text_tokens += self.reader.count_piece(&ranked.text[end..merged.end])?;
        let others: usize = self.shown.iter().filter(|other| !touches(other)).map(Shown::tokens).sum();
        let fits = others + header_tokens + text_tokens <= self.budget;
        if fits {
            let place = self.shown.iter().position(touches).unwrap_or(self.shown.len());
            self.shown.retain(|other| !touches(other));
            self.shown.insert(place, Shown { file, bytes: merged, header_tokens, text_tokens });
        }
        Ok(fits)
    }

    fn shows(&self, file: usize, hit: &Hit) -> bool {
        let own = self.files[file].trimmed(&hit.bytes);
        self.shown.iter().any(|shown| shown.file == file && shown.bytes.start < own.end && own.start < shown.bytes.end)
    }
}

/// The passages that fit `budget` with their headers, the best first, and the next best places. An answer that
/// `is_brief` ends as soon as a further match is not worth its tokens.
pub fn choose(files: &[Ranked], budget: usize, is_brief: bool, reader: Reader) -> Result<(Vec<Passage>, Vec<Lead>)> {
    let mut hits: Vec<_> =
        files.iter().enumerate().flat_map(|(file, ranked)| ranked.hits.iter().map(move |hit| (file, hit))).collect();
    hits.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    let mut texts = HashSet::new();
    hits.retain(|&(file, hit)| texts.insert(files[file].text[hit.bytes.clone()].trim()));

    let best_score = hits.first().map_or(0.0, |(_, best)| best.score);
    let asked_for = hits.iter().filter(|(_, hit)| hit.comes_first).take(MAX_FIRST);
    let (mut chooser, mut misfits) = (Chooser { files, reader, budget, shown: Vec::new() }, 0);
    'hits: for &(file, hit) in asked_for.chain(&hits) {
        let shown_tokens = u32::try_from(chooser.shown.iter().map(Shown::tokens).sum::<usize>()).unwrap_or(u32::MAX);
        let least_share = LEAST_SCORE + if is_brief { f64::from(shown_tokens) / BRIEF_TOKENS } else { 0.0 };
        let is_worth_it = hit.score >= least_share * best_score || (hit.comes_first && chooser.shown.len() < MAX_FIRST);
        if !is_worth_it || chooser.shown.len() == MAX_PASSAGES {
            break;
        }
        reader.control.check()?;
        for form in chooser.forms(&files[file], hit)? {
            if chooser.try_to_show(file, &form)? {
                continue 'hits;
            }
        }
        misfits += 1;
        if misfits == MAX_MISFITS {
            break;
        }
    }

    let mut sections = HashSet::new();
    let is_new = |&&(file, hit): &&(usize, &Hit)| {
        !chooser.shows(file, hit) && sections.insert((file, files[file].layout.heading_at(hit.bytes.start)))
    };
    let leads = hits.iter().filter(is_new).take(MAX_LEADS).map(|&(file, hit)| files[file].lead(&hit.bytes)).collect();
    let passages = chooser.shown.iter().map(|shown| files[shown.file].passage(&shown.bytes, reader));
    Ok((passages.collect::<Result<_>>()?, leads))
}
