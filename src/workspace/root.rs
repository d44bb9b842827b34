//! Resolves names against a root, and keeps them inside it.

use std::path::{Component, Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Reason, Result, file};

/// Where a job may read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Scope {
    /// The project's folder.
    pub root: String,
    /// Where relative paths start. Left out, at the root.
    pub cwd: Option<String>,
    /// Folders outside the root that may be read all the same.
    #[serde(default)]
    pub also_readable: Vec<String>,
    /// Whether nothing else may be read, however it is reached.
    pub confined: bool,
}

/// The folder that relative paths start from.
pub struct Workspace {
    /// As it was given, made absolute.
    given: PathBuf,
    /// With every link resolved.
    real: PathBuf,
    confined: bool,
}

/// A file or folder: its name in results, and where it really is.
#[derive(Clone)]
pub struct Place {
    /// With `/` between the parts; empty for the root.
    pub name: String,
    pub real: PathBuf,
}

impl Place {
    pub fn child(&self, file_name: &std::ffi::OsStr) -> Self {
        let separator = if self.name.is_empty() || self.name.ends_with('/') { "" } else { "/" };
        Self { name: [&self.name, separator, &file_name.to_string_lossy()].concat(), real: self.real.join(file_name) }
    }
}

/// `path` with no `.`, and no `..` after a name.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}

impl Workspace {
    /// The workspace of a scope.
    pub fn open(scope: &Scope) -> Result<Self> {
        let (root, confined) = (&scope.root, scope.confined);
        let fail = |error| Reason::from(error).at(root);
        Ok(Self {
            given: std::path::absolute(root).map_err(fail)?,
            real: dunce::canonicalize(root).map_err(fail)?,
            confined,
        })
    }

    /// The highest folder whose `.gitignore` bears on `real`: the root, or if reading is not confined, the top of any
    /// Git repository that holds it.
    pub(super) fn top_for<'a>(&'a self, real: &'a Path) -> &'a Path {
        real.ancestors().find(|folder| !self.confined && folder.join(".git").exists()).unwrap_or(&self.real)
    }

    /// How results spell `path`: relative to the root if it is under it.
    pub(super) fn name_of(&self, path: &str) -> String {
        let whole = tidy(&self.real.join(path));
        let name = whole.strip_prefix(&self.real).or_else(|_| whole.strip_prefix(&self.given));
        name.map_or(tidy(Path::new(path)), Path::to_owned).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Where `path` really is. Outside a confined root the answer is the same whether or not something is there.
    pub(super) fn resolve(&self, path: &Path) -> Result<PathBuf, Reason> {
        let path = self.real.join(path);
        let is_outside = |real: &Path| self.confined && !real.starts_with(&self.real);
        // On Windows, merely resolving `\\host\share` would connect to that host.
        let volume = path.components().next();
        if self.confined
            && matches!(volume, Some(Component::Prefix(prefix)) if !matches!(prefix.kind(), std::path::Prefix::Disk(_)))
        {
            let is_ours = |root: &PathBuf| root.components().next() == volume;
            if !is_ours(&self.real) && !is_ours(&self.given) {
                return Err(Reason::Outside);
            }
        }
        match dunce::canonicalize(&path) {
            Ok(real) if is_outside(&real) => Err(Reason::Outside),
            Ok(real) => Ok(real),
            Err(error) => {
                let nearest = path.ancestors().skip(1).find_map(|folder| dunce::canonicalize(folder).ok());
                Err(if nearest.map_or(self.confined, |real| is_outside(&real)) {
                    Reason::Outside
                } else {
                    error.into()
                })
            }
        }
    }

    /// The bytes of the file at `path`.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Reason> {
        match self.resolve(Path::new(path)) {
            Ok(real) => Ok(file::read(&real)?.bytes),
            // A shell's `<(command)` names a pipe with no real path. Unlike a named FIFO, it always has a writer.
            Err(Reason::NotFound) if !self.confined => {
                let mut bytes = Vec::new();
                file::read_stream(std::fs::File::open(self.real.join(path))?, &mut bytes).map(|()| bytes)
            }
            Err(reason) => Err(reason),
        }
    }
}
