//! Tells which project a session's folder belongs to.

use std::path::{Path, PathBuf};

use crate::{file, load};

/// The path that one of Git's files names after `prefix`. It starts from that file's folder.
fn path_in(pointer: &Path, prefix: &str) -> Option<PathBuf> {
    let contents = file::read(pointer).ok()?;
    let text = load::decode(&contents.bytes).ok()?;
    dunce::canonicalize(pointer.parent()?.join(text.strip_prefix(prefix)?.trim())).ok()
}

/// If `top` is a linked work tree, the repository's main one, or the repository itself if that is bare.
fn main_work_tree(top: &Path) -> Option<PathBuf> {
    let shared = path_in(&path_in(&top.join(".git"), "gitdir:")?.join("commondir"), "")?;
    Some(if shared.ends_with(".git") { shared.parent()?.into() } else { shared })
}

/// The top of the Git repository that holds `folder`, which all its work trees share, or else `folder` itself.
pub fn project_of(folder: &str) -> String {
    // A log from another system may have a path that means nothing here.
    if !Path::new(folder).is_absolute() {
        return folder.into();
    }
    let real = |path: PathBuf| dunce::canonicalize(&path).unwrap_or(path);
    let (folder, home) = (real(folder.into()), std::env::home_dir().map(real));
    // People keep their dotfiles in a repository at home, which does not make all their folders one project.
    let top = folder.ancestors().take_while(|&top| Some(top) != home.as_deref()).find(|top| top.join(".git").exists());
    let project = top.map(|top| main_work_tree(top).unwrap_or_else(|| top.into()));
    project.unwrap_or(folder).display().to_string()
}
