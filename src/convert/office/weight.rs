//! Weighs a package's XML by what `anydoc` would build from it.
//!
//! That is a node for each element and attribute, and a cell for each place in a table. A few bytes can ask for
//! millions of places: a cell may span rows and columns, and in `OpenDocument` a cell or a row may be repeated. Every
//! sheet ends in a million blank rows written so, which cost nothing unless something follows them.

use quick_xml::events::BytesStart;

use super::multipliers::Multipliers;
use super::xml;
use crate::Reason;
use crate::convert::limits::{Allowance, ELEMENT_WEIGHT, ELEMENTS, NESTING, TEXT_BYTES};

/// How much `anydoc` would build: in attributes, of which an element weighs several, and in bytes of text.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub nodes: usize,
    pub text_bytes: usize,
}

/// What a package may weigh.
pub struct Load {
    nodes: Allowance,
    text_bytes: Allowance,
}

impl Load {
    pub fn new() -> Self {
        Self {
            nodes: Allowance::new(ELEMENTS * ELEMENT_WEIGHT, Reason::TooComplex),
            text_bytes: Allowance::new(TEXT_BYTES, Reason::UnpacksTooLarge),
        }
    }

    pub fn elements(&self) -> usize {
        ELEMENTS - self.nodes.left() / ELEMENT_WEIGHT
    }

    pub fn add(&self, weight: Weight, times: usize) -> Result<(), Reason> {
        self.nodes.spend(weight.nodes.saturating_mul(times))?;
        self.text_bytes.spend(weight.text_bytes.saturating_mul(times))
    }
}

/// Weighs one part.
pub struct Scales<'a> {
    load: &'a Load,
    total: Weight,
    /// For each open element, how many copies of it there will be.
    copies: Vec<usize>,
    /// The places since the last one in the row that held something.
    blank_cells: usize,
    /// The rows since the last one in the table that held something.
    blank_rows: usize,
    multipliers: Multipliers,
}

impl<'a> Scales<'a> {
    pub fn new(load: &'a Load) -> Self {
        Self {
            load,
            total: Weight::default(),
            copies: Vec::new(),
            blank_cells: 0,
            blank_rows: 0,
            multipliers: Multipliers::default(),
        }
    }

    fn add(&mut self, weight: Weight, times: usize) -> Result<(), Reason> {
        self.load.add(weight, times)?;
        self.total.nodes += weight.nodes * times;
        self.total.text_bytes += weight.text_bytes * times;
        Ok(())
    }

    fn current_copies(&self) -> usize {
        self.copies.last().copied().unwrap_or(1)
    }

    pub fn open(&mut self, name: &[u8], element: &BytesStart) -> Result<(), Reason> {
        let (mut nodes, mut repeats, mut places, mut has_value) = (ELEMENT_WEIGHT, 1_usize, 1_usize, false);
        for (attribute, value) in xml::attributes(element) {
            nodes += 1;
            let times = |count: usize| count.saturating_mul(xml::number(&value).unwrap_or(1).max(1));
            match (name, attribute) {
                (b"table-row", b"number-rows-repeated")
                | (b"table-cell" | b"covered-table-cell", b"number-columns-repeated") => repeats = times(repeats),
                (
                    _,
                    b"number-rows-spanned"
                    | b"number-columns-spanned"
                    | b"rowspan"
                    | b"colspan"
                    | b"rowSpan"
                    | b"gridSpan",
                )
                | (b"gridSpan" | b"gridBefore" | b"gridAfter", b"val") => places = times(places),
                (_, b"value-type") => has_value = true,
                _ => self.multipliers.attribute(name, attribute, &value)?,
            }
        }
        self.add(Weight { nodes, text_bytes: 0 }, 1)?;
        let copies = self.current_copies().saturating_mul(repeats);
        self.multipliers.open(name);
        match name {
            b"table-row" => self.blank_rows = self.blank_rows.saturating_add(repeats),
            b"table-cell" if places == 1 && !has_value => self.blank_cells = self.blank_cells.saturating_add(copies),
            _ => {
                // The row and the cell that hold this element were counted as blank.
                let blanks =
                    [&mut self.blank_rows, &mut self.blank_cells].map(|run| std::mem::take(run).saturating_sub(1));
                self.add(Weight { nodes: 1, text_bytes: 0 }, blanks[0].saturating_add(blanks[1]))?;
                self.add(
                    Weight { nodes: ELEMENT_WEIGHT, text_bytes: element.len() },
                    copies.saturating_mul(places) - 1,
                )?;
            }
        }

        self.copies.push(copies);
        if self.copies.len() > NESTING { Err(Reason::TooComplex) } else { Ok(()) }
    }

    /// The weight of the whole part.
    pub fn finish(mut self) -> Result<Weight, Reason> {
        self.add(Weight { nodes: self.multipliers.nodes()?, text_bytes: 0 }, 1)?;
        Ok(self.total)
    }

    pub fn close(&mut self, name: &[u8]) {
        self.copies.pop();
        self.multipliers.close(name);
        match name {
            b"table" => self.blank_rows = 0,
            b"table-row" => self.blank_cells = 0,
            _ => {}
        }
    }

    pub fn text(&mut self, text: &str) -> Result<(), Reason> {
        self.multipliers.text(text);
        self.add(Weight { nodes: 1, text_bytes: text.len() }, self.current_copies())
    }
}
