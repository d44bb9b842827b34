//! Excel's `.xlsx`, read as a stream.
//!
//! `anydoc` reads these too, but builds a tree of 2 KB for each cell, so that an ordinary export of 30,000 rows would
//! be past the limits. Here a cell costs its text and 16 bytes.

use std::collections::HashMap;

use memchr::memmem;
use quick_xml::events::BytesStart;
use rayon::prelude::*;

use super::number_format::NumberFormat;
use super::package::Package;
use super::xml::{self, Step, attribute};
use crate::convert::in_pool;
use crate::convert::limits::{Allowance, ELEMENTS, PACKAGE_PARTS, SHEET_CELLS, TEXT_BYTES};
use crate::convert::markdown::{Markdown, Table};
use crate::{Control, Reason};

/// The name of the part that lists the sheets, within `xl/`, if the package is such a workbook.
pub fn main_part(package: &Package) -> Option<String> {
    let is_main = |name: &&str| name.starts_with("workbook") && name.rsplit('.').next() == Some("xml");
    package.names().filter_map(|name| name.strip_prefix("xl/")).find(is_main).map(String::from)
}

/// What all the sheets refer to.
#[derive(Default)]
struct Workbook {
    /// The shared strings, one after another.
    strings: String,
    string_ends: Vec<usize>,
    formats: Vec<NumberFormat>,
    /// For each style, its format's index.
    style_formats: Vec<usize>,
    counts_from_1904: bool,
}

/// A long sheet is read in pieces of about this much XML.
const PIECE_BYTES: usize = 256 << 10;

/// What the sheets may still hold.
struct Room {
    cells: Allowance,
    text_bytes: Allowance,
}

/// Collects the text of a string or a cell, but not its formula or its guide to pronunciation.
#[derive(Default)]
struct Collector {
    text: String,
    is_in_value: bool,
    is_in_guide: bool,
}

impl Collector {
    fn follow(&mut self, step: &Step) {
        match step {
            Step::Open(b"t" | b"v", _) | Step::Close(b"t" | b"v") => self.is_in_value = matches!(step, Step::Open(..)),
            Step::Open(b"rPh", _) | Step::Close(b"rPh") => self.is_in_guide = matches!(step, Step::Open(..)),
            Step::Text(_) if !self.is_in_value || self.is_in_guide => {}
            // Excel writes a carriage return so.
            Step::Text(text) if text.as_bytes().contains(&b'_') => self.text.extend(text.split("_x000D_")),
            Step::Text(text) => self.text.push_str(text),
            _ => {}
        }
    }
}

/// A cell's column, kind and style.
#[derive(Default)]
struct Cell {
    column: usize,
    kind: Kind,
    style: usize,
}

#[derive(Default)]
enum Kind {
    #[default]
    Number,
    SharedString,
    Boolean,
    Text,
}

impl Cell {
    fn after(&self, element: &BytesStart) -> Self {
        let mut cell = Self { column: self.column + 1, ..Self::default() };
        for (name, value) in xml::attributes(element) {
            match (name, &*value) {
                (b"r", place) => {
                    let letters = place.iter().take(3).take_while(|letter| letter.is_ascii_uppercase());
                    cell.column = letters.fold(0, |column, letter| 26 * column + usize::from(letter - b'A') + 1);
                }
                (b"s", style) => cell.style = xml::number(style).unwrap_or(0),
                (b"t", b"s") => cell.kind = Kind::SharedString,
                (b"t", b"b") => cell.kind = Kind::Boolean,
                (b"t", kind) if kind != b"n" => cell.kind = Kind::Text,
                _ => {}
            }
        }
        cell
    }
}

impl Workbook {
    fn read_strings(&mut self, part: &[u8], control: &Control) -> Result<(), Reason> {
        let (mut collector, strings) = (Collector::default(), Allowance::new(SHEET_CELLS, Reason::TooComplex));
        xml::walk(part, control, |step| {
            collector.follow(&step);
            if matches!(step, Step::Close(b"si")) {
                strings.spend(1)?;
                self.string_ends.push(collector.text.len());
            }
            Ok(())
        })?;
        self.strings = collector.text;
        Ok(())
    }

    fn read_styles(&mut self, part: &[u8], control: &Control) -> Result<(), Reason> {
        /// Formats with a lower number may be built in.
        const FIRST_CUSTOM: usize = 164;
        self.formats = (0..FIRST_CUSTOM).map(NumberFormat::built_in).collect();
        let mut indices: HashMap<usize, usize> = (0..FIRST_CUSTOM).zip(0..).collect();
        let id_of = |element: &BytesStart| attribute(element, "numFmtId").and_then(|id| id.parse().ok()).unwrap_or(0);
        let (mut list, styles) = (Vec::new(), Allowance::new(ELEMENTS / 4, Reason::TooComplex));
        xml::walk(part, control, |step| {
            match step {
                Step::Open(name @ (b"numFmts" | b"cellXfs" | b"cellStyleXfs" | b"dxfs"), _) => list = name.to_vec(),
                Step::Open(b"numFmt", element) if list == b"numFmts" => {
                    styles.spend(1)?;
                    indices.insert(id_of(element), self.formats.len());
                    self.formats.push(NumberFormat::parse(&attribute(element, "formatCode").unwrap_or_default()));
                }
                Step::Open(b"xf", element) if list == b"cellXfs" => {
                    styles.spend(1)?;
                    self.style_formats.push(indices.get(&id_of(element)).copied().unwrap_or(0));
                }
                _ => {}
            }
            Ok(())
        })
    }

