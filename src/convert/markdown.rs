//! Writes the Markdown of every kind of document.
//!
//! Only [`Markdown::heading`] makes a heading. A line of the document's own text gets a backslash if it would be read
//! as one, or would open a block that hides later ones. Nothing else is escaped, so that words are found as written.

use std::borrow::Cow;

use super::Converted;
use super::limits::TEXT_BYTES;
use crate::Reason;

/// A document that is being written, block by block.
#[derive(Default)]
pub struct Markdown {
    text: String,
    /// What starts each line inside the open lists and quotes.
    indent: String,
    /// What starts the next line instead, if that is the first of a list's item.
    first_indent: Option<String>,
    /// Whether the next block follows with no blank line.
    is_tight: bool,
}

/// Where a backslash must go so that `line` is plain text, if anywhere. Marks of lists and quotes may come first.
fn place_to_escape(line: &str) -> Option<usize> {
    let mut rest = line;
    loop {
        let after_hashes = rest.trim_start_matches('#');
        let is_heading = after_hashes.len() < rest.len() && (after_hashes.is_empty() || after_hashes.starts_with(' '));
        let is_underline = !rest.is_empty() && b"=-".iter().any(|&mark| rest.bytes().all(|byte| byte == mark));
        let is_tag = rest.strip_prefix('<').is_some_and(|tag| !tag.starts_with([' ', '-', '=', '<']));
        if is_heading || is_underline || is_tag || ["```", "~~~", "+++"].iter().any(|fence| rest.starts_with(fence)) {
            return Some(line.len() - rest.len());
        }
        let after_number = rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(['.', ')']);
        let after_bullet = rest.strip_prefix(['-', '+', '*']).or(after_number).filter(|after| after.starts_with(' '));
        rest = after_bullet.or_else(|| rest.strip_prefix('>'))?.trim_start();
    }
}

/// Whether `text` has a control character. Not stopping at the first one lets the compiler use vectors.
fn has_controls(text: &str) -> bool {
    text.bytes().fold(u8::MAX, u8::min) < b' '
}

/// `text` on one line, with single spaces.
pub fn one_line(text: &str) -> String {
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A run of backticks that is longer than any in `code`, and at least `shortest`.
pub fn backticks_around(code: &str, shortest: usize) -> String {
    let longest_inside = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest_inside + 1))
}

impl Markdown {
    /// The byte offset of the next block, outside any list or quote.
    pub fn next_offset(&self) -> usize {
        self.text.len() + usize::from(!self.text.is_empty())
    }

    fn start_block(&mut self) {
        if !std::mem::take(&mut self.is_tight) && !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    fn line(&mut self, parts: &[&str]) -> Result<(), Reason> {
        self.text.push_str(self.first_indent.take().as_ref().unwrap_or(&self.indent));
        for part in parts {
            if self.text.len() + part.len() >= TEXT_BYTES {
                return Err(Reason::UnpacksTooLarge);
            }
            if has_controls(part) {
                self.text.extend(part.chars().filter(|&character| character >= ' ' || character == '\t'));
            } else {
                self.text.push_str(part);
            }
        }
        self.text.push('\n');
        Ok(())
    }

    fn lines<'a>(&mut self, mut lines: impl Iterator<Item = &'a str>) -> Result<(), Reason> {
        lines.try_for_each(|line| self.line(&[line]))
    }

    /// A heading, which stands outside any list or quote. Levels past 6 count as 6.
    pub fn heading(&mut self, level: usize, title: &str) -> Result<(), Reason> {
        let title = one_line(title);
        if title.is_empty() {
            return Ok(());
        }
        self.is_tight = false;
        self.start_block();
        self.first_indent = Some(String::new());
        // Markdown drops the hashes that end a heading, so a title that ends in some is given others to drop.
        let closing = if title.ends_with(" #") || title.ends_with("##") || title == "#" { " #" } else { "" };
        self.line(&[&"######"[..level.clamp(1, 6)], " ", &title, closing])
    }

    /// Lines of the document's own text.
    pub fn paragraph(&mut self, text: &str) -> Result<(), Reason> {
        let lines =
            text.split('\n').map(|line| if has_controls(line) { one_line(line).into() } else { Cow::from(line) });
        for (index, line) in lines.filter(|line| !line.trim().is_empty()).enumerate() {
            if index == 0 {
                self.start_block();
            }
            let line = line.trim();
            match place_to_escape(line) {
                Some(place) => self.line(&[&line[..place], "\\", &line[place..]])?,
                None => self.line(&[line])?,
            }
        }
        Ok(())
    }

