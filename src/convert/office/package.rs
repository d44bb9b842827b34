//! Unpacks a document that is a ZIP archive, within the limits, and packs it again for `anydoc`.
//!
//! The new archive is not compressed and has no pictures, so the library sees only bytes that have been weighed.

use std::io::{Cursor, Read, Write};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::references::References;
use super::weight::{Load, Scales};
use super::xml::{self, Step};
use super::{slides, word};
use crate::convert::limits::{Allowance, PACKAGE_PARTS};
use crate::{Control, Reason};

/// The extensions of parts that hold no text that is read. A book's style sheets would only say what is bold, and
/// `anydoc` tries each of their rules on each element.
const MEDIA: &[&str] = &[
    "css", "png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "svg", "svm", "emf", "wmf", "wdp", "pdf", "mp3",
    "mp4", "m4a", "wav", "wmv", "mov", "avi", "ttf", "otf", "woff", "woff2", "odttf", "fntdata", "xlsx", "docx",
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
        if memchr::memmem::find_iter(bytes, b"PK\x01\x02").count() > PACKAGE_PARTS {
            return Err(Reason::TooComplex);
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Reason::Damaged)?;
        Ok(Self { archive, unpacked_bytes: Allowance::of_unpacked_bytes() })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.archive.file_names()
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

    pub fn repack(mut self, load: &Load, control: &Control) -> Result<Repacked, Reason> {
        if self.is_encrypted()? {
            return Err(Reason::Encrypted);
        }
        let is_media = |name: &str| {
            MEDIA.iter().any(|media| name.rsplit('.').next().is_some_and(|own| own.eq_ignore_ascii_case(media)))
        };
        let names = self.names().filter(|name| !is_media(name) && !name.ends_with('/'));
        let names: Vec<_> = names.map(String::from).collect();
        let (mut writer, stored) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
        let (mut references, mut first_sheet) = (References::default(), None);

        for name in names {
            let Some(mut part) = self.part(&name)? else { continue };
            if name.starts_with("word/") {
                part = word::simplified(&part);
            }
            let mut scales = Scales::new(load);
            let mut root = None;
            let walked = xml::walk(&part, control, |step| match step {
                Step::Open(element_name, element) => {
                    root.get_or_insert_with(|| element_name.to_vec());
                    if element_name == b"table" && first_sheet.is_none() {
                        first_sheet = xml::attribute(element, "name");
                    }

                    references.note_element(&name, element_name, element);
                    scales.open(element_name, element)
                }
                Step::Close(element_name) => {
                    scales.close(element_name);
                    Ok(())
                }
                Step::Text(text) => scales.text(text),
            });
            // What is wrong with a part is for the library to judge, which may not need it.
            walked.or_else(|reason| if reason == Reason::Damaged { Ok(()) } else { Err(reason) })?;
            if root.is_none() && name != "mimetype" {
                continue;
            }
            references.note_weight(&name, scales.finish()?);
            if matches!(root.as_deref(), Some(b"sld" | b"document-content")) {
                part = slides::marked(&part);
            }
            writer
                .start_file(&name, stored.compression_method(CompressionMethod::Stored))
                .map_err(|_| Reason::Damaged)?;
            writer.write_all(&part).map_err(|_| Reason::Damaged)?;
        }
        references.weigh(load)?;
        Ok(Repacked { bytes: writer.finish().map_err(|_| Reason::Damaged)?.into_inner(), first_sheet })
    }
}
