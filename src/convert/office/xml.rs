//! What the readers of a package's XML share.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::convert::keep_going;
use crate::{Control, Reason};

/// A step through an XML part. Names come without their prefixes.
pub enum Step<'a> {
    Open(&'a [u8], &'a BytesStart<'a>),
    /// An element that has no content is closed too.
    Close(&'a [u8]),
    Text(&'a str),
}

/// The library's `local_name` calls `memchr`, which is slow for names this short.
fn without_prefix(name: &[u8]) -> &[u8] {
    name.rsplit(|&byte| byte == b':').next().unwrap_or(name)
}

/// Shows `visit` each step through a part, and forgives what `anydoc` does.
pub fn walk(xml: &[u8], control: &Control, mut visit: impl FnMut(Step) -> Result<(), Reason>) -> Result<(), Reason> {
    let text = encoding_rs::UTF_8.decode(xml).0;
    let mut reader = Reader::from_str(&text);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    loop {
        keep_going(control)?;
        match reader.read_event().map_err(|_| Reason::Damaged)? {
            Event::Start(element) => visit(Step::Open(without_prefix(element.name().into_inner()), &element))?,
            Event::Empty(element) => {
                let name = without_prefix(element.name().into_inner());
                visit(Step::Open(name, &element))?;
                visit(Step::Close(name))?;
            }
            Event::End(element) => visit(Step::Close(without_prefix(element.name().into_inner())))?,
            Event::Text(text) => visit(Step::Text(str::from_utf8(&text).unwrap_or_default()))?,
            Event::CData(text) => visit(Step::Text(str::from_utf8(&text).unwrap_or_default()))?,
            Event::GeneralRef(name) => {
                visit(Step::Text(&unescape(&format!("&{};", String::from_utf8_lossy(&name))).unwrap_or_default()))?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The names, without their prefixes, and the values, still escaped, of an element's attributes.
pub fn attributes<'a>(element: &'a BytesStart) -> impl Iterator<Item = (&'a [u8], Cow<'a, [u8]>)> {
    let mut attributes = element.attributes();
    attributes.with_checks(false);
    attributes.flatten().map(|attribute| (without_prefix(attribute.key.into_inner()), attribute.value))
}

/// The text of the attribute whose name, without its prefix, is `name`.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let (_, value) = attributes(element).find(|(own, _)| *own == name.as_bytes())?;
    Some(unescape(str::from_utf8(&value).ok()?).ok()?.into_owned())
}

/// An attribute's value as a whole number.
pub fn number(value: &[u8]) -> Option<usize> {
    str::from_utf8(value.trim_ascii()).ok()?.parse().ok()
}
