//! Weighs the `.doc`, `.ppt` and `.xls` of Office before 2007.
//!
//! Such a file is a little file system, whose streams hold records that point at each other. One record may be used
//! any number of times, so the file's size says nothing of its cost. Each format's module follows the pointers as
//! `anydoc` will, and adds up the memory and time that it would take. Where that is unsure, it takes the greater.
//! `anydoc` is then given a new file of just the streams that were weighed, so it never unpacks a picture.

mod doc;
mod doc_lists;
mod doc_text;
mod ppt;
mod xls;

use std::io::{Cursor, Read, Write};

use cfb::CompoundFile;

use super::Kind;
use super::weight::{Load, Weight};
use crate::Reason;
use crate::convert::limits::{Allowance, ELEMENT_WEIGHT, RECORD_STEPS};

/// The memory that a node of a [`Weight`] stands for.
const NODE_BYTES: usize = 150;

/// What `anydoc` may still spend on a file.
struct Budget<'a> {
    load: &'a Load,
    steps: Allowance,
}

impl Budget<'_> {
    /// Bytes of memory.
    fn keep(&self, bytes: usize) -> Result<(), Reason> {
        self.load.add(Weight { nodes: 1, text_bytes: 0 }, bytes.div_ceil(NODE_BYTES))
    }

    /// Paragraphs or cells. They weigh less than elements, since there is no tree of XML beside them.
    fn blocks(&self, count: usize) -> Result<(), Reason> {
        self.load.add(Weight { nodes: ELEMENT_WEIGHT * 3 / 4, text_bytes: 0 }, count)
    }

    /// Places in a table that a merged cell covers.
    fn covered_places(&self, count: usize) -> Result<(), Reason> {
        self.load.add(Weight { nodes: 2, text_bytes: 0 }, count)
    }

    /// A list is built level by level, and each level holds a copy of the items below it.
    fn list_items(&self, count: usize, level: usize) -> Result<(), Reason> {
        self.keep(count * level * NODE_BYTES)
    }

    fn text(&self, bytes: usize) -> Result<(), Reason> {
        self.load.add(Weight { nodes: 0, text_bytes: 1 }, bytes)
    }

    fn steps(&self, count: usize) -> Result<(), Reason> {
        self.steps.spend(count)
    }
}

/// The number of `WIDTH` bytes at an offset, or 0 past the end.
fn number_at<const WIDTH: usize>(bytes: &[u8], offset: usize) -> usize {
    let digits = bytes.get(offset..offset + WIDTH).unwrap_or_default();
    digits.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// So many bytes at an offset, or none if they are not all there.
fn bytes_at(bytes: &[u8], offset: usize, length: usize) -> &[u8] {
    bytes.get(offset..offset + length).unwrap_or_default()
}

/// Whether the file's index of its sectors is no longer than its size calls for.
///
/// That index is read whole, by a chain of sectors that each name a hundred or a thousand of its parts, and they may
/// all name the same one.
pub fn is_safe_to_open(bytes: &[u8]) -> bool {
    let sector_bytes = if number_at::<2>(bytes, 0x1A) == 3 { 512 } else { 4096 };
    let (sectors, names) = (bytes.len().div_ceil(sector_bytes), sector_bytes / 4 - 1);
    let next = |&sector: &usize| Some(number_at::<4>(bytes, (sector + 2) * sector_bytes - 4));
    let chain = std::iter::successors(Some(number_at::<4>(bytes, 0x44)), next);
    chain.take_while(|&sector| sector < sectors).nth(sectors / (names * names) + 2).is_none()
}

fn file_of(streams: Vec<(&str, Vec<u8>)>) -> std::io::Result<Vec<u8>> {
    let mut file = CompoundFile::create(Cursor::new(Vec::new()))?;
    for (name, bytes) in streams {
        let mut stream = file.create_stream(name)?;
        stream.write_all(&bytes)?;
        stream.flush()?;
    }
    Ok(file.into_inner().into_inner())
}

/// Weighs a file, and gives the copy of it that `anydoc` may read.
pub fn weighed_copy(bytes: &[u8], kind: Kind, load: &Load) -> Result<Vec<u8>, Reason> {
    if !is_safe_to_open(bytes) {
        return Err(Reason::Damaged);
    }
    let mut file = CompoundFile::open(Cursor::new(bytes)).map_err(|_| Reason::Damaged)?;
    // The newer formats are wrapped in such a file when they have a password.
    if file.exists("EncryptedPackage") {
        return Err(Reason::Encrypted);
    }
    let main_name = match kind {
        Kind::Prose => "WordDocument",
        Kind::Slides => "PowerPoint Document",
        Kind::Sheets if file.exists("Workbook") => "Workbook",
        Kind::Sheets => "Book",
    };
    if !file.exists(main_name) {
        return Err(Reason::Misnamed);
    }
    // Streams may share their sectors, but together they get no more bytes than the file has.
    let mut bytes_left = bytes.len();
    let mut read = |name: &str| {
        let mut stream = Vec::new();
        file.open_stream(name).and_then(|opened| opened.take(bytes_left as u64).read_to_end(&mut stream)).ok()?;
        bytes_left -= stream.len();
        Some(stream)
    };
    let budget = Budget { load, steps: Allowance::new(RECORD_STEPS, Reason::TooComplex) };
    let mut main = read(main_name).ok_or(Reason::Damaged)?;
    let mut streams = Vec::new();
    match kind {
        Kind::Prose => {
            let [own, other] = doc::table_names(&main);
            let table = read(own).or_else(|| read(other)).unwrap_or_default();
            let mut data = read("Data").unwrap_or_default();
            doc::weigh_without_pictures(&mut main, &table, &mut data, &budget)?;
            streams.extend([(own, table), ("Data", data)]);
        }
        Kind::Slides => {
            let user = read("Current User").unwrap_or_default();
            ppt::weigh(&main, &user, &budget)?;
            streams.push(("Current User", user));
        }
        Kind::Sheets => xls::weigh(&main, &budget)?,
    }
    streams.push((main_name, main));
    // They are held in the file, in its copy, and by `anydoc`.
    budget.keep(3 * streams.iter().map(|(_, stream)| stream.len()).sum::<usize>())?;
    file_of(streams).map_err(|_| Reason::Damaged)
}
