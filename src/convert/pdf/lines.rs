//! Joins words into lines.
//!
//! They are taken in the order in which they were drawn. Typesetters draw a page as it is read, one column after
//! another, and that order is more often right than a guess from the page's geometry.

use super::words::{Word, Words};

/// A line is code if this share of it is in a monospace font.
const CODE_SHARE: f32 = 0.7;
/// What follows one of these does not count, since manuals set a comment in the font of their prose.
const COMMENT_MARKS: [&str; 5] = ["#", "##", "###", "//", "/*"];
/// A gap of this many times the type's size is more than a space, and is written as two.
const WIDE_GAP: f32 = 2.0;
/// The most spaces that a gap in a line of code is written as.
const MAX_SPACES: f32 = 60.0;

#[derive(PartialEq)]
pub enum Kind {
    Prose,
    /// With the width of one character.
    Code(f32),
    /// A row of the page's `table`th table, whose cells each have their column.
    Row {
        table: usize,
        cells: Vec<(usize, String)>,
    },
}

#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Line {
    pub text: String,
    pub kind: Kind,
    /// Where it starts and ends, and its baseline.
    pub left: f32,
    pub right: f32,
    pub y: f32,
    /// That of most of its type.
    pub size: f32,
    pub is_bold: bool,
    pub is_upright: bool,
    /// Whether it has parts that stand far apart, as a header and its page number do.
    pub is_spread: bool,
    /// Whether a heading says just the same, and stands in its place.
    pub is_replaced: bool,
}

pub fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
        && !character.is_numeric()
}

/// Puts a line with Arabic or Hebrew, whose characters stand from left to right, in the order in which it is read.
fn in_reading_order(line: &str) -> String {
    let is_left_to_right = |character: char| character.is_alphanumeric() && !is_right_to_left(character);
    let is_mostly_rtl = line.matches(is_right_to_left).count() >= line.matches(is_left_to_right).count();
    let mut characters: Vec<_> = line.chars().collect();
    if is_mostly_rtl {
        characters.reverse();
    }
    // Each stretch of the other direction is now backwards.
    let (is_own, is_other): (&dyn Fn(char) -> bool, &dyn Fn(char) -> bool) =
        if is_mostly_rtl { (&is_right_to_left, &is_left_to_right) } else { (&is_left_to_right, &is_right_to_left) };
    for stretch in characters.split_mut(|&character| is_own(character)) {
        let is_letter = |character: &char| is_other(*character);
        if let (Some(first), Some(last)) = (stretch.iter().position(is_letter), stretch.iter().rposition(is_letter)) {
            stretch[first..=last].reverse();
        }
    }
    characters.into_iter().collect()
}

/// How many characters of `character_width` fit in a gap.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is clamped")]
pub fn spaces_in(gap: f32, character_width: f32) -> usize {
    (gap / character_width).round().clamp(0.0, MAX_SPACES) as usize
}

/// The runs of `words` that each make a line.
pub fn runs<'a, 'w>(words: &'a [&'w Word]) -> impl Iterator<Item = &'a [&'w Word]> {
    words.chunk_by(|word, next| word.shares_line_with(next))
}

/// The text of a run, from left to right. In code, a gap is as many spaces as fit in it.
fn text_of(page: &Words, run: &[&Word], character_width: Option<f32>) -> String {
    let mut run = run.to_vec();
    run.sort_by(|one, other| one.left.total_cmp(&other.left));
    // A word may be drawn twice, to look bold or to cast a shadow.
    run.dedup_by(|one, other| {
        (one.left - other.left).abs() < 0.2 * one.size && page.text_of(one) == page.text_of(other)
    });
    let mut text = String::new();
    for (index, word) in run.iter().enumerate() {
        if let Some(before) = index.checked_sub(1).map(|index| run[index]) {
            let gap = word.left - before.right;
            // Glyphs that are drawn from right to left each begin a word.
            let touches = gap.abs() < 0.1 * word.size && page.text_of(word).starts_with(is_right_to_left);
            let spaces = character_width
                .map_or(if gap > WIDE_GAP * word.size { 2 } else { 1 }, |width| spaces_in(gap, width).max(1));
            text.extend(std::iter::repeat_n(' ', if touches { 0 } else { spaces }));
        }
        text.push_str(page.text_of(word));
    }
    if !text.is_ascii() && text.contains(is_right_to_left) { in_reading_order(&text) } else { text }
}

/// The text of some words, which may run over several lines.
pub fn flat_text(page: &Words, words: &[&Word]) -> String {
    let mut text = String::new();
    for line in runs(words).map(|run| text_of(page, run, None)) {
        let is_unbroken = text.ends_with(super::words::is_han) && line.starts_with(super::words::is_han);
        text.extend([if text.is_empty() || is_unbroken { "" } else { " " }, &line]);
    }
    text
}

/// The width of one character, if a run is code.
#[expect(clippy::cast_precision_loss, reason = "a word is short")]
pub fn character_width(page: &Words, run: &[&Word]) -> Option<f32> {
    let starts_comment = |word: &&Word| word.is_monospace && COMMENT_MARKS.contains(&page.text_of(word));
    let run = run.split_inclusive(starts_comment).next()?;
    let width = |word: &&Word| word.right - word.left;
    let in_monospace: f32 = run.iter().filter(|word| word.is_monospace).map(width).sum();
    let is_code = run[0].is_monospace && in_monospace >= CODE_SHARE * run.iter().map(width).sum::<f32>();
    is_code.then(|| width(&run[0]) / page.text_of(run[0]).chars().count() as f32)
}

impl Line {
    /// A line of `text` that takes up the room of `words`.
    pub fn new(text: String, kind: Kind, words: &[&Word]) -> Self {
        let widest = words.iter().max_by(|one, other| (one.right - one.left).total_cmp(&(other.right - other.left)));
        Self {
            text,
            kind,
            left: words.iter().map(|word| word.left).fold(f32::MAX, f32::min),
            right: words.iter().map(|word| word.right).fold(f32::MIN, f32::max),
            y: widest.map_or(0.0, |word| word.y),
            size: widest.map_or(0.0, |word| word.size),
            is_bold: words.iter().all(|word| word.is_bold),
            is_upright: words.iter().all(|word| word.is_upright()),
            is_spread: words
                .windows(2)
                .any(|pair| pair[1].left - pair[0].right > WIDE_GAP * pair[0].size || pair[1].right < pair[0].left),
            is_replaced: false,
        }
    }

    /// About how many bytes it will be written as, and a few more for each cell, which takes memory of its own.
    pub fn bytes(&self) -> usize {
        self.text.len() + if let Kind::Row { cells, .. } = &self.kind { 8 * cells.len() } else { 0 }
    }

    pub fn of(page: &Words, run: &[&Word]) -> Self {
        let width = character_width(page, run);
        Self::new(text_of(page, run, width), width.map_or(Kind::Prose, Kind::Code), run)
    }

    /// A row of the page's `table`th table. Each cell has its column and its words.
    pub fn row(page: &Words, table: usize, cells: &[(usize, Vec<&Word>)]) -> Self {
        let words: Vec<_> = cells.iter().flat_map(|(_, words)| words).copied().collect();
        let cells: Vec<_> = cells.iter().map(|(column, words)| (*column, flat_text(page, words))).collect();
        let text = cells.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ");
        Self::new(text, Kind::Row { table, cells }, &words)
    }
}
