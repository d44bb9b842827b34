//! Reads one file, within the limit, and turns its bytes into text.

use std::borrow::Cow;
use std::fs::{File, Metadata, OpenOptions};
use std::io::Read;
use std::path::Path;

use crate::{Error, Limit, Reason, Result};

/// A larger file has this much looked at first, so that a video costs no more than an icon.
const PREVIEW_BYTES: u64 = 64 << 10;

/// A file's device and inode.
pub type Identity = (u64, u64);

/// A file's contents.
pub struct Contents {
    pub bytes: Vec<u8>,
    /// That of a file with several hard links.
    pub shared_identity: Option<Identity>,
}

fn require_regular(metadata: &Metadata) -> Result<(), Reason> {
    match metadata.file_type() {
        kind if kind.is_file() => Ok(()),
        kind if kind.is_dir() => Err(Reason::Folder),
        _ => Err(Reason::Special),
    }
}

/// Opens what a folder's listing has shown to be a regular file. If it is one no longer, this does not block.
fn open_listed(path: &Path) -> Result<(File, Metadata), Reason> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK | libc::O_NOCTTY);
    let file = options.read(true).open(path)?;
    let metadata = file.metadata()?;
    require_regular(&metadata)?;
    Ok((file, metadata))
}

/// Opens a regular file. Anything else is refused unopened, since opening a device can act on it.
pub fn open(path: &Path) -> Result<File, Reason> {
    require_regular(&path.metadata()?)?;
    Ok(open_listed(path)?.0)
}

/// Reads `input` to its end, or until it has passed the limit.
pub fn read_stream(input: impl Read, bytes: &mut Vec<u8>) -> Result<(), Reason> {
    input.take((Limit::FileBytes.max() + 1 - bytes.len()) as u64).read_to_end(bytes)?;
    Limit::FileBytes.check(bytes.len()).map_err(|_| Reason::TooLarge)
}

/// Reads the start of `file` into `bytes`. UTF-16 holds zero bytes too, but no text has four in a row.
fn preview_is_binary(file: &File, bytes: &mut Vec<u8>) -> Result<bool, Reason> {
    file.take(PREVIEW_BYTES).read_to_end(bytes)?;
    Ok(memchr::memmem::find(bytes, &[0; 4]).is_some())
}

/// Whether the start of a file, which may be too large to read, shows that it is not text.
pub fn starts_as_binary(path: &Path) -> bool {
    open(path).and_then(|file| preview_is_binary(&file, &mut Vec::new())) == Ok(true)
}

/// Reads what a folder's listing has shown to be a regular file.
pub fn read_listed(path: &Path) -> Result<Contents, Reason> {
    let (file, metadata) = open_listed(path)?;
    let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    Limit::FileBytes.check(length).map_err(|_| Reason::TooLarge)?;
    let mut bytes = Vec::with_capacity(length + 1);
    if metadata.len() > 16 * PREVIEW_BYTES && preview_is_binary(&file, &mut bytes)? {
        return Err(Reason::Binary);
    }
    // Stopping at the known length saves the read that would find the end. Files under /proc claim to be empty.
    let rest = if length == 0 { u64::MAX } else { (length - bytes.len()) as u64 };
    read_stream((&file).take(rest), &mut bytes)?;
    #[cfg(unix)]
    let shared_identity = {
        use std::os::unix::fs::MetadataExt;
        (metadata.nlink() > 1).then(|| (metadata.dev(), metadata.ino()))
    };
    #[cfg(not(unix))]
    let shared_identity = None;
    Ok(Contents { bytes, shared_identity })
}

/// Reads a regular file.
pub fn read(path: &Path) -> Result<Contents, Reason> {
    require_regular(&path.metadata()?)?;
    read_listed(path)
}

/// An encoding that the user has named. None is ever detected.
#[derive(Clone, Copy)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding of a label in the WHATWG's Encoding Standard, such as `gb18030`, `big5` or `latin1`.
    pub fn named(label: &str) -> Result<Self> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or(Error::Argument { argument: "encoding" })
    }

    /// The encoding of a request's optional label.
    pub fn if_named(label: Option<&str>) -> Result<Option<Self>> {
        label.map(Self::named).transpose()
    }
}

/// The text of UTF-8, or of UTF-16 with a byte-order mark, without the mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Reason> {
    decode_as(bytes, None)
}

/// The text of `bytes` in `encoding`, by default UTF-8. A byte-order mark overrides either, and is left out.
pub fn decode_as(bytes: &[u8], encoding: Option<Encoding>) -> Result<Cow<'_, str>, Reason> {
    match encoding.map_or(encoding_rs::UTF_8, |named| named.0).decode(bytes) {
        (text, ..) if memchr::memchr(0, text.as_bytes()).is_some() => Err(Reason::Binary),
        (_, _, true) => Err(if encoding.is_some() { Reason::WrongEncoding } else { Reason::NotUtf8 }),
        (text, ..) => Ok(text),
    }
}