    fn shared_string(&self, stored: &str) -> Option<&str> {
        let index: usize = stored.trim().parse().ok()?;
        let end = *self.string_ends.get(index)?;
        Some(&self.strings[index.checked_sub(1).map_or(0, |before| self.string_ends[before])..end])
    }

    /// Reads a long sheet in pieces, on all the cores.
    fn read_sheet(&self, part: &[u8], room: &Room, control: &Control) -> Result<Table, Reason> {
        let (mut pieces, mut rest) = (Vec::new(), part);
        while let Some(length) = rest.get(PIECE_BYTES..).and_then(|after| memmem::find(after, b"</row><row")) {
            let piece;
            (piece, rest) = rest.split_at(PIECE_BYTES + length);
            pieces.push(piece);
        }
        if pieces.is_empty() {
            return self.read_rows(part, room, control);
        }
        pieces.push(rest);
        let tables = in_pool(|| {
            pieces.par_iter().map(|piece| self.read_rows(piece, room, control)).collect::<Result<Vec<_>, _>>()
        })?;
        Ok(tables.into_iter().fold(Table::default(), Table::followed_by))
    }

    fn read_rows(&self, part: &[u8], room: &Room, control: &Control) -> Result<Table, Reason> {
        let (mut table, mut cell, mut collector, mut shown) =
            (Table::default(), Cell::default(), Collector::default(), String::new());
        // The cores share the room, so each takes its part in large steps.
        let mut spent_bytes = 0;
        xml::walk(part, control, |step| {
            match step {
                Step::Open(b"row", _) => {
                    table.start_row();
                    cell.column = 0;
                }
                Step::Open(b"c", element) => {
                    cell = cell.after(element);
                    collector.text.clear();
                }
                Step::Close(b"c") if !collector.text.is_empty() => {
                    let stored = collector.text.as_str();
                    let text = match cell.kind {
                        Kind::Text => stored,
                        Kind::SharedString => self.shared_string(stored).ok_or(Reason::Damaged)?,
                        Kind::Boolean if stored == "0" => "FALSE",
                        Kind::Boolean => "TRUE",
                        Kind::Number => {
                            shown.clear();
                            let format = self
                                .style_formats
                                .get(cell.style)
                                .map_or(&NumberFormat::General, |&at| &self.formats[at]);
                            format.show(stored, self.counts_from_1904, &mut shown);
                            &shown
                        }
                    };
                    table.add(cell.column, text)?;
                    if table.text_bytes() > spent_bytes + PIECE_BYTES {
                        room.text_bytes
                            .spend(table.text_bytes() - std::mem::replace(&mut spent_bytes, table.text_bytes()))?;
                    }
                }
                _ => collector.follow(&step),
            }
            Ok(())
        })?;
        room.cells.spend(table.cell_count())?;
        room.text_bytes.spend(table.text_bytes() - spent_bytes)?;
        Ok(table)
    }
}

/// Each part that the workbook refers to: its id, its kind, and its name in the package.
fn related_parts(
    package: &mut Package,
    main_part: &str,
    control: &Control,
) -> Result<HashMap<String, (String, String)>, Reason> {
    let (mut parts, count) = (HashMap::new(), Allowance::new(PACKAGE_PARTS, Reason::TooComplex));
    xml::walk(&package.part(&format!("xl/_rels/{main_part}.rels"))?.ok_or(Reason::Damaged)?, control, |step| {
        let Step::Open(b"Relationship", element) = step else { return Ok(()) };
        let [id, kind, target] = ["Id", "Type", "Target"].map(|name| attribute(element, name).unwrap_or_default());
        parts.insert(id, (kind, target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from)));
        count.spend(1)
    })?;
    Ok(parts)
}

/// Each sheet that is not hidden, as a table under its name.
pub fn convert(package: &mut Package, main_part: &str, control: &Control) -> Result<Markdown, Reason> {
    let (mut workbook, mut sheets) = (Workbook::default(), Vec::new());
    xml::walk(&package.part(&format!("xl/{main_part}"))?.ok_or(Reason::Damaged)?, control, |step| {
        match step {
            Step::Open(b"workbookPr", element) => {
                workbook.counts_from_1904 |=
                    attribute(element, "date1904").is_some_and(|value| value == "1" || value == "true");
            }
            Step::Open(b"sheet", element) if attribute(element, "state").is_none_or(|state| state == "visible") => {
                sheets.push(["name", "id"].map(|name| attribute(element, name).unwrap_or_default()));
            }
            _ => {}
        }
        if sheets.len() > PACKAGE_PARTS { Err(Reason::TooComplex) } else { Ok(()) }
    })?;
    let parts = related_parts(package, main_part, control)?;
    let mut part_of_kind = |ending: &str, usual_name: &str| {
        let name = parts.values().find(|(kind, _)| kind.ends_with(ending)).map_or(usual_name, |(_, name)| name);
        package.part(name).map(Option::unwrap_or_default)
    };
    workbook.read_strings(&part_of_kind("/sharedStrings", "xl/sharedStrings.xml")?, control)?;
    workbook.read_styles(&part_of_kind("/styles", "xl/styles.xml")?, control)?;

    let mut out = Markdown::default();
    let room = Room {
        cells: Allowance::new(SHEET_CELLS, Reason::TooComplex),
        text_bytes: Allowance::new(TEXT_BYTES, Reason::UnpacksTooLarge),
    };
    for [name, id] in sheets {
        // A sheet of macros has no part.
        let Some((_, part_name)) = parts.get(&id) else { continue };
        let table = workbook.read_sheet(&package.part(part_name)?.ok_or(Reason::Damaged)?, &room, control)?;
        if table.cell_count() > 0 {
            out.heading(1, &name)?;
            out.table(&table)?;
        }
    }
    Ok(out)
}
