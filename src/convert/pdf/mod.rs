//! PDF, page by page.
//!
//! 1. `open` loads the file's objects with `lopdf`.
//! 2. `drawing` reduces each page to the instructions that write its text.
//! 3. `excerpt` gives those to `pdf-inspector`, which decodes the fonts and says where each piece of text stands.
//! 4. `running` drops the headers and footers, and `page` puts the rest in reading order.
//! 5. `bookmarks` finds the headings, and `headings` their lines.
//!
//! The library's own Markdown is not used. It leaves out whole pages that it doubts, and does not say where on its
//! page a line stood, which a bookmark needs.

mod bookmarks;
mod drawing;
mod excerpt;
mod headings;
mod open;
mod page;
mod running;
mod tokens;

use rayon::prelude::*;

use super::limits::Allowance;
use super::markdown::Markdown;
use super::{Converted, keep_going};
use crate::control::on_all_cores;
use crate::{Control, Reason};
use page::Page;

pub const SIGNATURE: &[u8] = b"%PDF-";

/// Readers look this far for the signature.
const MAX_PREAMBLE_BYTES: usize = 1024;

pub fn convert(bytes: &[u8], control: &Control) -> Result<Converted, Reason> {
    let start =
        memchr::memmem::find(&bytes[..bytes.len().min(MAX_PREAMBLE_BYTES)], SIGNATURE).ok_or(Reason::Misnamed)?;
    // `lopdf` uses rayon too, so all of this runs in the pool.
    on_all_cores(|| Ok(convert_in_pool(&bytes[start..], control))).map_err(|_| Reason::Unreadable)?
}

fn convert_in_pool(bytes: &[u8], control: &Control) -> Result<Converted, Reason> {
    let unpacked_bytes = Allowance::of_unpacked_bytes();
    let mut document = open::open(bytes, &unpacked_bytes)?;
    let page_ids = open::page_ids(&document)?;
    let bookmarks = bookmarks::read(&document, &page_ids)?;
    let drawings = drawing::read_all(&document, &page_ids, bytes.len(), &unpacked_bytes, control)?;
    let mut pieces = excerpt::read_all(&mut document, &drawings, &unpacked_bytes, control)?;
    if pieces.iter().all(Vec::is_empty) {
        let is_drawn = drawings.iter().any(|drawing| drawing.has_pictures || !drawing.instructions.is_empty());
        return Err(if is_drawn { Reason::Scanned } else { Reason::Empty });
    }

    let body_size = page::body_size(&pieces);
    running::remove(&mut pieces, &drawings, body_size);
    let arrange = |(pieces, drawing)| keep_going(control).map(|()| Page::arrange(pieces, drawing));
    let mut pages = pieces.into_par_iter().zip(&drawings).map(arrange).collect::<Result<Vec<_>, _>>()?;
    headings::place(&mut pages, bookmarks, body_size, control)?;

    let (mut markdown, mut page_starts) = (Markdown::default(), Vec::new());
    for page in &pages {
        page_starts.push(markdown.next_offset());
        page.write(&mut markdown)?;
    }
    let Converted { text, .. } = markdown.into();
    page_starts.iter_mut().for_each(|start| *start = text.len().min(*start));
    let textless_pages =
        (1..).zip(&pages).filter(|(_, page)| page.lines.is_empty()).map(|(number, _)| number).collect();
    Ok(Converted { text, page_starts, textless_pages })
}
