//! Arranges a page's words as lines and rows, and writes them as paragraphs, code and tables.

use std::collections::{HashMap, HashSet};

use super::content::Drawing;
use super::lines::{self, Kind, Line, spaces_in};
use super::tables::{self, Grid, Row};
use super::words::{Word, Words};
use crate::Reason;
use crate::convert::limits::{Allowance, ELEMENTS};
use crate::convert::markdown::{Markdown, Table};

/// Baselines that are more than this many times the type's size apart have a paragraph's break between them.
const PARAGRAPH_GAP: f32 = 1.45;
/// The same for code, which may have a blank line in it.
const CODE_GAP: f32 = 2.8;

pub struct Heading {
    /// The index of the line that it stands before.
    pub line: usize,
    pub level: usize,
    pub title: String,
}

pub struct Page {
    pub lines: Vec<Line>,
    /// In the order of their lines.
    pub headings: Vec<Heading>,
    pub height: f32,
    /// Whether it shows anything that a person might read.
    pub is_marked: bool,
}

/// The size of type in which most of the text is set.
pub fn body_size(pages: &[Page]) -> f32 {
    let mut bytes_by_size = HashMap::new();
    for line in pages.iter().flat_map(|page| &page.lines) {
        let weight = if line.kind == Kind::Prose { 4 } else { 1 };
        *bytes_by_size.entry(line.size.round().to_bits()).or_insert(0) += weight * line.text.len();
    }
    bytes_by_size.into_iter().max_by_key(|&(size, bytes)| (bytes, size)).map_or(0.0, |(size, _)| f32::from_bits(size))
}

/// Whether `line` belongs to the same block as the one `above` it.
fn continues(above: &Line, line: &Line) -> bool {
    let is_within = |gap: f32| (0.0..gap * line.size).contains(&(above.y - line.y));
    match (&above.kind, &line.kind) {
        (Kind::Row { table, .. }, Kind::Row { table: next, .. }) => table == next,
        (Kind::Code(_), Kind::Code(_)) => is_within(CODE_GAP),
        (Kind::Prose, Kind::Prose) => is_within(PARAGRAPH_GAP),
        _ => false,
    }
}

/// The pairs of words, such as `well-known`, that the document joins with a hyphen within a line.
pub struct Compounds<'a>(HashSet<(&'a str, &'a str)>);

/// The letters on either side of a hyphen.
fn halves<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str) {
    let is_no_letter = |character: char| !character.is_alphabetic();
    (before.rsplit(is_no_letter).next().unwrap_or_default(), after.split(is_no_letter).next().unwrap_or_default())
}

pub fn compounds(pages: &[Page]) -> Compounds<'_> {
    let texts = pages.iter().flat_map(|page| &page.lines).map(|line| &line.text);
    let pairs = texts.flat_map(|text| text.match_indices('-').map(|(at, _)| halves(&text[..at], &text[at + 1..])));
    Compounds(pairs.take(ELEMENTS).collect())
}

/// A paragraph's lines, with each word that a hyphen broke made whole on the line where it began.
fn prose_of<'a>(lines: impl Iterator<Item = &'a Line>, compounds: &Compounds) -> String {
    let (mut text, mut above) = (String::new(), "");
    for Line { text: line, .. } in lines {
        let unbroken = above.strip_suffix(['-', '\u{AD}', '‐']).filter(|before| before.ends_with(char::is_lowercase));
        if let Some(before) = unbroken.filter(|_| line.starts_with(char::is_lowercase)) {
            // Typesetters break a word that has hyphens only at one of those.
            let has_hyphen = |word: Option<&str>| word.is_some_and(|word| word.trim_matches('-').contains('-'));
            let is_compound = has_hyphen(before.rsplit(' ').next()) || has_hyphen(line.split(' ').next());
            if !(is_compound || compounds.0.contains(&halves(before, line))) {
                text.pop();
            }
            text.push_str(&line.replacen(' ', "\n", 1));
        } else {
            text.extend(["\n", line]);
        }
        above = line;
    }
    text
}

