//! Loads a PDF's objects and finds its pages, within the limits.
//!
//! Most objects lie in compressed streams, all of which `lopdf` would unpack as it loads. They are hidden from it under
//! another type, and unpacked here once their values have been counted.

use std::borrow::Cow;

use lopdf::encryption::{EncryptionState, decrypt_object};
use lopdf::xref::XrefEntry;
use lopdf::{Dictionary, Document, LoadOptions, Object, ObjectId, ObjectStream, Stream};
use memchr::memmem;
use rayon::prelude::*;

use super::tokens::Tokens;
use crate::Reason;
use crate::convert::limits::{
    Allowance, PAGES, PDF_DEPTH, PDF_LEAST_STREAM_BYTES, PDF_STREAM_BYTES, PDF_TABLE_BYTES, PDF_VALUES,
};

const HIDDEN_OBJECTS: &str = "HiddenObjStm";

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

/// How many objects `lopdf` would make of `bytes`. Keys make none, and `1 0 R` makes one.
fn count_values(bytes: &[u8]) -> usize {
    Tokens(bytes).fold(0, |count, token| match token {
        b"R" | b"obj" | b"n" | b"f" => count.saturating_sub(1),
        b"]" | b">>" | b"endobj" => count,
        _ => count + 1,
    })
}

/// Called on each object as it is loaded. `lopdf` keeps the object as it is left here.
#[expect(clippy::unnecessary_wraps, reason = "the library's signature")]
fn lighten(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Object::Stream(stream) = object {
        if stream.dict.has_type(b"ObjStm") {
            stream.dict.set("Type", HIDDEN_OBJECTS);
        } else if stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image") {
            *object = Object::Dictionary(std::mem::take(&mut stream.dict));
        }
    }
    Some((id, Object::Null))
}

/// The file with the key `/Encrypt` in lower case. `lopdf` does not call [`lighten`] on a file that it knows to be
/// encrypted, so it is told afterwards.
fn with_encryption_hidden(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut hidden = Cow::from(bytes);
    for start in memmem::find_iter(bytes, b"/Encrypt") {
        if !bytes.get(start + b"/Encrypt".len()).is_some_and(u8::is_ascii_alphabetic) {
            hidden.to_mut()[start + 1] = b'e';
        }
    }
    hidden
}

/// Many files are encrypted only to forbid printing or copying, and open with no password.
fn decrypt(document: &mut Document) -> Result<(), Reason> {
    let id = match document.trailer.remove(b"encrypt") {
        None => return Ok(()),
        Some(Object::Reference(id)) => id,
        Some(settings) => document.add_object(settings),
    };
    document.trailer.set("Encrypt", id);
    let key = document.authenticate_password("").and_then(|()| EncryptionState::decode(document, ""));
    let key = key.map_err(|_| Reason::Encrypted)?;
    // A signature is not encrypted, and `Document::decrypt` gives up on the whole file when it meets one.
    document.objects.par_iter_mut().for_each(|(&id, object)| decrypt_object(&key, id, object).unwrap_or_default());
    Ok(())
}

fn unpack_objects(document: &mut Document, values: &Allowance, unpacked_bytes: &Allowance) -> Result<(), Reason> {
    let streams = document.objects.iter().filter_map(|(id, object)| Some((id.0, object.as_stream().ok()?)));
    let streams: Vec<_> = streams.filter(|(_, stream)| stream.dict.has_type(HIDDEN_OBJECTS.as_bytes())).collect();
    let read = |&(container, stream): &(u32, &Stream)| {
        let mut plain = Stream::new(stream.dict.clone(), Vec::new());
        plain.set_plain_content(unpack(stream, unpacked_bytes)?);
        values.spend(count_values(&plain.content))?;
        let mut objects = ObjectStream::new(&plain).map_err(|_| Reason::Damaged)?.objects;
        // A file that was edited also holds the earlier versions of its objects.
        objects.retain(|id, _| match document.reference_table.get(id.0) {
            Some(XrefEntry::Compressed { container: current, .. }) => *current == container,
            _ => !document.has_object(*id),
        });
        Ok(objects)
    };
    let objects = streams.par_iter().map(read).collect::<Result<Vec<_>, Reason>>()?;
    document.objects.extend(objects.into_iter().flatten());
    Ok(())
}

pub fn open(bytes: &[u8]) -> Result<Document, Reason> {
    let values = Allowance::new(PDF_VALUES, Reason::TooComplex);
    values.spend(count_values(bytes))?;
    let options = LoadOptions { filter: Some(lighten), ..LoadOptions::with_max_decompressed_size(PDF_TABLE_BYTES) };
    let mut document =
        Document::load_mem_with_options(&with_encryption_hidden(bytes), options).map_err(|_| Reason::Damaged)?;
    decrypt(&mut document)?;
    unpack_objects(&mut document, &values, &Allowance::of_unpacked_bytes())?;
    Ok(document)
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
