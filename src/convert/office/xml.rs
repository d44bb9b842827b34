//! What the readers of a package's XML share.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::BytesStart;

/// A reader that forgives what `anydoc`'s does.
pub fn reader(xml: &[u8]) -> Reader<&[u8]> {
    let mut reader = Reader::from_reader(xml);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    reader
}

/// The names, without their prefixes, and the values, still escaped, of an element's attributes.
pub fn attributes<'a>(element: &'a BytesStart) -> impl Iterator<Item = (&'a [u8], Cow<'a, [u8]>)> {
    let mut attributes = element.attributes();
    attributes.with_checks(false);
    attributes.flatten().map(|attribute| (attribute.key.local_name().into_inner(), attribute.value))
}

/// The text of the attribute whose name, without its prefix, is `name`.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let (_, value) = attributes(element).find(|(own, _)| *own == name.as_bytes())?;
    Some(quick_xml::escape::unescape(str::from_utf8(&value).ok()?).ok()?.into_owned())
}

/// An attribute's value as a whole number.
pub fn number(value: &[u8]) -> Option<usize> {
    str::from_utf8(value).ok()?.trim().parse().ok()
}
