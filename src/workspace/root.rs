//! Resolves names against a root, and keeps them inside it.

use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Reason, Result};

/// No system has a longer path.
const MAX_PATH_BYTES: usize = 32_767;
/// No system follows more links in one path.
const MAX_LINKS: usize = 64;

/// Where a job may read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Scope {
    /// The project's folder.
    pub root: String,
    /// Where relative paths start. Left out, at the root.
    pub cwd: Option<String>,
    /// Folders outside the root that may be read all the same. They need not exist yet.
    #[serde(default)]
    pub also_readable: Vec<String>,
    /// Whether nothing else may be read, however it is reached.
    pub confined: bool,
}

/// An opened [`Scope`].
pub struct Workspace {
    /// With every link resolved.
    root: PathBuf,
    /// Where relative paths start, with every link resolved.
    pub(super) cwd: PathBuf,
    /// The same folder as it was given, made absolute.
    given_cwd: PathBuf,
    given_also_readable: Vec<String>,
    /// Resolved only once a path leaves the root.
    also_readable: OnceLock<Vec<PathBuf>>,
    pub(super) confined: bool,
}

/// A file or folder: its name in results, and where it really is.
#[derive(Clone)]
pub struct Place {
    /// With `/` between the parts; empty for the working directory.
    pub name: String,
    /// With every link resolved.
    pub real: PathBuf,
}

impl Place {
    pub(super) fn child(&self, file_name: &std::ffi::OsStr) -> Self {
        let separator = if self.name.is_empty() || self.name.ends_with('/') { "" } else { "/" };
        Self { name: [&self.name, separator, &file_name.to_string_lossy()].concat(), real: self.real.join(file_name) }
    }
}

/// Whether a name in results is of something under the working directory.
pub fn is_under_cwd(name: &str) -> bool {
    matches!(Path::new(name).components().next(), Some(Component::Normal(_)))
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

/// Where a folder really is, or if it does not exist, where it would be.
fn real_or_absolute(folder: &Path) -> std::io::Result<PathBuf> {
    dunce::canonicalize(folder).or_else(|_| std::path::absolute(folder).map(|path| tidy(&path)))
}

impl Workspace {
    /// The workspace of a scope.
    pub fn open(scope: &Scope) -> Result<Self> {
        let fail = |error| Reason::from(error).at(&scope.root);
        let root = dunce::canonicalize(&scope.root).map_err(fail)?;
        let mut given_cwd = std::path::absolute(&scope.root).map_err(fail)?;
        let mut cwd = root.clone();
        if let Some(moved) = scope.cwd.as_ref().filter(|&moved| *moved != scope.root) {
            given_cwd.push(moved);
            // With a working directory that has been deleted, absolute paths still work.
            cwd = real_or_absolute(&given_cwd).map_err(fail)?;
        }
        let (given_also_readable, confined) = (scope.also_readable.clone(), scope.confined);
        Ok(Self { root, cwd, given_cwd, given_also_readable, also_readable: OnceLock::new(), confined })
    }

    pub(super) fn is_under_root(&self, real: &Path) -> bool {
        real.starts_with(&self.root)
    }

    /// `real` with `/` between its parts, and without the folders above the root, whose names say nothing of it.
    pub(super) fn path_from_above_root(&self, real: &Path) -> String {
        let above_root = self.root.parent().filter(|_| self.is_under_root(real));
        let path = above_root.and_then(|above| real.strip_prefix(above).ok()).unwrap_or(real);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Whether reading is confined, and `real` is among what may be read.
    pub(super) fn confines(&self, real: &Path) -> bool {
        self.confined && self.is_inside(real)
    }

    /// How an error spells a path that nobody named. Where one outside a confined root lies is not told.
    pub(super) fn name_of_real(&self, real: &Path) -> String {
        if self.confined && !self.is_inside(real) {
            return format!("…/{}", real.file_name().unwrap_or_default().display());
        }
        self.name_of(&real.to_string_lossy())
    }

    /// How results spell `path`: relative to the working directory if it is under it.
    pub(super) fn name_of(&self, path: &str) -> String {
        let whole = tidy(&self.cwd.join(path));
        let name = whole.strip_prefix(&self.cwd).or_else(|_| whole.strip_prefix(&self.given_cwd));
        name.map_or(tidy(Path::new(path)), Path::to_owned).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Whether `test` holds for the root, or for another folder that may be read.
    fn any_readable(&self, test: impl Fn(&Path) -> bool) -> bool {
        let resolve_all =
            || self.given_also_readable.iter().filter_map(|folder| real_or_absolute(folder.as_ref()).ok()).collect();
        test(&self.root) || self.also_readable.get_or_init(resolve_all).iter().any(|folder| test(folder))
    }

    fn is_inside(&self, real: &Path) -> bool {
        self.any_readable(|folder| real.starts_with(folder))
    }

    /// Whether `path` ends outside, or comes back in by a `..` that works only if some folder outside exists.
    ///
    /// It follows the path a name at a time, as the system does, but goes on where nothing is there. So the verdict
    /// is the same for a link that leads out to a file and for one that leads out to nothing.
    fn strays(&self, path: &Path) -> bool {
        let (mut here, mut rest) = (PathBuf::new(), path.to_owned());
        'links: for _ in 0..MAX_LINKS {
            let mut parts = rest.components();
            while let Some(part) = parts.next() {
                if part == Component::ParentDir {
                    if !self.any_readable(|folder| here.starts_with(folder) || folder.starts_with(&here)) {
                        return true;
                    }
                    here.pop();
                    continue;
                }
                here.push(part);
                if !self.is_inside(&here) {
                    // The way in may have another name, as `/tmp` has on macOS.
                    here = dunce::canonicalize(&here).unwrap_or(here);
                } else if let Ok(target) = here.read_link() {
                    here.pop();
                    rest = target.join(parts.as_path());
                    continue 'links;
                }
            }
            return !self.is_inside(&here);
        }
        false
    }

    /// On Windows, merely resolving `\\host\share` would connect to that host.
    fn refuse_other_hosts(&self, path: &Path) -> Result<(), Reason> {
        let volume = path.components().next();
        let is_on_volume = |folder: &Path| folder.components().next() == volume;
        let is_remote = matches!(volume, Some(Component::Prefix(prefix)) if !matches!(prefix.kind(), Prefix::Disk(_)));
        if self.confined && is_remote && !self.any_readable(is_on_volume) && !is_on_volume(&self.given_cwd) {
            return Err(Reason::Outside);
        }
        Ok(())
    }

    /// Where one of Git's own files really is. These may lie outside a confined root.
    pub(super) fn resolve_anywhere(&self, path: &Path) -> Result<PathBuf, Reason> {
        self.refuse_other_hosts(path)?;
        Ok(dunce::canonicalize(path)?)
    }

    /// Where `path` really is. Outside a confined root the answer is the same whether or not something is there.
    pub(super) fn resolve(&self, path: &Path) -> Result<PathBuf, Reason> {
        if !self.confined {
            return Ok(dunce::canonicalize(self.cwd.join(path))?);
        }
        // As in Node's `path.resolve`, `a/..` cancels out, whatever `a` is.
        let path = tidy(&self.cwd.join(path));
        if path.as_os_str().len() > MAX_PATH_BYTES {
            return Err(Reason::NotFound);
        }
        self.refuse_other_hosts(&path)?;
        match dunce::canonicalize(&path) {
            Ok(real) if !self.is_inside(&real) => Err(Reason::Outside),
            Ok(real) if real == path => Ok(real),
            _ if self.strays(&path) => Err(Reason::Outside),
            found => Ok(found?),
        }
    }
}
