//! Weighs the text of a `.doc`, character by character, since `anydoc` reads the formatting anew for each.
//!
//! Formatting is a series of settings, each with a code of two bytes. It is searched for the few codes that matter
//! here, and not parsed. So a code may be seen where there is none, which only makes the document weigh more.

use std::collections::HashSet;

use super::doc::{PICTURE, Parts, Piece, Run};
use super::{Budget, bytes_at, number_at};
use crate::Reason;
use crate::convert::limits::NESTING;

const IN_TABLE: usize = 0x2416;
const ENDS_ROW: usize = 0x2417;
const CELL_EDGES: usize = 0xD608;
const LIST_LEVEL: usize = 0x260A;
/// The formatting goes on in the data stream.
const GOES_ON: usize = 0x6646;

const CELL_END: usize = 7;
const LINE_END: usize = 0xB;
const FIELD_START: usize = 0x13;
const FIELD_SEPARATOR: usize = 0x14;
const FIELD_END: usize = 0x15;

/// What a byte of a paragraph's formatting costs to read.
const PARAGRAPH_STEPS: usize = 8;

/// Each code in `formatting`, with what follows it.
fn settings(formatting: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    (2..formatting.len()).map(|at| (number_at::<2>(formatting, at - 2), &formatting[at..]))
}

/// The parts of the data stream that a paragraph's formatting goes on in, as offsets and lengths.
fn continuations<'a>(formatting: &'a [u8], data: &'a [u8]) -> impl Iterator<Item = (usize, usize)> + 'a {
    let offsets = settings(formatting).filter(|(code, _)| *code == GOES_ON).map(|(_, rest)| number_at::<4>(rest, 0));
    offsets.map(|offset| (offset + 2, number_at::<2>(data, offset)))
}

/// The index of the run that holds an offset.
fn run_at(runs: &[Run], offset: usize) -> Option<usize> {
    runs.partition_point(|run| run.start <= offset).checked_sub(1).filter(|&index| offset < runs[index].end)
}

/// What a paragraph's formatting may make of it.
#[derive(Clone, Copy, Default)]
struct Role {
    in_table: bool,
    ends_row: bool,
    list_level: usize,
    /// What it costs to find that out.
    steps: usize,
}

impl Role {
    /// Adds what `formatting` says, and adds the edges of its cells to `edges`, in half points.
    fn read(&mut self, formatting: &[u8], edges: &mut HashSet<usize>, budget: &Budget) -> Result<(), Reason> {
        self.steps += PARAGRAPH_STEPS * formatting.len();
        budget.steps(PARAGRAPH_STEPS * formatting.len())?;
        for (code, rest) in settings(formatting) {
            self.in_table |= matches!(code, IN_TABLE | ENDS_ROW | CELL_EDGES);
            self.ends_row |= code == ENDS_ROW;
            if code == LIST_LEVEL {
                self.list_level = self.list_level.max(number_at::<1>(rest, 0));
            } else if code == CELL_EDGES {
                // Edges are signed, and each is moved past the one before. Cells without one are 1,000 wide.
                let (count, zero, mut edge) = (number_at::<1>(rest, 2), 0x8000, 0);
                budget.steps(32 * count.max(32))?;
                for cell in 1..=count.max(32) {
                    let stated =
                        if cell <= count { number_at::<2>(rest, 3 + 2 * cell) ^ zero } else { zero + 1000 * cell };
                    edge = stated.max(edge + 1);
                    edges.insert(edge / 10);
                }
            }
        }
        Ok(())
    }
}

/// A table has a column for every edge of a cell in any of its rows, and a cell spans those between its own.
#[derive(Default)]
struct Table {
    rows: usize,
    edges: HashSet<usize>,
}

struct Scales<'a> {
    parts: &'a Parts<'a>,
    budget: &'a Budget<'a>,
    /// What any paragraph may have from its style.
    styles_role: Role,
    styles_edges: usize,
    table: Table,
    open_fields: usize,
}

