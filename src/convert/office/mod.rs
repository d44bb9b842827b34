//! Word, `PowerPoint`, Excel, `OpenDocument`, RTF and EPUB.
//!
//! `anydoc` parses them into one model, which `blocks` writes out. Most are ZIP archives of XML, and `package` weighs
//! those first. `rtf` and `older` weigh the rest. Only `.xlsx`, which is often large, has a reader of its own in
//! `workbook`.

mod blocks;
mod multipliers;
mod number_format;
mod older;
mod package;
mod references;
mod rtf;
mod slides;
mod weight;
mod word;
mod workbook;
mod xml;

use std::sync::Mutex;

use anydoc::{ConvertError, Format};
use memchr::memmem;

use super::keep_going;
use super::limits::HEAVY_ELEMENTS;
use super::markdown::Markdown;
use crate::{Control, Reason};
use package::Package;
use weight::Load;

/// Is held while a heavy document is read, so that a walk does not hold one on every core.
static HEAVY_TURN: Mutex<()> = Mutex::new(());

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
        || (bytes.starts_with(OLE_SIGNATURE) && older::is_safe_to_open(bytes) && Format::from_bytes(bytes).is_some())
}

/// Converts a document whose name says that it is of the format `named`.
pub fn convert(bytes: &[u8], named: Format, control: &Control) -> Result<Markdown, Reason> {
    let (kind, load) = (kind_of(named).ok_or(Reason::Misnamed)?, Load::new());
    let (mut repacked, mut older_copy) = (None, None);
    if bytes.starts_with(ZIP_SIGNATURE) {
        let mut package = Package::open(bytes)?;
        match workbook::main_part(&package) {
            Some(main_part) if kind == Kind::Sheets => return workbook::convert(&mut package, &main_part, control),
            Some(_) => return Err(Reason::Misnamed),
            None => repacked = Some(package.repack(&load, control)?),
        }
    } else if bytes.starts_with(OLE_SIGNATURE) {
        older_copy = Some(older::weighed_copy(bytes, kind, &load)?);
    } else if bytes.starts_with(RTF_SIGNATURE) {
        rtf::weigh(bytes, &load)?;
    }
    let _turn = (load.elements() > HEAVY_ELEMENTS).then(|| HEAVY_TURN.lock());
    keep_going(control)?;

    let bytes = repacked.as_ref().map(|repacked| &repacked.bytes).or(older_copy.as_ref()).map_or(bytes, Vec::as_slice);
    // Any other workbook in an archive is an `.xlsb`, whose records are not weighed.
    let is_readable =
        |&format: &Format| kind_of(format) == Some(kind) && !(format == Format::Excel && repacked.is_some());
    let format = Format::from_bytes(bytes).filter(is_readable).ok_or(Reason::Misnamed)?;
    let document = anydoc::to_document(bytes, format).map_err(|error| reason_for(&error))?;
    blocks::write(&document, kind, repacked.and_then(|repacked| repacked.first_sheet).as_deref())
}
