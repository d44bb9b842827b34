//! Reads what a repository keeps beside its `.gitignore`s, without running Git: its settings, its other ignore files,
//! and where its index is.

use std::env::{home_dir, var_os};
use std::io::Read;
use std::path::{Path, PathBuf};

use gix_config::file::{Metadata, includes, init};
use gix_config::path::interpolate;
use gix_index::hash::Kind;

use super::Workspace;
use super::tracked::Tracked;
use crate::file;

/// The most that is read of one of Git's text files, and the most ignore rules that may be in force in one folder.
pub const MAX_BYTES: usize = 1 << 20;

/// The text of a regular file, cut just past [`MAX_BYTES`]. Git too goes on without a file that it cannot read.
pub fn read(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    file::open(path).ok()?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn path_from_variable(name: &str) -> Option<PathBuf> {
    var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// A file in `~/.config/git`.
fn user_file(name: &str) -> Option<PathBuf> {
    let folder = path_from_variable("XDG_CONFIG_HOME").or_else(|| Some(home_dir()?.join(".config")))?;
    Some(folder.join("git").join(name))
}

/// The user's and the system's configs, the one that wins first. `gix-config` would run Git to find the system's.
fn user_config_paths() -> impl Iterator<Item = PathBuf> {
    let users = match path_from_variable("GIT_CONFIG_GLOBAL") {
        None => [home_dir().map(|home| home.join(".gitconfig")), user_file("config")],
        only => [only, None],
    };
    let system = path_from_variable("GIT_CONFIG_SYSTEM").unwrap_or_else(|| "/etc/gitconfig".into());
    users.into_iter().flatten().chain(var_os("GIT_CONFIG_NOSYSTEM").is_none().then_some(system))
}

/// What one config, with those that it includes, says about the files that Git shows.
#[derive(Default)]
struct Settings {
    excludes_file: Option<PathBuf>,
    ignores_case: Option<bool>,
    has_long_hashes: bool,
}

impl Settings {
    fn parse(text: String, path: &Path, git_folder: &Path) -> Option<Self> {
        let home = home_dir();
        let paths = interpolate::Context { home_dir: home.as_deref(), ..Default::default() };
        let conditions = includes::conditional::Context {
            git_dir: Some(git_folder),
            hostname: Some(&includes::conditional::hostname),
            ..Default::default()
        };
        let options = init::Options { includes: includes::Options::follow(paths, conditions), ..Default::default() };
        let config = gix_config::File::from_bytes_owned(&mut text.into(), Metadata::api().at(path), options).ok()?;
        Some(Self {
            excludes_file: config.path("core.excludesFile").and_then(|path| path.interpolate(paths).ok()),
            ignores_case: config.boolean("core.ignoreCase").ok().flatten(),
            has_long_hashes: config.string("extensions.objectFormat").is_some_and(|format| format == "sha256"),
        })
    }
}

/// Reads the files of the repository whose work tree starts at `top`.
///
/// Which files get left out tells something of the rules. So a repository inside a confined workspace cannot, by a link
/// or a setting, have any file outside read, but for those of the names that linked work trees share.
struct OwnFiles<'a> {
    top: &'a Path,
    workspace: &'a Workspace,
}

impl OwnFiles<'_> {
    fn locate(&self, path: &Path, shared_name: &str) -> Option<PathBuf> {
        let Self { top, workspace } = self;
        let real = workspace.resolve_anywhere(path).ok()?;
        (!workspace.confines(top) || workspace.confines(&real) || real.ends_with(shared_name)).then_some(real)
    }

    fn read(&self, path: &Path, shared_name: &str) -> Option<String> {
        read(&self.locate(path, shared_name)?)
    }

    /// The folder of the work tree's own `HEAD` and index. A `.git` that leads to no `HEAD` makes no repository.
    fn git_folder(&self) -> Option<PathBuf> {
        let mut folder = self.top.join(".git");
        folder.symlink_metadata().ok()?;
        if let Some(pointer) = self.read(&folder, ".git") {
            folder = self.top.join(pointer.trim_start_matches("gitdir:").trim());
        }
        let folder = self.workspace.resolve_anywhere(&folder).ok()?;
        folder.join("HEAD").symlink_metadata().is_ok().then_some(folder)
    }
}

/// Whether `folder` is the top of a repository, a linked work tree or a submodule.
pub fn is_repository(folder: &Path, workspace: &Workspace) -> bool {
    OwnFiles { top: folder, workspace }.git_folder().is_some()
}

/// What holds throughout a repository.
pub struct Repository {
    /// What to call each ignore file, and its text. The later one wins.
    pub ignore_files: Vec<(&'static str, String)>,
    /// Git sets this where the file system ignores case, as on macOS and Windows.
    pub ignores_case: bool,
    pub tracked: Tracked,
}

impl Repository {
    /// The repository whose work tree starts at `top`, if there is one.
    pub fn at(top: &Path, workspace: &Workspace) -> Option<Self> {
        let files = OwnFiles { top, workspace };
        let git_folder = files.git_folder()?;
        let shared = git_folder.join(files.read(&git_folder.join("commondir"), "commondir").unwrap_or_default().trim());
        let own_path = shared.join("config");
        let own = files.read(&own_path, "config").and_then(|text| Settings::parse(text, &own_path, &git_folder));
        let own = own.unwrap_or_default();
        let users: Vec<_> =
            user_config_paths().filter_map(|path| Settings::parse(read(&path)?, &path, &git_folder)).collect();

        let global = match (&own.excludes_file, users.iter().find_map(|settings| settings.excludes_file.as_ref())) {
            (Some(own), _) => files.read(&top.join(own), "info/exclude"),
            (None, Some(users)) => read(&top.join(users)),
            (None, None) => user_file("ignore").and_then(|path| read(&path)),
        };
        let exclude = files.read(&shared.join("info/exclude"), "info/exclude");
        let ignore_files = [("core.excludesFile", global), (".git/info/exclude", exclude)];
        let hash = if own.has_long_hashes { Kind::Sha256 } else { Kind::Sha1 };
        Some(Self {
            ignore_files: ignore_files.into_iter().filter_map(|(name, text)| Some((name, text?))).collect(),
            ignores_case: [&own].into_iter().chain(&users).find_map(|settings| settings.ignores_case) == Some(true),
            tracked: Tracked::new(top, files.locate(&git_folder.join("index"), "index"), hash),
        })
    }
}
