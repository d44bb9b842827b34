//! PDF, page by page.
//!
//! A page is a program that puts glyphs at positions. It knows of no words, lines or tables, and each font numbers its
//! glyphs in a way of its own. So:
//!
//! 1. `file` reads the objects, which `lopdf` decrypts and unpacks.
//! 2. `content` runs every page once, only to see which glyphs of which fonts it uses.
//! 3. `glyphs` learns which characters those are and how wide, from a `composite` font's maps or from a `specimen`.
//! 4. `content` runs every page again. Now `pen` can place the glyphs, and `words` joins them.
//! 5. `lines` and `tables` arrange the words, in the order in which they were drawn.
//! 6. `running` drops the headers and footers, `headings` places the `bookmarks`, and `page` writes the Markdown.
//!
//! `pdf-inspector` can lay out pages too, but loses the spaces of tightly set lines, makes `shutdown-h` of
//! `shutdown -h`, and leaves out pages that it doubts. It also cannot be bounded, stopped, or spread over the cores.

mod bookmarks;
mod composite;
mod content;
mod document;
mod file;
mod fonts;
mod geometry;
mod glyphs;
mod headings;
mod lines;
mod objects;
mod page;
mod pen;
mod rules;
mod running;
mod specimen;
mod tables;
mod tokens;
mod words;

use lopdf::{Document, ObjectId};
use rayon::prelude::*;

use super::limits::{Allowance, ELEMENTS, PDF_COMPARISONS, TEXT_BYTES};
use super::markdown::Markdown;
use super::{Converted, in_pool};

use crate::{Control, Reason};
use content::Reader;
use fonts::{Fonts, Wanted};
use page::Page;

pub const SIGNATURE: &[u8] = b"%PDF-";

/// Readers look this far for the signature.
const MAX_PREAMBLE_BYTES: usize = 1024;

pub fn convert(bytes: &[u8], control: &Control) -> Result<Converted, Reason> {
    let start =
        memchr::memmem::find(&bytes[..bytes.len().min(MAX_PREAMBLE_BYTES)], SIGNATURE).ok_or(Reason::Misnamed)?;
    // The libraries use rayon too, so all of this runs in the pool.

    in_pool(|| convert_in_pool(&bytes[start..], control))
}

fn convert_in_pool(bytes: &[u8], control: &Control) -> Result<Converted, Reason> {
    let document = file::read(bytes, control)?;
    let page_ids = document::page_ids(&document)?;
    let bookmarks = bookmarks::read(&document, &page_ids)?;
    let comparisons = Allowance::new(PDF_COMPARISONS, Reason::TooComplex);
    let mut pages = read_pages(&document, &page_ids, &comparisons, control)?;
    drop(document);
    if pages.iter().all(|page| page.lines.is_empty()) {
        return Err(if pages.iter().any(|page| page.is_marked) { Reason::Scanned } else { Reason::Empty });
    }
    let body_size = page::body_size(&pages);
    running::remove(&mut pages, body_size);
    headings::place(&mut pages, bookmarks, body_size, &comparisons)?;

    let compounds = page::compounds(&pages);
    let (mut markdown, mut page_starts) = (Markdown::default(), Vec::new());
    for page in &pages {
        page_starts.push(markdown.next_offset());
        page.write(&compounds, &mut markdown)?;
    }
    let Converted { text, .. } = markdown.into();
    let page_starts = page_starts.into_iter().map(|start| start.min(text.len())).collect();
    let textless_pages =
        (1..).zip(&pages).filter(|(_, page)| page.lines.is_empty()).map(|(number, _)| number).collect();
    Ok(Converted { text, page_starts, textless_pages })
}

fn read_pages(
    document: &Document,
    ids: &[ObjectId],
    comparisons: &Allowance,
    control: &Control,
) -> Result<Vec<Page>, Reason> {
    let fonts = Fonts::of(document);
    let first_reader = Reader::new(document, &fonts, control);
    let wanted = ids.par_iter().map(|&id| Ok(first_reader.read(id)?.wanted));
    fonts.learn(wanted.try_reduce(Wanted::default, Wanted::merge)?, control)?;

    let (reader, lines) = (Reader::new(document, &fonts, control), Allowance::new(ELEMENTS, Reason::TooComplex));
    let text_bytes = Allowance::new(TEXT_BYTES, Reason::UnpacksTooLarge);
    let read_page = |&id| {
        let page = Page::arrange(&reader.read(id)?, comparisons)?;
        lines.spend(page.lines.len())?;
        text_bytes.spend(page.lines.iter().map(lines::Line::bytes).sum())?;
        Ok(page)
    };
    ids.par_iter().map(read_page).collect()
}
