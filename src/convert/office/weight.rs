//! Weighs a package's XML by what `anydoc` would build from it.
//!
//! That is a node for each element and attribute, and a cell for each place in a table. A few bytes can ask for
//! millions of places: a cell may span rows and columns, and in `OpenDocument` a cell or a row may be repeated. Every
//! sheet ends in a million blank rows written so, which cost nothing unless something follows them.

use quick_xml::events::BytesStart;

use super::xml;
use crate::Reason;
use crate::convert::limits::{Allowance, ELEMENTS, NESTING, TEXT_BYTES};

pub struct Scales {
    elements: Allowance,
    repeated_text_bytes: Allowance,
    /// For each open element, how many copies of its content there will be.
    copies: Vec<usize>,
    /// The places since the last one in the row that held something.
    blank_cells: usize,
    /// The rows since the last one in the table that held something.
    blank_rows: usize,
}

impl Scales {
    pub fn new() -> Self {
        Self {
            elements: Allowance::new(ELEMENTS, Reason::TooComplex),
            repeated_text_bytes: Allowance::new(TEXT_BYTES, Reason::UnpacksTooLarge),
            copies: Vec::new(),
            blank_cells: 0,
            blank_rows: 0,
        }
    }

    pub fn start_part(&mut self) {
        self.copies.clear();
    }

    fn current_copies(&self) -> usize {
        self.copies.last().copied().unwrap_or(1)
    }

    pub fn open(&mut self, element: &BytesStart, has_content: bool) -> Result<(), Reason> {
        let name = element.local_name().into_inner();
        let (mut nodes, mut repeats, mut places, mut has_value) = (1, 1_usize, 1_usize, false);
        for (attribute, value) in xml::attributes(element) {
            nodes += 1;
            let times = |count: usize| count.saturating_mul(xml::number(&value).unwrap_or(1).max(1));
            match (name, attribute) {
                (b"table-row", b"number-rows-repeated") => repeats = times(repeats),
                (b"table-cell" | b"covered-table-cell", b"number-columns-repeated") => repeats = times(repeats),
                (_, b"number-rows-spanned" | b"number-columns-spanned")
                | (_, b"rowspan" | b"colspan" | b"rowSpan" | b"gridSpan")
                | (b"gridSpan" | b"gridBefore" | b"gridAfter", b"val") => places = times(places),
                (_, b"value-type") => has_value = true,
                _ => {}
            }
        }
        self.elements.spend(nodes)?;
        let copies = self.current_copies().saturating_mul(repeats);
        match name {
            b"table" => (self.blank_rows, self.blank_cells) = (0, 0),
            b"table-row" => (self.blank_rows, self.blank_cells) = (self.blank_rows.saturating_add(repeats), 0),
            b"table-cell" if places == 1 && !has_value => self.blank_cells = self.blank_cells.saturating_add(copies),
            _ => {
                // The row and the cell that hold this element were counted as blank.
                let blanks =
                    [&mut self.blank_rows, &mut self.blank_cells].map(|run| std::mem::take(run).saturating_sub(1));
                blanks.into_iter().try_for_each(|run| self.elements.spend(run))?;
                self.elements.spend(copies.saturating_mul(places) - 1)?;
            }
        }
        if has_content {
            self.copies.push(copies);
        }
        if self.copies.len() > NESTING { Err(Reason::TooComplex) } else { Ok(()) }
    }

    pub fn close(&mut self) {
        self.copies.pop();
    }

    pub fn text(&mut self, bytes: usize) -> Result<(), Reason> {
        self.repeated_text_bytes.spend(bytes.saturating_mul(self.current_copies() - 1))
    }
}
