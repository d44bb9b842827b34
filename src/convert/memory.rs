//! Remembers the last few conversions until their files change, since an outline is followed by its sections.

use std::collections::VecDeque;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::Converted;
use super::limits::{REMEMBERED_BYTES, REMEMBERED_DOCUMENTS};
use crate::Reason;

/// What differs once a file has been written or replaced.
#[derive(PartialEq)]
struct Version {
    bytes: u64,
    modified: Option<SystemTime>,
    /// The inode, and when it changed. Unlike `modified`, these cannot be set back, as `cp -p` does.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Version {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

struct Entry {
    path: PathBuf,
    version: Version,
    converted: Arc<Converted>,
}

/// From the one that was used longest ago.
fn entries() -> MutexGuard<'static, VecDeque<Entry>> {
    static ENTRIES: Mutex<VecDeque<Entry>> = Mutex::new(VecDeque::new());
    ENTRIES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep(entry: Entry) {
    let mut entries = entries();
    entries.retain(|other| other.path != entry.path);
    entries.push_back(entry);
    while entries.len() > REMEMBERED_DOCUMENTS
        || entries.iter().map(|entry| entry.converted.text.len()).sum::<usize>() > REMEMBERED_BYTES
    {
        entries.pop_front();
    }
}

/// The conversion of the file at `real_path`: from memory if `metadata` shows no change, else by `convert`.
///
/// Take `metadata` before the bytes are read. A failure is not remembered.
pub fn remembered(
    real_path: &Path,
    metadata: &Metadata,
    convert: impl FnOnce() -> Result<Converted, Reason>,
) -> Result<Arc<Converted>, Reason> {
    let version = Version::of(metadata);
    let is_current = |entry: &&Entry| entry.path == real_path && entry.version == version;
    let known = entries().iter().find(is_current).map(|entry| Arc::clone(&entry.converted));
    let converted = known.map_or_else(|| convert().map(Arc::new), Ok)?;
    keep(Entry { path: real_path.into(), version, converted: Arc::clone(&converted) });
    Ok(converted)
}