/// `text` with the dots that lead to a page's number cut down to three.
fn without_leaders(text: &str) -> std::borrow::Cow<'_, str> {
    static LEADER: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| regex::Regex::new(r"( ?\.){6,} ?").expect("the pattern is valid"));
    LEADER.replace_all(text, " ... ")
}

fn write_block(block: &[Line], compounds: &Compounds, out: &mut Markdown) -> Result<(), Reason> {
    let lines = block.iter().filter(|line| !line.is_replaced);
    match block[0].kind {
        Kind::Prose => out.paragraph(&without_leaders(&prose_of(lines, compounds))),
        Kind::Code(width) => {
            let margin = block.iter().map(|line| line.left).fold(f32::MAX, f32::min);
            let indented = lines.map(|line| " ".repeat(spaces_in(line.left - margin, width)) + &line.text);
            out.code("", &without_leaders(&indented.collect::<Vec<_>>().join("\n")))
        }
        Kind::Row { .. } => {
            let mut table = Table::default();
            for line in lines {
                let Kind::Row { cells, .. } = &line.kind else { continue };
                table.start_row();
                cells.iter().try_for_each(|(column, text)| table.add(*column, text))?;
            }
            out.table(&table)
        }
    }
}

impl Page {
    fn add_table(&mut self, page: &Words, rows: &[Row]) {
        let table = self.lines.len();
        self.lines.extend(rows.iter().map(|row| Line::row(page, table, row)));
    }

    /// Adds words that lie in no grid.
    fn add_free(&mut self, page: &Words, words: &[&Word]) {
        let runs: Vec<_> = lines::runs(words).collect();
        let is_near = |above: &Word, word: &Word| (0.0..3.0 * word.size).contains(&(above.y - word.y));
        let go_together = |above: &&[&Word], run: &&[&Word]| {
            is_near(above[0], run[0]) && tables::may_be_row(page, above) && tables::may_be_row(page, run)
        };
        for group in runs.chunk_by(go_together) {
            match tables::unruled_rows(group) {
                Some(rows) => self.add_table(page, &rows),
                None => self.lines.extend(group.iter().map(|run| Line::of(page, run))),
            }
        }
    }

    pub fn arrange(drawing: &Drawing, comparisons: &Allowance) -> Result<Self, Reason> {
        let Drawing { words, rules, view, is_marked, .. } = drawing;
        let mut page = Self { lines: Vec::new(), headings: Vec::new(), height: view.height, is_marked: *is_marked };
        if !words.are_legible() {
            return Ok(page);
        }
        // For each word, the table that it lies in.
        let (mut owners, mut ruled) = (vec![None; words.all.len()], Vec::new());
        for rules in rules.grids(comparisons)? {
            let (rule_count, grid) = (rules.len(), Grid::of(rules));
            let inside: Vec<_> =
                (0..owners.len()).filter(|&at| owners[at].is_none() && grid.holds(&words.all[at])).collect();
            comparisons.spend(owners.len() + inside.len() * rule_count)?;
            if let Some(rows) = grid.rows(&inside.iter().map(|&at| &words.all[at]).collect::<Vec<_>>()) {
                for at in inside {
                    owners[at] = Some(ruled.len());
                }
                ruled.push(rows);
            }
        }
        // A table stands where its first word was drawn.
        let mut free = Vec::new();
        for (word, owner) in words.all.iter().zip(owners) {
            match owner {
                None => free.push(word),
                Some(table) if !ruled[table].is_empty() => {
                    page.add_free(words, &std::mem::take(&mut free));
                    page.add_table(words, &std::mem::take(&mut ruled[table]));
                }
                Some(_) => {}
            }
        }
        page.add_free(words, &free);
        Ok(page)
    }

    pub fn write(&self, compounds: &Compounds, out: &mut Markdown) -> Result<(), Reason> {
        let write_lines = |lines: &[Line], out: &mut Markdown| {
            lines.chunk_by(continues).try_for_each(|block| write_block(block, compounds, out))
        };
        let mut written = 0;
        for heading in &self.headings {
            write_lines(&self.lines[written..heading.line], out)?;
            out.heading(heading.level, &heading.title)?;
            written = heading.line;
        }
        write_lines(&self.lines[written..], out)
    }
}
