//! Word, `PowerPoint`, Excel, `OpenDocument`, RTF and EPUB.
//!
//! `anydoc` parses them into one model, which `blocks` writes out. Most are ZIP archives of XML, and `package` measures
//! those first. Only `.xlsx`, which is often large, has a reader of its own in `workbook`.

mod blocks;
mod number_format;
mod package;
mod references;
mod slides;
mod weight;
mod workbook;
mod xml;

use anydoc::{ConvertError, Format};
use memchr::memmem;

use super::keep_going;
use super::markdown::Markdown;
use crate::{Control, Reason};
use package::Package;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// That of Office's formats before 2007, and of the later ones when they have a password.
const OLE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
const RTF_SIGNATURE: &[u8] = b"{\\rtf";

/// What a document is made of. An application opens every format of its kind under any of their names, so files such
/// as an RTF named `.doc` are common, and are read.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Prose,
    Slides,
    Sheets,
}

fn kind_of(format: Format) -> Option<Kind> {
    match format {
        Format::Doc | Format::Docx | Format::Odt | Format::Rtf | Format::Epub => Some(Kind::Prose),
        Format::Ppt | Format::Pptx | Format::Odp => Some(Kind::Slides),
        Format::Excel | Format::Ods => Some(Kind::Sheets),
        Format::Pdf | Format::Csv => None,
    }
}

fn reason_for(error: &ConvertError) -> Reason {
    match error {
        ConvertError::Encrypted => Reason::Encrypted,
        ConvertError::ResourceLimit { limit, .. } if limit.ends_with("bytes") => Reason::UnpacksTooLarge,
        ConvertError::ResourceLimit { .. } => Reason::TooComplex,
        _ => Reason::Damaged,
    }
}

/// Whether the start of a file shows it to be one of these documents.
pub fn looks_like_document(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(16 << 10)];
    let marks = ["word/", "ppt/", "xl/", "application/vnd.oasis.opendocument.", "application/epub+zip"];
    let is_first_part = |name: &str| start.get(30..).is_some_and(|rest| rest.starts_with(name.as_bytes()));
    let is_package = ["[Content_Types].xml", "_rels/", "docProps/", "mimetype", "word/", "ppt/", "xl/"]
        .into_iter()
        .any(is_first_part)
        && marks.iter().any(|mark| memmem::find(start, mark.as_bytes()).is_some());
    (bytes.starts_with(ZIP_SIGNATURE) && is_package)
        || (bytes.starts_with(OLE_SIGNATURE) && Format::from_bytes(bytes).is_some())
}

/// Converts a document whose name says that it is of the format `named`.
pub fn convert(bytes: &[u8], named: Format, control: &Control) -> Result<Markdown, Reason> {
    let mut repacked = None;
    if bytes.starts_with(ZIP_SIGNATURE) {
        let mut package = Package::open(bytes)?;
        if package.has(workbook::MAIN_PART) && kind_of(named) == Some(Kind::Sheets) {
            return workbook::convert(&mut package, control);
        }
        repacked = Some(package.repack(control)?);
    } else if !bytes.starts_with(OLE_SIGNATURE) && !bytes.starts_with(RTF_SIGNATURE) {
        return Err(Reason::Misnamed);
    }
    let (bytes, first_sheet) = repacked.as_ref().map_or((bytes, None), |new| (&new.bytes, new.first_sheet.as_deref()));
    let format = match Format::from_bytes(bytes) {
        Some(format) => format,
        None if repacked.is_some() => return Err(Reason::Misnamed),
        // Given the newer format, the library tells a password from damage.
        None => return Err(anydoc::to_document(bytes, Format::Docx).err().map_or(Reason::Damaged, |e| reason_for(&e))),
    };
    let kind = kind_of(format).filter(|&kind| Some(kind) == kind_of(named)).ok_or(Reason::Misnamed)?;
    let document = anydoc::to_document(bytes, format).map_err(|error| reason_for(&error))?;
    keep_going(control)?;
    blocks::write(&document, kind, first_sheet)
}
