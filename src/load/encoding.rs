//! Turns the bytes of a text file into text.

use std::borrow::Cow;

use crate::{Error, Reason, Result};

/// The numbers by which Windows and Python know encodings, where the Encoding Standard lacks those as labels.
const CODE_PAGES: [(&str, &str); 8] = [
    ("874", "windows-874"),
    ("932", "shift_jis"),
    ("936", "gbk"),
    ("949", "euc-kr"),
    ("950", "big5"),
    ("1200", "utf-16le"),
    ("54936", "gb18030"),
    ("65001", "utf-8"),
];
/// ISO-2022-JP changes between its character sets with this byte.
const ESCAPE: u8 = 0x1B;

/// An encoding that the user has named. None is ever detected.
#[derive(Clone, Copy)]
pub struct Encoding {
    named: &'static encoding_rs::Encoding,
    spares_utf8: bool,
}

impl Encoding {
    /// The encoding of a request's optional label, such as `gb18030`, `cp936`, `big5` or `latin_1`.
    pub fn if_named(label: Option<&str>) -> Result<Option<Self>> {
        let Some(label) = label.map(str::to_ascii_lowercase) else { return Ok(None) };
        let number = ["cp", "ms", "windows-"].iter().find_map(|prefix| label.strip_prefix(prefix));
        let of_code_page = CODE_PAGES.iter().find(|page| Some(page.0) == number).map(|page| page.1.into());
        let mut spellings =
            [label.clone(), label.replace('_', "-"), label.replace(['_', '-'], "")].into_iter().chain(of_code_page);
        let named = spellings.find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()));
        Ok(Some(Self { named: named.ok_or(Error::Argument { argument: "encoding" })?, spares_utf8: false }))
    }

    /// The same for one of many files, where it is meant only for those that are not UTF-8.
    #[must_use]
    pub fn among_many(self) -> Self {
        Self { spares_utf8: true, ..self }
    }

    fn applies_to(self, bytes: &[u8]) -> bool {
        // UTF-16 and ISO-2022-JP can pass for UTF-8, but for the control characters that they are full of.
        let only_seems_so = || !self.named.is_ascii_compatible() && memchr::memchr2(0, ESCAPE, bytes).is_some();
        !self.spares_utf8 || simdutf8::basic::from_utf8(bytes).is_err() || only_seems_so()
    }
}

/// Whether over one byte in twenty is a control character that no text uses. In compressed data it is one in eleven.
fn is_full_of_controls(bytes: &[u8]) -> bool {
    let is_odd = |byte: &&u8| matches!(**byte, 0x01..=0x06 | 0x0E..=0x19 | 0x1C..=0x1F | 0x7F);
    20 * bytes.iter().filter(is_odd).count() > bytes.len()
}

/// The text of UTF-8, or of UTF-16 with a byte-order mark, without the mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Reason> {
    decode_as(bytes, None)
}

/// The text of `bytes` in `encoding`, by default UTF-8. A byte-order mark overrides either, and is left out.
pub fn decode_as(bytes: &[u8], encoding: Option<Encoding>) -> Result<Cow<'_, str>, Reason> {
    let encoding = encoding.filter(|encoding| encoding.applies_to(bytes));
    match encoding.map_or(encoding_rs::UTF_8, |encoding| encoding.named).decode(bytes) {
        (text, ..) if memchr::memchr(0, text.as_bytes()).is_some() => Err(Reason::Binary),
        (_, _, true) if is_full_of_controls(bytes) => Err(Reason::Binary),
        (_, _, true) => Err(if encoding.is_some() { Reason::WrongEncoding } else { Reason::NotUtf8 }),
        (text, ..) => Ok(text),
    }
}
