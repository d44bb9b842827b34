//! Looks things up in a PDF's objects.

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use crate::Reason;
use crate::convert::limits::{Allowance, PAGES, PDF_DEPTH, PDF_LEAST_STREAM_BYTES, PDF_STREAM_BYTES};

/// The data of a stream.
pub fn unpack(stream: &Stream, unpacked_bytes: &Allowance) -> Result<Vec<u8>, Reason> {
    unpacked_bytes.spend(stream.content.len().max(PDF_LEAST_STREAM_BYTES))?;
    let bytes = stream.get_plain_content_with_limit(PDF_STREAM_BYTES).map_err(|error| match error {
        lopdf::Error::Decompress(lopdf::DecompressError::MemoryLimitExceeded { .. }) => Reason::UnpacksTooLarge,
        _ => Reason::Damaged,
    })?;
    unpacked_bytes.spend(bytes.len().saturating_sub(stream.content.len()))?;
    Ok(bytes)
}

/// The same for a stream that the text can do without, such as a font's shapes. A damaged one is empty.
pub fn unpack_or_empty(stream: &Stream, unpacked_bytes: &Allowance) -> Result<Vec<u8>, Reason> {
    unpack(stream, unpacked_bytes)
        .or_else(|reason| if reason == Reason::Damaged { Ok(Vec::new()) } else { Err(reason) })
}

/// The pages in order. A file that has lost some of them is damaged.
pub fn page_ids(document: &Document) -> Result<Vec<ObjectId>, Reason> {
    // Collecting the library's iterator would reserve room for as many pages as the file claims.
    let mut pages = document.page_iter();
    let ids: Vec<_> = std::iter::from_fn(|| pages.next()).take(PAGES + 1).collect();
    let tree =
        document.catalog().ok().and_then(|catalog| dictionary(document, catalog, b"Pages")).ok_or(Reason::Damaged)?;
    let stated = tree.get_deref(b"Count", document).and_then(Object::as_i64).unwrap_or(0);
    match ids.len() {
        found if found > PAGES => Err(Reason::TooComplex),
        found if usize::try_from(stated).is_ok_and(|stated| found < stated) => Err(Reason::Damaged),
        _ => Ok(ids),
    }
}

/// The dictionary under `key`, written in place or referred to.
pub fn dictionary<'a>(document: &'a Document, parent: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    parent.get_deref(key, document).and_then(Object::as_dict).ok()
}

/// The array under `key`, or an empty one.
pub fn array<'a>(document: &'a Document, parent: &'a Dictionary, key: &[u8]) -> &'a [Object] {
    parent.get_deref(key, document).and_then(Object::as_array).map_or(&[], Vec::as_slice)
}

/// The array of just `COUNT` numbers under `key`.
pub fn numbers<const COUNT: usize>(document: &Document, parent: &Dictionary, key: &[u8]) -> Option<[f32; COUNT]> {
    let values: &[Object; COUNT] = array(document, parent, key).try_into().ok()?;
    let numbers = values
        .each_ref()
        .map(|value| document.dereference(value).and_then(|(_, value)| value.as_float()).unwrap_or(f32::NAN));
    numbers.iter().all(|number| number.is_finite()).then_some(numbers)
}

/// A page, and the nodes above it from which it inherits what it does not say itself.
pub fn lineage<'a>(document: &'a Document, page: &'a Dictionary) -> impl Iterator<Item = &'a Dictionary> {
    std::iter::successors(Some(page), |node| dictionary(document, node, b"Parent")).take(PDF_DEPTH)
}

/// The text of a string that is not drawn, such as a title.
pub fn text_string(bytes: &[u8]) -> String {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned(),
        None => lopdf::decode_text_string(&Object::string_literal(bytes)).unwrap_or_default(),
    }
}
