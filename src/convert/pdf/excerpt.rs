//! Has `pdf-inspector` decode the pages' text.
//!
//! The library takes only a whole file, and reads it on one core with no way to stop. So it is given excerpts: small
//! PDFs of a few pages each, which hold nothing but those pages' text and fonts, already unpacked.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use pdf_inspector::TextItem;
use rayon::prelude::*;

use super::drawing::Drawing;
use super::open::unpack;
use crate::convert::keep_going;
use crate::convert::limits::{Allowance, EXCERPT_FONT_BYTES};
use crate::{Control, Reason};

/// Each excerpt has its fonts parsed anew, so shorter ones are slower. Longer ones leave cores idle.
const EXCERPT_PAGES: usize = 16;

/// The objects that make up the fonts of some pages.
fn font_parts(document: &Document, drawings: &[Drawing]) -> BTreeSet<ObjectId> {
    let (mut found, mut waiting): (_, Vec<_>) =
        (BTreeSet::new(), drawings.iter().flat_map(|page| &page.fonts).collect());
    while let Some(object) = waiting.pop() {
        match object {
            Object::Reference(id) if found.insert(*id) => waiting.extend(document.objects.get(id)),
            Object::Array(items) => waiting.extend(items),
            // A font that is drawn, not embedded, has resources, which may be those of the whole document.
            Object::Dictionary(dict) | Object::Stream(Stream { dict, .. }) => {
                waiting.extend(dict.iter().filter(|(key, _)| *key != b"Resources").map(|(_, value)| value));
            }
            _ => {}
        }
    }
    found
}

/// Unpacks the fonts in place, and gives their size.
fn unpack_fonts(document: &mut Document, drawings: &[Drawing], unpacked_bytes: &Allowance) -> Result<usize, Reason> {
    let parts = font_parts(document, drawings);
    let objects = document.objects.par_iter_mut().filter(|(id, _)| parts.contains(id));
    let unpack_in_place = |stream: &mut Stream| {
        match unpack(stream, unpacked_bytes) {
            Ok(plain) => stream.set_plain_content(plain),
            // The text can often be read without the font's shapes.
            Err(Reason::Damaged) => stream.set_plain_content(Vec::new()),
            Err(reason) => return Err(reason),
        }
        Ok(stream.content.len())
    };
    objects.filter_map(|(_, object)| object.as_stream_mut().ok()).map(unpack_in_place).sum()
}

fn write_excerpt(document: &Document, drawings: &[Drawing]) -> std::io::Result<Vec<u8>> {
    let mut excerpt = Document::with_version("1.7");
    let parts = font_parts(document, drawings);
    excerpt.max_id = parts.last().map_or(0, |id| id.0);
    excerpt.objects = parts.into_iter().filter_map(|id| Some((id, document.objects.get(&id)?.clone()))).collect();
    let tree = excerpt.new_object_id();
    let mut pages = Vec::new();
    for drawing in drawings {
        let fonts: Dictionary =
            (0..).zip(&drawing.fonts).map(|(index, font)| (format!("F{index}"), font.clone())).collect();
        let contents = excerpt.add_object(Stream::new(Dictionary::new(), drawing.instructions.clone()));
        pages.push(Object::from(excerpt.add_object(dictionary! {
            "Type" => "Page",
            "Parent" => tree,
            "MediaBox" => drawing.edges.map(Object::Real).to_vec(),
            "Resources" => dictionary! { "Font" => fonts },
            "Contents" => contents,
        })));
    }
    excerpt.objects.insert(tree, dictionary! { "Type" => "Pages", "Kids" => pages }.into());
    let catalog = excerpt.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    excerpt.trailer.set("Root", catalog);
    let mut bytes = Vec::new();
    excerpt.save_to(&mut bytes)?;
    Ok(bytes)
}

/// Whether most of a page's characters were decoded. A font need not say which characters its shapes are.
fn is_legible(pieces: &[TextItem]) -> bool {
    let characters = || pieces.iter().flat_map(|piece| piece.text.chars());
    2 * characters().filter(|&character| character == char::REPLACEMENT_CHARACTER).count() < characters().count()
}

fn read_excerpt(document: &Document, drawings: &[Drawing]) -> Result<Vec<Vec<TextItem>>, Reason> {
    let mut pages = vec![Vec::new(); drawings.len()];
    let excerpt = write_excerpt(document, drawings).map_err(|_| Reason::Damaged)?;
    for piece in pdf_inspector::extract_text_with_positions_mem(&excerpt).map_err(|_| Reason::Damaged)? {
        let is_placed = [piece.x, piece.y, piece.width, piece.font_size].iter().all(|number| number.is_finite());
        if is_placed && !piece.text.trim().is_empty() {
            pages[piece.page as usize - 1].push(TextItem { page: 1, ..piece });
        }
    }
    pages.iter_mut().filter(|pieces| !is_legible(pieces)).for_each(Vec::clear);
    Ok(pages)
}

/// The pieces of text on each page, measured from its bottom left corner.
pub fn read_all(
    document: &mut Document,
    drawings: &[Drawing],
    unpacked_bytes: &Allowance,
    control: &Control,
) -> Result<Vec<Vec<TextItem>>, Reason> {
    let font_bytes = unpack_fonts(document, drawings, unpacked_bytes)?;
    let most_excerpts = (EXCERPT_FONT_BYTES / font_bytes.max(1)).max(1);
    let excerpts = drawings.par_chunks(EXCERPT_PAGES.max(drawings.len().div_ceil(most_excerpts))).with_max_len(1);
    let read = |drawings| keep_going(control).and_then(|()| read_excerpt(document, drawings));
    Ok(excerpts.map(read).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}
