//! Word, `PowerPoint`, Excel, `OpenDocument`, RTF and EPUB.
//!
//! `anydoc` parses them into one model, which `blocks` writes out. Most are ZIP archives of XML, and `package` weighs
//! those first. `binary` weighs the rest. Only `.xlsx`, which is often large, has a reader of its own in `workbook`.

mod binary;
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
    let kind = kind_of(named).ok_or(Reason::Misnamed)?;
    if bytes.starts_with(ZIP_SIGNATURE) {
        let mut package = Package::open(bytes)?;
        if let Some(main_part) = workbook::main_part(&package) {
            return if kind == Kind::Sheets {
                workbook::convert(&mut package, &main_part, control)
            } else {
                Err(Reason::Misnamed)
            };
        }
        let repacked = package.repack(control)?;
        // Any other workbook is an `.xlsb`, which is not weighed.
        let format = Format::from_bytes(&repacked.bytes).filter(|&format| format != Format::Excel);
        return read(&repacked.bytes, format, kind, repacked.first_sheet.as_deref());
    }
    if bytes.starts_with(OLE_SIGNATURE) {
        binary::weigh_older(bytes)?;
    } else if bytes.starts_with(RTF_SIGNATURE) {
        binary::weigh_rtf(bytes)?;
    }
    read(bytes, Format::from_bytes(bytes), kind, None)
}

/// Has `anydoc` read bytes that have been weighed, if their `format` is of the `kind` that their name says.
fn read(bytes: &[u8], format: Option<Format>, kind: Kind, first_sheet: Option<&str>) -> Result<Markdown, Reason> {
    let format = format.filter(|&format| kind_of(format) == Some(kind)).ok_or(Reason::Misnamed)?;
    blocks::write(&anydoc::to_document(bytes, format).map_err(|error| reason_for(&error))?, kind, first_sheet)
}
