//! Numbered lines in plain text, such as `4.6.3. Title`, as standards and manuals have them.
//!
//! A list, a change log and a table of contents have such lines too. Three tests tell them apart:
//!
//! 1. The line stands alone, reads as a title, and has text or its own first subsection under it.
//! 2. Its number follows from that of the heading before. Of all such chains from the number 1, the longest is taken, which
//!    leaves out a list within a section. Versions count down, or do not start there.
//! 3. The chain has subsections. If not, it spans much of the text, and its sections are longer than the items of a list.

use std::ops::Range;

use super::lines::{indentation, is_blank, lines};
use super::range_of;
use crate::{Control, Limit, Result};

const MAX_LINE_BYTES: usize = 120;
const MAX_PARTS: usize = 6;
/// A number may be this much above the one before, since a heading or two may have failed the first test.
const MAX_STEP: u8 = 3;
/// The heading before is looked for among this many lines that passed the first test.
const LOOK_BACK_LINES: usize = 64;
const MIN_HEADINGS: usize = 3;
/// The least mean length of the sections of a text that has no subsections.
const MIN_SECTION_BYTES: usize = 300;

pub struct Numbered<'a> {
    /// `[4, 6, 3]`.
    pub number: Vec<u8>,
    pub title: &'a str,
    pub line: Range<usize>,
    indent: usize,
}

/// The number that `line` starts with, and the words after it.
fn number_of(line: &str) -> Option<(Vec<u8>, &str)> {
    let line = Some(line.trim()).filter(|line| line.starts_with(|character: char| character.is_ascii_digit()))?;
    let (number, words) = line.split_once(char::is_whitespace)?;
    // A number such as 01 is a day's.
    let parts = number.strip_suffix('.').unwrap_or(number).split('.');
    let number: Vec<_> = parts
        .take(MAX_PARTS + 1)
        .map(|part| part.parse().ok().filter(|_| matches!(part.as_bytes(), [_] | [b'1'..=b'9', _])))
        .collect::<Option<_>>()?;
    (number.len() <= MAX_PARTS).then_some((number, words.trim_start()))
}

fn is_title(words: &str) -> bool {
    // Dots or a gap lead to a page's number or to another column.
    let has_columns = ["...", ". .", "   ", "\t"].iter().any(|gap| words.contains(gap));
    let is_sentence = words.ends_with([',', ';', ':', '，', '；', '：', '。']) || words.contains(". ");
    words.trim_start_matches(['"', '“', '/', '.', '$']).starts_with(char::is_alphabetic) && !has_columns && !is_sentence
}

fn is_rule(line: &str) -> bool {
    line.trim().len() >= 3 && line.trim().chars().all(|mark| "=-~*^".contains(mark))
}

/// The lines that pass the first test.
fn candidates<'a>(text: &'a str, control: &Control) -> Result<Vec<Numbered<'a>>> {
    let (mut found, mut previous) = (Vec::new(), "");
    for line in lines(text) {
        control.check()?;
        let before = std::mem::replace(&mut previous, line);
        let Some((number, words)) = number_of(line).filter(|_| line.trim().len() <= MAX_LINE_BYTES) else { continue };
        let bytes = range_of(text, line);
        let mut after = lines(&text[bytes.end..]).peekable();
        let is_apart = |line: &&str| is_blank(line) || is_rule(line);
        // The first level must look the part, since most lists and sentences start with such a number.
        let is_plain = number.len() == 1
            && (words.starts_with(char::is_lowercase) || (words.ends_with('.') && words.split(' ').count() > 6));
        if !is_apart(&before) || !after.peek().is_some_and(is_apart) || !is_title(words) || is_plain {
            continue;
        }
        let Some(first) = after.find(|line| !is_apart(line)) else { continue };
        let is_own = |(next, words): (Vec<u8>, &str)| {
            next.len() > number.len()
                && next.starts_with(&number)
                && is_title(words)
                && after.next().is_some_and(|line| is_apart(&line))
        };
        // A section may also start with a list.
        let starts_list = number.len() > 1 && number_of(first).is_some_and(|(next, _)| next == [1]);
        if starts_list || number_of(first).is_none_or(is_own) {
            found.push(Numbered { number, title: line.trim(), line: bytes, indent: indentation(line) });
            Limit::Headings.check(found.len())?;
        }
    }
    Ok(found)
}

impl Numbered<'_> {
    fn may_start(&self) -> bool {
        matches!(self.number[..], [0 | 1] | [1, 1])
    }

    /// Whether this is a first subsection of `before`, or the next section at some level of it.
    fn follows(&self, before: &Self) -> bool {
        let shared = self.number.iter().zip(&before.number).take_while(|(own, other)| own == other).count();
        let [changed, rest @ ..] = &self.number[shared..] else { return false };
        let last = before.number.get(shared).copied().unwrap_or(0);
        (last + 1..=last + MAX_STEP).contains(changed)
            && rest.iter().all(|&part| part == 1)
            && (self.number.len() != before.number.len() || self.indent.abs_diff(before.indent) <= 1)
    }
}

/// The longest chain of the second test. Of equal ones it is the later, since a table of contents comes first.
fn longest_chain(candidates: Vec<Numbered>) -> Vec<Numbered> {
    // For each candidate, the length of the longest chain that ends in it, and the candidate before it there.
    let mut chains = Vec::<(usize, Option<usize>)>::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let earlier = index.saturating_sub(LOOK_BACK_LINES)..index;
        let before = earlier.filter(|&before| chains[before].0 > 0 && candidate.follows(&candidates[before]));
        let best = before.map(|before| (chains[before].0 + 1, Some(before))).max();
        chains.push(best.unwrap_or((candidate.may_start().into(), None)));
    }
    let last = (0..chains.len()).filter(|&index| chains[index].0 > 0).max_by_key(|&index| chains[index].0);
    let mut is_in_chain = vec![false; chains.len()];
    std::iter::successors(last, |&index| chains[index].1).for_each(|index| is_in_chain[index] = true);
    candidates
        .into_iter()
        .zip(is_in_chain)
        .filter_map(|(candidate, is_in_chain)| is_in_chain.then_some(candidate))
        .collect()
}

/// The numbered headings of `text`.
pub fn find<'a>(text: &'a str, control: &Control) -> Result<Vec<Numbered<'a>>> {
    let chain = longest_chain(candidates(text, control)?);
    let [first, .., last] = &chain[..] else { return Ok(Vec::new()) };
    let span_bytes = last.line.start - first.line.start;
    let has_subsections = chain.iter().any(|heading| heading.number.len() != first.number.len());
    let is_long = span_bytes >= MIN_SECTION_BYTES * (chain.len() - 1) && 3 * span_bytes >= text.len();
    Ok(if chain.len() >= MIN_HEADINGS && (has_subsections || is_long) { chain } else { Vec::new() })
}
