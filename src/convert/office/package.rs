//! Unpacks a document that is a ZIP archive, within the limits, and packs it again for `anydoc`.
//!
//! The new archive is not compressed and has no pictures, so the library sees only bytes that have been weighed. Its
//! model does not tell one slide from the next, so each slide is given a first paragraph that says so.

use std::io::{Cursor, Read, Write};

use quick_xml::events::Event;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::weight::Scales;
use super::xml;
use crate::convert::keep_going;
use crate::convert::limits::Allowance;
use crate::{Control, Reason};

/// The text of the paragraph that starts each slide. It is of private use, so no document has it.
pub const SLIDE_MARK: &str = "\u{F8F0}slide\u{F8F0}";

const POWERPOINT_MARK: [&str; 2] = [
    r#"<sp xmlns="http://schemas.openxmlformats.org/presentationml/2006/main"><txBody><p xmlns="http://schemas.openxmlformats.org/drawingml/2006/main"><pPr><buNone/></pPr><r><t>"#,
    "</t></r></p></txBody></sp>",
];
/// It is a title, since those are moved to the top of the slide.
const OPENDOCUMENT_MARK: [&str; 2] = [
    r#"<frame xmlns="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" class="title"><text-box><p xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">"#,
    "</p></text-box></frame>",
];

/// The extensions of parts that hold no text that is read.
const MEDIA: [&str; 29] = [
    "png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "svg", "svm", "emf", "wmf", "wdp", "pdf", "mp3", "mp4",
    "m4a", "wav", "wmv", "mov", "avi", "ttf", "otf", "woff", "woff2", "odttf", "fntdata", "xlsx", "docx",
];

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    unpacked_bytes: Allowance,
}

pub struct Repacked {
    pub bytes: Vec<u8>,
    /// The name of the first sheet, which `anydoc` leaves out when it is the only one.
    pub first_sheet: Option<String>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Reason> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Reason::Damaged)?;
        Ok(Self { archive, unpacked_bytes: Allowance::of_unpacked_bytes() })
    }

    /// The bytes of a part, if there is one of that name.
    pub fn part(&mut self, name: &str) -> Result<Option<Vec<u8>>, Reason> {
        let part = match self.archive.by_name(name) {
            Ok(part) => part,
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => return Err(Reason::Encrypted),
            Err(_) => return Err(Reason::Damaged),
        };
        let stated_size = part.size();
        let size = usize::try_from(stated_size).unwrap_or(usize::MAX);
        self.unpacked_bytes.spend(size)?;
        let mut bytes = Vec::with_capacity(size + 1);
        match part.take(stated_size + 1).read_to_end(&mut bytes) {
            Ok(read) if read == size => Ok(Some(bytes)),
            _ => Err(Reason::Damaged),
        }
    }

    /// Whether the parts are encrypted, as `OpenDocument` or a bookshop does it. Books also list scrambled fonts so.
    fn is_encrypted(&mut self) -> Result<bool, Reason> {
        let mut holds = |name: &str, mark: &str| {
            let part = self.part(name)?.unwrap_or_default();
            Ok::<_, Reason>(memchr::memmem::find(&part, mark.as_bytes()).is_some())
        };
        Ok(holds("META-INF/manifest.xml", ":encryption-data")? || holds("META-INF/encryption.xml", "html\"")?)
    }

    pub fn repack(mut self, control: &Control) -> Result<Repacked, Reason> {
        if self.is_encrypted()? {
            return Err(Reason::Encrypted);
        }
        let is_media = |name: &str| {
            MEDIA.iter().any(|media| name.rsplit('.').next().is_some_and(|own| own.eq_ignore_ascii_case(media)))
        };
        let names = self.archive.file_names().filter(|name| !is_media(name) && !name.ends_with('/'));
        let names: Vec<_> = names.map(String::from).collect();
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let (mut scales, mut first_sheet) = (Scales::new(), None);
        for name in names {
            keep_going(control)?;
            let Some(part) = self.part(&name)? else { continue };
            let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            writer.start_file(&name, stored).map_err(|_| Reason::Damaged)?;
            copy_part(&part, &mut writer, &mut scales, &mut first_sheet)?;
        }
        Ok(Repacked { bytes: writer.finish().map_err(|_| Reason::Damaged)?.into_inner(), first_sheet })
    }
}

/// Weighs a part and writes it, with a mark at the start of each slide.
fn copy_part(
    part: &[u8],
    writer: &mut impl Write,
    scales: &mut Scales,
    first_sheet: &mut Option<String>,
) -> Result<(), Reason> {
    let mut write = |bytes: &[u8]| writer.write_all(bytes).map_err(|_| Reason::Damaged);
    let (mut reader, mut written, mut is_slide) = (xml::reader(part), 0, false);
    scales.start_part();
    loop {
        let (element, has_content) = match reader.read_event() {
            Ok(Event::Start(element)) => (element, true),
            Ok(Event::Empty(element)) => (element, false),
            Ok(Event::Eof) | Err(_) => return write(&part[written..]),
            Ok(Event::End(_)) => {
                scales.close();
                continue;
            }
            Ok(text) => {
                scales.text(text.len())?;
                continue;
            }
        };
        scales.open(&element, has_content)?;
        let [before, after] = match element.local_name().into_inner() {
            b"spTree" if is_slide && has_content => POWERPOINT_MARK,
            b"page" if has_content && element.name().as_ref() == b"draw:page" => OPENDOCUMENT_MARK,
            name => {
                is_slide |= name == b"sld";
                if matches!(name, b"sheet" | b"table") && first_sheet.is_none() {
                    *first_sheet = xml::attribute(&element, "name");
                }
                continue;
            }
        };
        let end = usize::try_from(reader.buffer_position()).map_err(|_| Reason::Damaged)?;
        [&part[written..end], before.as_bytes(), SLIDE_MARK.as_bytes(), after.as_bytes()]
            .into_iter()
            .try_for_each(&mut write)?;
        written = end;
    }
}
