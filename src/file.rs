//! Reads the bytes of one file, within the limit, and never blocks on what is not a regular file.

use std::fs::{File, Metadata, OpenOptions};
use std::io::Read;
use std::path::Path;

use crate::{Limit, Reason, Result};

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

/// Refuses a folder, and whatever else is not a regular file.
pub fn require_regular(metadata: &Metadata) -> Result<(), Reason> {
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

/// Whether the start of a file shows that it is not text. UTF-16 holds zero bytes too, but no text has four in a row.
pub fn is_binary(start: &[u8]) -> bool {
    memchr::memmem::find(start, &[0; 4]).is_some()
}

/// Whether the start of a file, which may be too large to read, shows that it is not text.
pub fn starts_as_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    open(path).is_ok_and(|file| file.take(PREVIEW_BYTES).read_to_end(&mut start).is_ok()) && is_binary(&start)
}

/// Reads what a folder's listing has shown to be a regular file. Of a large one only the start is read, if that `is_enough`.
pub fn read_listed(path: &Path, is_enough: impl Fn(&[u8]) -> bool) -> Result<Contents, Reason> {
    let (file, metadata) = open_listed(path)?;
    let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    Limit::FileBytes.check(length).map_err(|_| Reason::TooLarge)?;
    let mut bytes = Vec::with_capacity(length + 1);
    if metadata.len() > 16 * PREVIEW_BYTES {
        (&file).take(PREVIEW_BYTES).read_to_end(&mut bytes)?;
        if is_enough(&bytes) {
            return Ok(Contents { bytes, shared_identity: None });
        }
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

/// Reads a regular file that should be text.
pub fn read(path: &Path) -> Result<Contents, Reason> {
    require_regular(&path.metadata()?)?;
    read_listed(path, is_binary)
}
