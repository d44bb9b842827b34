//! Reads a repository's index, which lists the files that it tracks.
//!
//! Two extensions of an index hold trees of folders, and the library reads those by recursion with no limit. So it runs
//! on a thread whose stack is enough for the deepest trees that those extensions have room for.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use gix_index::hash::Kind;

use crate::{Reason, Result, file};

/// The signatures of those extensions. Each is followed by its length, in four bytes.
const TREE_EXTENSIONS: [&str; 2] = ["TREE", "UNTR"];
/// A level of a tree takes at least three bytes of the file, and a few hundred of the stack.
const STACK_PER_TREE_BYTE: usize = 256;
const LEAST_STACK_BYTES: usize = 2 << 20;

/// The files that a repository tracks, which Git shows even if a rule ignores them.
pub struct Tracked {
    /// How much of a path is the top of the work tree, with its slash.
    top_bytes: usize,
    index_path: Option<PathBuf>,
    hash: Kind,
    /// It is read only once some rule has matched.
    index: OnceLock<Option<gix_index::File>>,
}

/// The most bytes that a tree can have in an `index`. A signature that is only part of a name mostly has no length that
/// fits, and otherwise does no harm.
fn max_tree_bytes(index: &[u8]) -> usize {
    let stated_length = |start: usize| {
        let (length, rest) = index[start + 4..].split_first_chunk()?;
        usize::try_from(u32::from_be_bytes(*length)).ok().filter(|&length| length <= rest.len())
    };
    let starts = TREE_EXTENSIONS.iter().flat_map(|signature| memchr::memmem::find_iter(index, signature));
    starts.filter_map(stated_length).max().unwrap_or(0)
}

fn read_index(path: &Path, hash: Kind) -> Option<gix_index::File> {
    let mut tree_bytes = 0;
    for entry in path.parent()?.read_dir().ok()?.flatten() {
        if entry.path() == path || entry.file_name().to_string_lossy().starts_with("sharedindex.") {
            // Opening a FIFO would block.
            file::require_regular(&entry.path().metadata().ok()?).ok()?;
            tree_bytes = tree_bytes.max(max_tree_bytes(&std::fs::read(entry.path()).ok()?));
        }
    }
    let read = || {
        let options = gix_index::decode::Options { thread_limit: Some(1), ..Default::default() };
        let mut index = gix_index::File::at(path, hash, true, options).ok()?;
        // Dropping the tree is recursive too.
        index.remove_tree();
        Some(index)
    };
    let thread = std::thread::Builder::new().stack_size(LEAST_STACK_BYTES + STACK_PER_TREE_BYTE * tree_bytes);
    std::thread::scope(|scope| thread.spawn_scoped(scope, read).ok()?.join().ok()?)
}

impl Tracked {
    /// Those of the work tree at `top`.
    pub fn new(top: &Path, index_path: Option<PathBuf>, hash: Kind) -> Self {
        Self { top_bytes: top.join("").as_os_str().len(), index_path, hash, index: OnceLock::new() }
    }

    /// Whether `path`, which is real and has `/` between its parts, is a tracked file or a folder that holds one.
    pub fn holds(&self, path: &[u8]) -> Result<bool> {
        let Some(index_path) = &self.index_path else { return Ok(false) };
        let index = self.index.get_or_init(|| read_index(index_path, self.hash));
        let (index, path) =
            (index.as_ref().ok_or_else(|| Reason::Unreadable.at(".git/index"))?, &path[self.top_bytes..]);
        Ok(index.entry_by_path(path.into()).is_some() || index.path_is_directory(path.into()))
    }
}
