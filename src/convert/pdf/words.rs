//! Joins glyphs into words. Many files draw no spaces, so a word also ends where the next glyph leaves a gap.

use std::ops::Range;

use unicode_normalization::char::compose;

use super::geometry::Point;
use super::lines::is_right_to_left;
use super::pen::Placed;

/// A gap of this share of the type's size parts words. Kerning stays below it, and the tightest line above it.
const WORD_GAP: f32 = 0.115;
/// The same between two Han characters, which are spread out to fill a line.
const HAN_GAP: f32 = 0.6;
/// A superscript stays within this share of the type's size from the baseline.
pub const SAME_LINE: f32 = 0.55;

pub struct Word {
    bytes: Range<usize>,
    /// The way that its line runs. `left`, `right` and `y` are measured with the page turned to read it.
    pub direction: Point,
    pub left: f32,
    pub right: f32,
    pub y: f32,
    pub size: f32,
    pub is_bold: bool,
    pub is_monospace: bool,
}

/// A page's words, in the order in which they were drawn.
#[derive(Default)]
pub struct Words {
    text: String,
    pub all: Vec<Word>,
    is_after_space: bool,
    /// Where the last glyph began.
    last_left: f32,
    /// How many marked spans are open.
    spans: usize,
    /// The depth of a span that says what its glyphs mean, and that text until its first glyph has taken it.
    given: Option<(usize, String)>,
}

/// Whether a character is of a script that is written without spaces.
pub fn is_han(character: char) -> bool {
    matches!(character, '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FFEF}' | '\u{20000}'..)
}

/// The letter that two glyphs make if one is an accent, as TeX draws `é`.
fn accented(one: char, other: char) -> Option<char> {
    const ACCENTS: [(char, char); 11] = [
        ('`', '\u{300}'),
        ('´', '\u{301}'),
        ('ˆ', '\u{302}'),
        ('˜', '\u{303}'),
        ('¯', '\u{304}'),
        ('˘', '\u{306}'),
        ('˙', '\u{307}'),
        ('¨', '\u{308}'),
        ('˚', '\u{30A}'),
        ('ˇ', '\u{30C}'),
        ('¸', '\u{327}'),
    ];
    let mark = |accent| ACCENTS.iter().find(|pair| pair.0 == accent).map(|pair| pair.1);
    let on = |letter, accent| compose(if letter == 'ı' { 'i' } else { letter }, mark(accent)?);
    on(one, other).or_else(|| on(other, one))
}

impl Word {
    pub fn is_upright(&self) -> bool {
        self.direction[0] > 0.99
    }

    pub fn shares_line_with(&self, other: &Self) -> bool {
        let alignment = self.direction[0] * other.direction[0] + self.direction[1] * other.direction[1];
        alignment > 0.99 && (self.y - other.y).abs() < SAME_LINE * self.size.max(other.size)
    }
}

impl Words {
    pub fn text_of(&self, word: &Word) -> &str {
        &self.text[word.bytes.clone()]
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// Whether most of the glyphs are known characters. A font need not say which characters its shapes are.
    pub fn are_legible(&self) -> bool {
        2 * self.text.matches(char::REPLACEMENT_CHARACTER).count() <= self.text.chars().count()
    }

    pub fn open_span(&mut self, given_text: Option<String>) {
        self.spans += 1;
        self.given = self.given.take().or(given_text.map(|text| (self.spans, text)));
    }

    pub fn close_span(&mut self) {
        self.given.take_if(|(depth, _)| *depth == self.spans);
        self.spans = self.spans.saturating_sub(1);
    }

    /// What lies beyond the page is left out, unless it is the rest of a line that was too long.
    pub fn add(&mut self, glyph: &Placed, is_on_page: bool) {
        let given = self.given.as_mut().map(|(_, text)| std::mem::take(text));
        let text = given.as_deref().unwrap_or(glyph.text);
        // Until its line is whole, all text runs from left to right, also within a ligature.
        let turned: Option<String> = text.starts_with(is_right_to_left).then(|| text.chars().rev().collect());
        let text = turned.as_deref().unwrap_or(text);
        if text == " " {
            self.is_after_space = true;
            return;
        }
        let ([x, y], [along_x, along_y]) = (glyph.origin, glyph.direction);
        let left = x * along_x + y * along_y;
        let new = Word {
            bytes: self.text.len()..self.text.len() + text.len(),
            direction: glyph.direction,
            left,
            right: left + glyph.width,
            y: y * along_x - x * along_y,
            size: glyph.size,
            is_bold: glyph.font.is_bold,
            is_monospace: glyph.font.is_monospace,
        };
        let runs_over = |last: &Word| last.shares_line_with(&new) && (new.left - last.right).abs() < 3.0 * new.size;
        if !(new.right + new.y + new.size).is_finite() || !(is_on_page || self.all.last().is_some_and(runs_over)) {
            return;
        }
        if !self.extend_last(&new, text) && !text.is_empty() {
            self.text.push_str(text);
            self.all.push(new);
        }
        (self.is_after_space, self.last_left) = (false, left);
    }

    /// Adds a glyph to the last word, if it belongs there.
    fn extend_last(&mut self, new: &Word, text: &str) -> bool {
        let Some(word) = self.all.last_mut().filter(|word| word.shares_line_with(new)) else { return false };
        let (last, next) = (self.text.chars().next_back().unwrap_or(' '), text.chars().next().unwrap_or(' '));
        let gap = (new.left - word.right) / word.size.max(new.size);
        let widest = if is_han(last) && is_han(next) { HAN_GAP } else { WORD_GAP };
        if self.is_after_space || gap > widest || new.right < self.last_left - 0.1 * new.size {
            return false;
        }
        let is_overlaid = gap < -0.2 && text.len() == next.len_utf8();
        if let Some(letter) = is_overlaid.then(|| accented(last, next)).flatten() {
            self.text.pop();
            self.text.push(letter);
        } else if !(is_overlaid && last == next && (new.left - self.last_left).abs() < 0.1 * new.size) {
            // Otherwise it is the same glyph again, drawn twice to look bold.
            self.text.push_str(text);
        }
        if new.size > word.size {
            (word.size, word.y) = (new.size, new.y);
        }
        (word.bytes.end, word.right) = (self.text.len(), word.right.max(new.right));
        word.is_monospace &= new.is_monospace;
        true
    }
}
