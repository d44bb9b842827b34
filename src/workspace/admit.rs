//! The one place that decides whether a file may be read.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::Workspace;
use crate::{Reason, Result, file};

/// Something that may be loaded.
pub enum Admitted {
    /// Where a regular file really is.
    File(PathBuf),
    /// A stream that has a writer, and so will end.
    Pipe(Box<dyn Read>),
}

impl Workspace {
    /// Admits the one document that a job works on.
    pub fn admit_named(&self, path: &str) -> Result<Admitted, Reason> {
        match self.resolve(Path::new(path)) {
            Ok(real) => file::require_regular(&real.metadata()?).map(|()| Admitted::File(real)),
            // A shell's `<(command)` names a pipe with no real path. Unlike a named FIFO, it always has a writer.
            Err(Reason::NotFound) if !self.confined => {
                Ok(Admitted::Pipe(Box::new(std::fs::File::open(self.cwd.join(path))?)))
            }
            Err(reason) => Err(reason),
        }
    }
}
