//! The places where text may be cut, from the best to the worst.
//!
//! White space belongs to what it follows, so a boundary lies where the next paragraph, line, sentence or word
//! starts. A boundary of one level is also one of every lower level.

use std::ops::RangeInclusive;

use icu_properties::CodePointSetData;
use icu_properties::props::SentenceTerminal;
use memchr::{memchr_iter, memrchr_iter};
use unicode_segmentation::GraphemeCursor;

use crate::position::line_break;

/// How far a test looks through white space, closing marks or one word. The bound keeps splitting linear.
const LOOK_CHARS: usize = 256;
/// Words whose full stop ends no sentence. Dotted ones such as `e.g.` are told by their shape.
const ABBREVIATIONS: [&str; 11] = ["Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "Sr", "Fig", "vs", "cf"];

/// The kind of piece that starts at a boundary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Paragraph,
    Line,
    Sentence,
    Word,
    Grapheme,
    CodePoint,
}

impl Level {
    pub const DESCENDING: [Self; 6] =
        [Self::Paragraph, Self::Line, Self::Sentence, Self::Word, Self::Grapheme, Self::CodePoint];
}

/// White space at which text may break.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{A0}' | '\u{2007}' | '\u{202F}')
}

/// Letters of scripts that put no spaces between words; each counts as a word.
fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

/// Whether Unicode counts a mark outside ASCII as the end of a sentence, like `。`, `।` and `؟`.
fn is_other_terminal(character: char) -> bool {
    let is_listed = || CodePointSetData::new::<SentenceTerminal>().contains(character);
    !character.is_ascii() && !is_ideograph(character) && is_listed()
}

fn is_closing(character: char) -> bool {
    matches!(character, '"' | '\'' | ')' | ']' | '*' | '_' | '”' | '’' | '»' | '」' | '』' | '）' | '】' | '》')
}

/// Whether the full stop after `before` belongs to an abbreviation, or to the number of a list item.
fn is_abbreviated(before: &str) -> bool {
    let length = before.bytes().rev().take(LOOK_CHARS).take_while(|&b| b.is_ascii_alphanumeric() || b == b'.').count();
    let (lead, word) = before.split_at(before.len() - length);
    let dotted =
        word.contains('.') && word.split('.').all(|part| matches!(part.as_bytes(), [b] if b.is_ascii_alphabetic()));
    let numbered = || {
        let line_start =
            lead.bytes().rev().take(LOOK_CHARS).find(|&byte| byte != b' ').is_none_or(|byte| byte == b'\n');
        line_start && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    dotted || ABBREVIATIONS.contains(&word) || (!word.is_empty() && numbered())
}

/// `text` without up to [`LOOK_CHARS`] characters of one kind at its end.
fn trim_some(text: &str, kind: impl Fn(char) -> bool) -> &str {
    let trimmed_bytes: usize = text.chars().rev().take(LOOK_CHARS).take_while(|&c| kind(c)).map(char::len_utf8).sum();
    &text[..text.len() - trimmed_bytes]
}

/// Finds the boundaries of one text. Offsets are in bytes; both ends of the text are boundaries of every level.
pub struct Boundaries<'a> {
    text: &'a str,
    line_break: u8,
    /// Places that count as the start of a line, as offsets in a document in which the text starts at `offset_bytes`.
    cuts: &'a [usize],
    offset_bytes: usize,
}