impl Scales<'_> {
    fn role(&mut self, piece: &Piece, run: Option<usize>) -> Result<Role, Reason> {
        const PACKED_LIST_LEVEL: usize = 0xC << 1;
        let Parts { data, paragraph_runs, .. } = self.parts;
        let mut role = Role { steps: 0, ..self.styles_role };
        let own = run.map_or(&[][..], |index| paragraph_runs[index].formatting);
        let more = continuations(own, data).map(|(offset, length)| bytes_at(data, offset, length));
        for formatting in more.chain([own, piece.formatting]) {
            role.read(formatting, &mut self.table.edges, self.budget)?;
        }
        match piece.setting {
            0 => {}
            setting if setting & 0xFF == PACKED_LIST_LEVEL => role.list_level = role.list_level.max(setting >> 8),
            // An odd one may stand for another piece's.
            setting if setting & 1 != 0 => return Err(Reason::Damaged),
            _ => (role.in_table, role.ends_row) = (true, true),
        }
        Ok(role)
    }

    fn end_table(&mut self) -> Result<(), Reason> {
        let Table { rows, edges } = std::mem::take(&mut self.table);
        self.budget.covered_places(rows * (edges.len() + self.styles_edges))
    }

    /// Weighs a piece that starts at `first_place` in the text.
    fn weigh_piece(&mut self, piece: &Piece, first_place: usize) -> Result<(), Reason> {
        let (Parts { main, character_runs, paragraph_runs, note_marks, label_bytes, .. }, budget) =
            (self.parts, self.budget);
        let (mut last_runs, mut role, mut bytes) = (None, Role::default(), 0);
        for (offset, place) in piece.offsets().zip(first_place..) {
            let (character_run, paragraph_run) = (run_at(character_runs, offset), run_at(paragraph_runs, offset));
            let starts_paragraph_run = last_runs.is_none_or(|(_, last)| last != paragraph_run);
            if starts_paragraph_run {
                role = self.role(piece, paragraph_run)?;
            }
            let character = piece.character_at(main, offset);
            let starts_run = last_runs.replace((character_run, paragraph_run)) != Some((character_run, paragraph_run));
            if starts_run || matches!(character, LINE_END | FIELD_START | FIELD_SEPARATOR | FIELD_END) {
                // It is moved out of each field that holds it.
                budget.steps(32 * self.open_fields)?;
                bytes += 200;
            }
            // A field's instruction is cut into words.
            bytes += if self.open_fields == 0 { 20 } else { 60 };
            let formatting_bytes = character_run.map_or(0, |index| character_runs[index].formatting.len());
            budget.steps(50 + 2 * formatting_bytes + piece.formatting.len() + self.open_fields)?;

            // In a code page of double bytes, a character may be read as one with the byte before it.
            let may_be_second_byte = piece.width == 1 && number_at::<1>(main, offset.saturating_sub(1)) > 0x80;
            let is_surely_read = || !note_marks.contains(&place) && !note_marks.contains(&place.wrapping_sub(1));
            match character {
                PICTURE => return Err(Reason::Damaged),
                FIELD_START if self.open_fields == NESTING => return Err(Reason::TooComplex),
                FIELD_START => self.open_fields += 1,
                FIELD_END if is_surely_read() => self.open_fields = self.open_fields.saturating_sub(1),
                CELL_END => {
                    budget.blocks(1)?;
                    budget.steps(role.steps)?;
                    self.table.rows += usize::from(role.ends_row || may_be_second_byte && starts_paragraph_run);
                }
                // These end a paragraph, a page and a column.
                0xC..=0xE => {
                    budget.blocks(1)?;
                    budget.steps(role.steps)?;
                    budget.list_items(1, role.list_level)?;
                    bytes += label_bytes;
                    if is_surely_read() {
                        self.open_fields = 0;
                        if !(role.in_table || may_be_second_byte && starts_paragraph_run) {
                            self.end_table()?;
                        }
                    }
                }
                _ => {}
            }
        }
        budget.keep(bytes)
    }
}

/// Gives how much of the data stream is needed.
pub fn weigh(parts: &Parts, budget: &Budget) -> Result<usize, Reason> {
    let mut data_end = 0;
    // Every run of paragraphs is read once, whether or not the text has it.
    for run in &parts.paragraph_runs {
        budget.steps(PARAGRAPH_STEPS * run.formatting.len())?;
        for (offset, length) in continuations(run.formatting, parts.data) {
            budget.steps(PARAGRAPH_STEPS * length)?;
            budget.blocks(1)?;
            data_end = data_end.max(offset + length);
        }
    }
    let (mut styles_role, mut edges) = (Role::default(), HashSet::new());
    styles_role.read(parts.styles, &mut edges, budget)?;
    let mut scales =
        Scales { parts, budget, styles_role, styles_edges: edges.len(), table: Table::default(), open_fields: 0 };
    let mut place = 0;
    for piece in &parts.pieces {
        scales.weigh_piece(piece, place)?;
        place += piece.characters;
    }
    scales.end_table()?;
    Ok(data_end)
}
