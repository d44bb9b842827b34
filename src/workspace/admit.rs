//! The one place that decides whether a file may be read, and what role it has.
//!
//! Every path has been kept inside a confined root as it was resolved (`root`). Files whose text will be passed on must
//! also hold no secrets, and must not have come by a link from elsewhere. Naming such a file is not enough, since a
//! shell names everything that `*` matches.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::root::{Place, is_under_cwd};
use super::{Role, Workspace, git};
use crate::secrets::is_secret_path;
use crate::{Reason, Result, file};

/// Something that may be loaded.
pub enum Admitted {
    /// Where a regular file really is.
    File(PathBuf),
    /// A stream that has a writer, and so will end.
    Pipe(Box<dyn Read>),
}

/// What the files of a walk are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only their sizes are told.
    Count,
    /// Their text is passed on, without secrets.
    Quote,
    /// Their text is passed on as it is.
    QuoteWithSecrets,
}

impl Purpose {
    /// That of a pack or a search.
    pub fn quoting(include_secrets: bool) -> Self {
        if include_secrets { Self::QuoteWithSecrets } else { Self::Quote }
    }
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

    /// Whether what was named is a link, or lies under one, that leads out of the place where it seems to be: the root,
    /// or else the repository or the folder that holds it.
    fn leads_away(&self, Place { name, real }: &Place) -> bool {
        if self.confined || self.is_under_root(real) {
            return false;
        }
        let path = self.cwd.join(name);
        let Some(parent) = path.parent().filter(|_| path.file_name().is_some()) else { return false };
        let home = parent.ancestors().take_while(|above| above.file_name().is_some());
        let home = home.into_iter().find(|above| git::is_repository(above, self)).unwrap_or(parent);
        is_under_cwd(name) || !dunce::canonicalize(home).is_ok_and(|home| real.starts_with(home))
    }

    /// Gives what admits the files of a walk that began at `start`, and says what role each has.
    pub(super) fn admission(
        &self,
        start: &Place,
        purpose: Purpose,
    ) -> impl Fn(&Place) -> Result<Role, Reason> + Send + Sync {
        let is_start_sound = purpose == Purpose::Count || !self.leads_away(start);
        move |Place { name, real }| {
            // Whoever wrote a repository chose where its links lead, and it may be to the reader's own files.
            let is_near = || self.is_under_root(real) || (is_start_sound && real.starts_with(&start.real));
            let is_really_secret = || is_secret_path(&self.path_from_above_root(real));
            match purpose {
                Purpose::Quote if is_really_secret() || (!real.ends_with(name) && is_secret_path(name)) => {
                    Err(Reason::Secret)
                }
                Purpose::Quote | Purpose::QuoteWithSecrets if !self.confined && !is_near() => Err(Reason::Outside),
                _ => Ok(Role::of(name, &start.name)),
            }
        }
    }
}