impl<'a> Boundaries<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line_break: line_break(text), cuts: &[], offset_bytes: 0 }
    }

    /// Adds a layout's `cuts`. The text starts at `offset_bytes` of that document.
    pub fn with_cuts(self, cuts: &'a [usize], offset_bytes: usize) -> Self {
        Self { cuts, offset_bytes, ..self }
    }

    pub fn line_break(&self) -> char {
        self.line_break.into()
    }

    /// Whether `bytes`, read from one end of a line, reach the other end through nothing but white space.
    fn is_blank_line<'b>(&self, bytes: impl Iterator<Item = &'b u8>) -> bool {
        for &byte in bytes.take(LOOK_CHARS) {
            if byte == self.line_break || !byte.is_ascii_whitespace() {
                return byte == self.line_break;
            }
        }
        true
    }

    fn starts_line(&self, at: usize) -> bool {
        let (before, after) = self.text.as_bytes().split_at(at);
        before.last() == Some(&self.line_break) && !self.is_blank_line(after.iter())
    }

    fn starts_paragraph(&self, at: usize) -> bool {
        self.is_blank_line(self.text.as_bytes()[..at - 1].iter().rev()) && self.starts_line(at)
    }

    fn starts_sentence(&self, at: usize, next: char) -> bool {
        let before = trim_some(&self.text[..at], |c| is_space(c) && c != self.line_break());
        let spaced = before.len() < at;
        let sentence = trim_some(before, is_closing);
        match sentence.chars().next_back() {
            // A wide or small full stop is also a decimal point.
            Some('!' | '?' | '．' | '﹒' | '․') => spaced || is_ideograph(next),
            Some('.') => (spaced || is_ideograph(next)) && !is_abbreviated(&sentence[..sentence.len() - 1]),
            Some(last) if is_other_terminal(last) => spaced || !(is_closing(next) || is_other_terminal(next)),
            _ => false,
        }
    }

    fn starts_word(&self, at: usize, next: char) -> bool {
        self.text[..at].chars().next_back().is_some_and(|last| {
            let wide = is_ideograph(last) || matches!(last, '、' | '，' | '：' | '；');
            is_space(last) || (wide && next.is_alphanumeric()) || (is_ideograph(next) && last.is_alphanumeric())
        })
    }

    /// `origin` is a boundary at or before `at`. Looking no further back keeps a run of flags linear.
    fn starts_grapheme(&self, at: usize, origin: usize) -> bool {
        let text = &self.text[origin..];
        GraphemeCursor::new(at - origin, text.len(), true).is_boundary(text, 0).unwrap_or(true)
    }

    /// Whether a piece of `level`, below a line, starts at `at`, which is inside the text.
    #[inline]
    fn starts_inline(&self, level: Level, at: usize, origin: usize) -> bool {
        let bytes = self.text.as_bytes();
        // Most places are ruled out by two bytes: they are inside a word, or inside white space.
        let in_word = bytes[at - 1].is_ascii_graphic() && bytes[at].is_ascii();
        let in_space = bytes[at] == self.line_break || (bytes[at] == b' ' && bytes[at - 1] != self.line_break);
        if (in_word || in_space) && matches!(level, Level::Sentence | Level::Word) {
            return false;
        }
        let Some(next) = self.text.get(at..).and_then(|rest| rest.chars().next()) else { return false };
        let starts = match level {
            Level::CodePoint => return true,
            Level::Grapheme => true,
            _ if self.starts_line(at) => return true,
            _ if is_space(next) => false,
            _ => (level == Level::Word && self.starts_word(at, next)) || self.starts_sentence(at, next),
        };
        starts && self.starts_grapheme(at, origin)
    }

    /// The first boundary in `within`, or with `LAST` the last. `origin` is where the enclosing chunk starts.
    fn find<const LAST: bool>(&self, level: Level, within: RangeInclusive<usize>, origin: usize) -> Option<usize> {
        let (first, last) = within.into_inner();
        let edge = |at: usize| (first <= at && at <= last).then_some(at);
        let (near, far) = if LAST { (self.text.len(), 0) } else { (0, self.text.len()) };
        edge(near).or_else(|| {
            let mut inside = first.max(1)..(last + 1).min(self.text.len());
            let cut = self.find_cut::<LAST>(&inside).filter(|_| level != Level::Paragraph);
            // Only the text on the near side of that cut can hold a nearer boundary.
            inside = cut.map_or(inside.clone(), |cut| if LAST { cut..inside.end } else { inside.start..cut });
            self.find_inside::<LAST>(level, inside, origin).or(cut).or(edge(far))
        })
    }

    fn find_cut<const LAST: bool>(&self, within: &std::ops::Range<usize>) -> Option<usize> {
        let before = |at: usize| self.cuts.partition_point(|&cut| cut < self.offset_bytes + at);
        let cuts = self.cuts.get(before(within.start)..before(within.end))?;
        Some(if LAST { cuts.last() } else { cuts.first() }? - self.offset_bytes)
    }

    fn find_inside<const LAST: bool>(
        &self,
        level: Level,
        mut within: std::ops::Range<usize>,
        origin: usize,
    ) -> Option<usize> {
        if within.is_empty() {
            return None;
        }
        let starts: fn(&Self, usize) -> bool = match level {
            Level::Paragraph => Self::starts_paragraph,
            Level::Line => Self::starts_line,
            _ if LAST => return within.rfind(|&at| self.starts_inline(level, at, origin)),
            _ => return within.find(|&at| self.starts_inline(level, at, origin)),
        };
        let breaks = &self.text.as_bytes()[within.start - 1..within.end - 1];
        let accept = |index: usize| Some(within.start + index).filter(|&at| starts(self, at));
        if LAST {
            memrchr_iter(self.line_break, breaks).find_map(accept)
        } else {
            memchr_iter(self.line_break, breaks).find_map(accept)
        }
    }

    /// The first boundary in `within`. `origin` is where the enclosing chunk starts.
    pub fn first(&self, level: Level, within: RangeInclusive<usize>, origin: usize) -> Option<usize> {
        self.find::<false>(level, within, origin)
    }

    /// The last boundary in `within`, which starts where the enclosing chunk does.
    pub fn last(&self, level: Level, within: RangeInclusive<usize>) -> Option<usize> {
        let origin = *within.start();
        self.find::<true>(level, within, origin)
    }
}
