//! Finds a page's tables: words within a grid of rules, and lines whose gaps stand one above another.
//!
//! Either way each word lands in just one cell, so a wrong guess misplaces words but loses none.

use std::collections::BTreeMap;

use super::lines::{self, character_width};
use super::rules::{Rule, TOUCHING};
use super::words::{Word, Words};

/// The cells of a row that are not empty, each with its column.
pub type Row<'a> = Vec<(usize, Vec<&'a Word>)>;

/// A cell with more words than this is a frame around the page's text.
const MAX_CELL_WORDS: usize = 250;
/// A gap of this many times the type's size parts the cells of a table without rules.
const CELL_GAP: f32 = 0.9;
/// Such a table has at least this many rows, and as many columns. With two, it is more often a list.
const MIN_UNRULED: usize = 3;

/// The middle of a word's first letter.
fn spot(word: &Word) -> (f32, f32) {
    (word.left + (word.right - word.left).min(word.size) / 2.0, word.y + word.size / 3.0)
}

/// A set of rules that meet, each kind in order from the top left.
pub struct Grid {
    level: Vec<Rule>,
    upright: Vec<Rule>,
    /// Its left, bottom, right and top.
    edges: [f32; 4],
}

impl Grid {
    pub fn of(rules: Vec<Rule>) -> Self {
        let (mut level, mut upright): (Vec<_>, Vec<_>) = rules.into_iter().partition(|rule| rule.is_level);
        level.sort_by(|one, other| other.at.total_cmp(&one.at));
        upright.sort_by(|one, other| one.at.total_cmp(&other.at));
        let first = |rules: &[Rule]| rules.iter().map(|rule| rule.from).fold(f32::MAX, f32::min);
        let last = |rules: &[Rule]| rules.iter().map(|rule| rule.to).fold(f32::MIN, f32::max);
        Self { edges: [first(&level), first(&upright), last(&level), last(&upright)], level, upright }
    }

    pub fn holds(&self, word: &Word) -> bool {
        let ((x, y), [left, bottom, right, top]) = (spot(word), self.edges);
        word.is_upright() && (left..right).contains(&x) && (bottom..top).contains(&y)
    }

    /// The row and column of a word: the nearest rules that pass above it and to its left. So a merged cell is one.
    fn cell_of(&self, word: &Word) -> (usize, usize) {
        let (x, y) = spot(word);
        let above = self.level.iter().rfind(|rule| rule.at > y && rule.spans(x));
        let beside = self.upright.iter().rfind(|rule| rule.at < x && rule.spans(y));
        (
            above.map_or(0, |above| self.level.partition_point(|rule| rule.at > above.at - TOUCHING)),
            beside.map_or(0, |beside| self.upright.partition_point(|rule| rule.at < beside.at + TOUCHING)),
        )
    }

    /// Whether rules run through many lines of text. Then they are a figure's, which were drawn out of sight.
    fn cuts_through(&self, words: &[&Word]) -> bool {
        let cuts = |rule: &Rule, word: &Word| {
            (word.left + TOUCHING..word.right - TOUCHING).contains(&rule.at) && rule.spans(spot(word).1)
        };
        // A word that is too long for its cell is cut too, but its line does not go on after it.
        let goes_on = |pair: &&[&Word]| (0.0..CELL_GAP * pair[0].size / 2.0).contains(&(pair[1].left - pair[0].right));
        let cut =
            words.windows(2).filter(goes_on).filter(|pair| self.upright.iter().any(|rule| cuts(rule, pair[0]))).count();
        cut > MIN_UNRULED && cut > words.len() / 50
    }

    /// The rows that `words` make in this grid, or `None` if it is a figure or a frame and no table.
    pub fn rows<'a>(&self, words: &[&'a Word]) -> Option<Vec<Row<'a>>> {
        let mut bands: BTreeMap<usize, BTreeMap<usize, Vec<_>>> = BTreeMap::new();
        for &word in words {
            let (band, column) = self.cell_of(word);
            bands.entry(band).or_default().entry(column).or_default().push(word);
        }
        let rows: Vec<Row> = bands.into_values().flat_map(|band| part_by_line(band.into_iter().collect())).collect();
        let full_rows = rows.iter().filter(|row| row.len() > 1).count();
        let is_frame = rows.iter().flatten().any(|(_, words)| words.len() > MAX_CELL_WORDS);
        (full_rows >= 2 && !is_frame && !self.cuts_through(words)).then_some(rows)
    }
}

/// Parts what lies between two level rules into rows, if every cell has the same lines. Then only the columns are ruled.
fn part_by_line(band: Row) -> Vec<Row> {
    let cells: Vec<Vec<_>> = band.iter().map(|(_, words)| lines::runs(words).collect()).collect();
    let count = cells[0].len();
    let is_aligned = |cell: &Vec<&[&Word]>| {
        cell.len() == count && cell.iter().zip(&cells[0]).all(|(one, other)| one[0].shares_line_with(other[0]))
    };
    let is_terse = cells.iter().any(|cell| cell.iter().all(|line| line.len() == 1));
    if count < MIN_UNRULED || cells.len() < 2 || !is_terse || !cells.iter().all(is_aligned) {
        return vec![band];
    }
    let row = |line: usize| band.iter().zip(&cells).map(|((column, _), cell)| (*column, cell[line].to_vec())).collect();
    (0..count).map(row).collect()
}

/// The stretches of a line that wide gaps part.
fn stretches<'a, 'w>(line: &'a [&'w Word]) -> impl Iterator<Item = &'a [&'w Word]> {
    line.chunk_by(|word, next| next.left - word.right < CELL_GAP * word.size)
}

/// Whether a line could be a row of a table without rules. Code is aligned too, and so are the dots of a contents page.
pub fn may_be_row(page: &Words, line: &[&Word]) -> bool {
    let is_leader = |word: &&Word| matches!(page.text_of(word), "." | "…") || page.text_of(word).contains("....");
    stretches(line).nth(1).is_some() && character_width(page, line).is_none() && !line.iter().any(is_leader)
}

/// The rows that such lines make, if their gaps leave columns.
pub fn unruled_rows<'a>(lines: &[&[&'a Word]]) -> Option<Vec<Row<'a>>> {
    if lines.len() < MIN_UNRULED || lines.iter().filter(|line| stretches(line).count() >= MIN_UNRULED).count() < 2 {
        return None;
    }
    // A heading over several columns would hide the gaps between them, so the fullest lines decide.
    let mut counts: Vec<_> = lines.iter().map(|line| stretches(line).count()).collect();
    counts.sort_unstable();
    let fullest = lines.iter().filter(|line| stretches(line).count() >= counts[counts.len() / 2]);
    let mut columns: Vec<_> =
        fullest.flat_map(|line| stretches(line)).map(|cell| (cell[0].left, cell[cell.len() - 1].right)).collect();
    columns.sort_by(|one, other| one.0.total_cmp(&other.0));
    columns.dedup_by(|next, column| {
        let overlaps = next.0 < column.1;
        column.1 = if overlaps { column.1.max(next.1) } else { column.1 };
        overlaps
    });
    let row_of = |line: &&[&'a Word]| {
        let mut cells: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for cell in stretches(line) {
            cells.entry(columns.partition_point(|column| column.1 <= cell[0].left)).or_default().extend(cell);
        }
        cells.into_iter().collect()
    };
    (columns.len() >= MIN_UNRULED).then(|| lines.iter().map(row_of).collect())
}
