//! Reads a PDF's objects, in one pass from the start of the file to its end.
//!
//! `lopdf`'s loader follows the file's table of where each object lies. Nothing stops that table from naming one large
//! array ten thousand times, so that 12 KB take gigabytes, and in damaged files it is the table that is wrong. Here it
//! is not read. An edit is appended to a file, so of two objects with one number, the later is the current one.

use std::collections::HashMap;

use lopdf::encryption::{EncryptionState, decrypt_object};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};
use memchr::memmem;

use super::document::unpack;
use super::objects::{Parser, whole_number};
use super::tokens::Tokens;
use crate::convert::keep_going;
use crate::convert::limits::{Allowance, PDF_OBJECT_BYTES, PDF_VALUES};
use crate::{Control, Reason};

/// Takes a stream's data from `rest`, which follows the word `stream`. If its length is not given in place, the data
/// runs to `endstream`, with the line break before that.
fn take_data<'a>(rest: &mut &'a [u8], dictionary: &Dictionary) -> Result<&'a [u8], Reason> {
    let data = [&b"\r\n"[..], b"\n", b"\r", b" \r\n", b" \n"]
        .iter()
        .find_map(|line_break| rest.strip_prefix(*line_break))
        .unwrap_or(rest);
    let stated =
        dictionary.get(b"Length").and_then(Object::as_i64).ok().and_then(|length| usize::try_from(length).ok());
    let is_end = |&length: &usize| {
        data.get(length..data.len().min(length + 16))
            .is_some_and(|after| after.trim_ascii_start().starts_with(b"endstream"))
    };
    let length = stated.filter(is_end).or_else(|| memmem::find(data, b"endstream")).ok_or(Reason::Damaged)?;
    *rest = &data[length..];
    Ok(&data[..length])
}

/// The objects in the order of the file, and its trailer.
fn scan(parser: &mut Parser, control: &Control) -> Result<(Vec<(ObjectId, Object)>, Dictionary), Reason> {
    let (mut objects, mut trailer, mut before, mut is_whole) = (Vec::new(), Dictionary::new(), [&b""[..]; 2], false);
    let mut add_to_trailer = |part: &Dictionary| {
        for key in [&b"Root"[..], b"Encrypt", b"ID"] {
            part.get(key).into_iter().for_each(|value| trailer.set(key, value.clone()));
        }
    };
    while let Some(token) = parser.tokens.next() {
        match (token, before) {
            (b"trailer", _) => parser.value()?.as_dict().into_iter().for_each(&mut add_to_trailer),
            (b"startxref", _) => is_whole = true,
            (b"obj", [number, generation]) => {
                keep_going(control)?;
                let Some(id) = whole_number(number).zip(whole_number(generation)) else { continue };
                let (mut object, mut ahead) = (parser.value()?, Tokens(parser.tokens.0));
                if let (Object::Dictionary(dictionary), Some(b"stream")) = (&mut object, ahead.next()) {
                    let data = take_data(&mut ahead.0, dictionary)?;
                    parser.tokens = ahead;
                    if dictionary.has_type(b"XRef") {
                        add_to_trailer(dictionary);
                    } else if !dictionary.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image") {
                        // A picture is left as its dictionary alone.
                        let dict = std::mem::take(dictionary);
                        object = Stream { dict, ..Stream::new(Dictionary::new(), data.to_vec()) }.into();
                    }
                }
                if !matches!(object, Object::Null) {
                    objects.push((id, object));
                }
                is_whole = false;
            }
            _ => before = [before[1], token],
        }
    }
    if is_whole { Ok((objects, trailer)) } else { Err(Reason::Damaged) }
}

/// The key of an encrypted file. Many are encrypted only to forbid printing or copying, and open with no password.
fn key_of(trailer: &Dictionary, objects: &[(ObjectId, Object)]) -> Result<Option<EncryptionState>, Reason> {
    let Ok(mut settings) = trailer.get(b"Encrypt") else { return Ok(None) };
    if let Object::Reference(id) = settings {
        settings = &objects.iter().rfind(|(own, _)| own == id).ok_or(Reason::Encrypted)?.1;
    }
    let mut lock = Document::new();
    lock.trailer = trailer.clone();
    let id = lock.add_object(settings.clone());
    lock.trailer.set("Encrypt", id);
    lock.authenticate_password("")
        .and_then(|()| EncryptionState::decode(&lock, ""))
        .map(Some)
        .map_err(|_| Reason::Encrypted)
}

/// Adds the objects that are packed in a stream. It starts with the number and the offset of each.
fn unpack_objects(
    stream: &Stream,
    document: &mut Document,
    room: &mut usize,
    unpacked_bytes: &Allowance,
) -> Result<(), Reason> {
    let data = unpack(stream, unpacked_bytes)?;
    let first = stream.dict.get(b"First").and_then(Object::as_i64).ok().and_then(|first| usize::try_from(first).ok());
    let (index, values) = first.and_then(|first| data.split_at_checked(first)).ok_or(Reason::Damaged)?;
    let mut numbers = Tokens(index);
    let mut entries =
        std::iter::from_fn(|| whole_number::<u32>(numbers.next()?).zip(whole_number::<usize>(numbers.next()?)))
            .peekable();
    while let Some((number, start)) = entries.next() {
        let end = entries.peek().map_or(values.len(), |next| next.1);
        let mut parser = Parser { tokens: Tokens(values.get(start..end).ok_or(Reason::Damaged)?), room: *room };
        let value = parser.value()?;
        *room = parser.room;
        if !matches!(value, Object::Null) {
            document.objects.insert((number, 0), value);
        }
    }
    Ok(())
}

pub fn read(bytes: &[u8], control: &Control) -> Result<Document, Reason> {
    let mut parser = Parser { tokens: Tokens(bytes), room: PDF_VALUES };
    let (objects, trailer) = scan(&mut parser, control)?;
    let key = key_of(&trailer, &objects)?;
    let lengths: HashMap<_, _> =
        objects.iter().filter_map(|(id, object)| Some((*id, usize::try_from(object.as_i64().ok()?).ok()?))).collect();
    let (mut document, unpacked_bytes) = (Document::new(), Allowance::new(PDF_OBJECT_BYTES, Reason::TooComplex));
    document.trailer = trailer;
    for (id, mut object) in objects {
        keep_going(control)?;
        if let Object::Stream(Stream { dict, content, .. }) = &mut object {
            let stated = dict.get(b"Length").and_then(Object::as_reference).ok().and_then(|id| lengths.get(&id));
            // What is cut off is the line break.
            stated
                .filter(|&&stated| stated + 2 >= content.len())
                .into_iter()
                .for_each(|&stated| content.truncate(stated));
        }
        // A signature is not encrypted, and fails to decrypt.
        if let Some(key) = &key {
            decrypt_object(key, id, &mut object).unwrap_or_default();
        }
        match object {
            Object::Stream(stream) if stream.dict.has_type(b"ObjStm") => {
                unpack_objects(&stream, &mut document, &mut parser.room, &unpacked_bytes)?;
            }
            _ => drop(document.objects.insert(id, object)),
        }
    }
    Ok(document)
}