    /// A fenced block.
    pub fn code(&mut self, language: &str, code: &str) -> Result<(), Reason> {
        if code.trim().is_empty() {
            return Ok(());
        }
        let code = code.replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), "");
        let fence = backticks_around(&code, 3);
        let is_name = language.chars().all(|character| character.is_alphanumeric() || "+#-".contains(character));
        self.start_block();
        self.line(&[&fence, if is_name { language } else { "" }])?;
        self.lines(code.trim_end().trim_start_matches('\n').lines())?;
        self.line(&[&fence])
    }

    /// Text that is Markdown already.
    pub fn verbatim(&mut self, markdown: &str) -> Result<(), Reason> {
        if markdown.trim().is_empty() {
            return Ok(());
        }
        self.start_block();
        self.lines(markdown.trim_end().lines())
    }

    /// Runs `write` inside a quote or a list's item, whose first line starts with `marker` and the rest with `indent`.
    fn nested(
        &mut self,
        marker: &str,
        indent: &str,
        write: impl FnOnce(&mut Self) -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        let outer_length = self.indent.len();
        self.first_indent.get_or_insert_with(|| self.indent.clone()).push_str(marker);
        self.indent.push_str(indent);
        let written = write(self);
        self.indent.truncate(outer_length);
        (self.first_indent, self.is_tight) = (None, false);
        written
    }

    pub fn quote(&mut self, write: impl FnOnce(&mut Self) -> Result<(), Reason>) -> Result<(), Reason> {
        self.nested("> ", "> ", write)
    }

    /// An item of a list, after a `marker` such as `- ` or `1. `.
    pub fn item(
        &mut self,
        marker: &str,
        is_first: bool,
        write: impl FnOnce(&mut Self) -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        // Only these two markers may start a list right under a line of text.
        self.is_tight = !is_first || (self.indent.ends_with("  ") && matches!(marker, "- " | "1. "));
        self.nested(marker, &" ".repeat(marker.len()), write)
    }

    /// A table whose first row is its header, which the splitter repeats in each chunk. Lone cells above that row are
    /// a caption. Rows and columns that are empty are left out.
    pub fn table(&mut self, table: &Table) -> Result<(), Reason> {
        let rows: Vec<_> = table.cells.chunk_by(|cell, next| cell.row == next.row).collect();
        let caption_rows = rows.iter().take(MAX_CAPTION_ROWS + 1).position(|row| row.len() > 1).unwrap_or(0);
        let (caption, rows) = rows.split_at(caption_rows);
        caption.iter().try_for_each(|row| self.paragraph(table.text_of(&row[0])))?;

        let mut columns: Vec<_> = rows.iter().copied().flatten().map(|cell| cell.column).collect();
        columns.sort_unstable();
        columns.dedup();
        let mut line = String::new();
        for (index, row) in rows.iter().enumerate() {
            line.clear();
            let mut cells = row.iter().peekable();
            for &column in &columns {
                if let Some(cell) = cells.next_if(|cell| cell.column == column) {
                    line.push(' ');
                    line.push_str(table.text_of(cell));
                }
                line.push_str(" |");
            }
            if index == 0 {
                self.start_block();
                self.line(&["|", &line])?;
                self.line(&["|", &" --- |".repeat(columns.len())])?;
            } else {
                self.line(&["|", &line])?;
            }
        }
        Ok(())
    }
}

impl From<Markdown> for Converted {
    fn from(mut markdown: Markdown) -> Self {
        markdown.text.shrink_to_fit();
        Self { text: markdown.text, ..Self::default() }
    }
}

/// More lone cells than this at the top of a table are its data.
const MAX_CAPTION_ROWS: usize = 5;

struct Cell {
    row: u32,
    column: u32,
    /// Where its text lies in the table's.
    bytes: std::ops::Range<u32>,
}

/// The cells of a table that are not empty, in reading order. They share one string, as a sheet may have millions.
#[derive(Default)]
pub struct Table {
    text: String,
    cells: Vec<Cell>,
    row: u32,
}

impl Table {
    fn text_of(&self, cell: &Cell) -> &str {
        &self.text[cell.bytes.start as usize..cell.bytes.end as usize]
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// This table with the rows of `next` under its own. Their text together is within [`TEXT_BYTES`].
    pub fn followed_by(mut self, next: Self) -> Self {
        let (rows, bytes) = (self.row + 1, self.cells.last().map_or(0, |last| last.bytes.end));
        let moved =
            |cell: Cell| Cell { row: rows + cell.row, bytes: bytes + cell.bytes.start..bytes + cell.bytes.end, ..cell };
        self.cells.extend(next.cells.into_iter().map(moved));
        self.text.push_str(&next.text);
        self.row = rows + next.row;
        self
    }

    pub fn start_row(&mut self) {
        self.row += 1;
    }

    /// Adds a cell to the row, to the right of those that it has.
    pub fn add(&mut self, column: usize, text: &str) -> Result<(), Reason> {
        let narrow = |number: usize| u32::try_from(number).map_err(|_| Reason::TooComplex);
        let (text, start) = (text.trim(), narrow(self.text.len())?);
        if text.is_empty() {
            return Ok(());
        }
        // A cell takes three more bytes when it is written.
        if self.text.len() + text.len() + 3 * self.cells.len() > TEXT_BYTES {
            return Err(Reason::UnpacksTooLarge);
        }
        if text.bytes().any(|byte| byte < b' ' || byte == b'|') {
            self.text.push_str(&one_line(text).replace('|', "\\|"));
        } else {
            self.text.push_str(text);
        }
        let first_free =
            self.cells.last().filter(|last| last.row == self.row).map_or(0, |last| last.column as usize + 1);
        let column = narrow(column.max(first_free))?;
        self.cells.push(Cell { row: self.row, column, bytes: start..narrow(self.text.len())? });
        Ok(())
    }
}
