//! Finds the ignore files that a repository has beside its `.gitignore`s, without running Git.

use std::env::{home_dir, var_os};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Workspace;
use crate::file;

/// The most that is read of one of Git's files, and the most ignore rules that may be in force in one folder.
pub const MAX_BYTES: usize = 1 << 20;

/// Whether `folder` is the top of a repository, a linked work tree or a submodule.
pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").symlink_metadata().is_ok()
}

/// The text of a regular file, cut just past [`MAX_BYTES`]. Git too goes on without a file that it cannot read.
pub fn read(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    file::open(path).ok()?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The last value of `key` in the `[core]` sections of a config. `[include]` is not followed.
fn core_setting<'a>(config: &'a str, key: &str) -> Option<&'a str> {
    let (mut in_core, mut found) = (false, None);
    for line in config.lines().map(str::trim) {
        if let Some((section, _)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            in_core = section.eq_ignore_ascii_case("core");
        } else if let Some((name, value)) = line.split_once('=')
            && in_core
            && name.trim().eq_ignore_ascii_case(key)
        {
            found = match value.trim().strip_prefix('"') {
                Some(quoted) => quoted.split('"').next(),
                None => value.split(['#', ';']).next().map(str::trim),
            };
        }
    }
    found
}

fn path_from_variable(name: &str) -> Option<PathBuf> {
    var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// A file in `~/.config/git`.
fn user_file(name: &str) -> Option<PathBuf> {
    let folder = path_from_variable("XDG_CONFIG_HOME").or_else(|| Some(home_dir()?.join(".config")))?;
    Some(folder.join("git").join(name))
}

/// The system's and the user's configs as one text, in which the later setting wins.
fn user_config() -> String {
    let system = path_from_variable("GIT_CONFIG_SYSTEM").unwrap_or_else(|| "/etc/gitconfig".into());
    let mut paths = vec![var_os("GIT_CONFIG_NOSYSTEM").is_none().then_some(system)];
    match path_from_variable("GIT_CONFIG_GLOBAL") {
        None => paths.extend([user_file("config"), home_dir().map(|home| home.join(".gitconfig"))]),
        only => paths.push(only),
    }
    paths.iter().flatten().filter_map(|path| read(path)).collect::<Vec<_>>().join("\n")
}

/// What holds throughout a repository.
pub struct Repository {
    /// What to call each ignore file, and its text. The later one wins.
    pub ignore_files: Vec<(&'static str, String)>,
    /// Git sets this where the file system ignores case, as on macOS and Windows.
    pub ignores_case: bool,
}

impl Repository {
    /// Reads the settings of the repository whose work tree starts at `top`.
    pub fn at(top: &Path, workspace: &Workspace) -> Self {
        // Which files get left out tells something of the rules. So a repository inside a confined workspace cannot,
        // by a link or a setting, have any file outside read as rules, but for the one that linked work trees share.
        let is_trusted = !workspace.confines(top);
        let read_own = |path: &Path, shared_name: &str| {
            let real = workspace.resolve_anywhere(path).ok()?;
            (is_trusted || workspace.confines(&real) || real.ends_with(shared_name)).then(|| read(&real))?
        };
        let mut git = top.join(".git");
        if let Some(pointer) = read_own(&git, ".git") {
            git = top.join(pointer.trim_start_matches("gitdir:").trim());
            git.push(read_own(&git.join("commondir"), "commondir").unwrap_or_default().trim());
        }
        let (own_config, user_config) = (read_own(&git.join("config"), "config").unwrap_or_default(), user_config());
        let locate = |path: &str| match path.strip_prefix("~/") {
            Some(rest) => home_dir().map(|home| home.join(rest)),
            None => Some(top.join(path)),
        };
        let global = match (core_setting(&own_config, "excludesFile"), core_setting(&user_config, "excludesFile")) {
            (Some(own), _) => locate(own).and_then(|path| read_own(&path, "info/exclude")),
            (None, users) => users.map_or_else(|| user_file("ignore"), locate).and_then(|path| read(&path)),
        };
        let exclude = read_own(&git.join("info/exclude"), "info/exclude");
        let files = [("core.excludesFile", global), (".git/info/exclude", exclude)];
        let ignore_case = [&own_config, &user_config].into_iter().find_map(|config| core_setting(config, "ignoreCase"));
        Self {
            ignore_files: files.into_iter().filter_map(|(name, text)| Some((name, text?))).collect(),
            ignores_case: ignore_case.is_some_and(|value| ["true", "yes", "on", "1"].contains(&&*value.to_lowercase())),
        }
    }
}
