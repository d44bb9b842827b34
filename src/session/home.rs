//! Finds the sessions under dsh's home, and reads each of them once.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::log::{About, Fold, read_log};
use crate::control::on_all_cores;
use crate::error::log::LogError;
use crate::{Control, Error, Reason, Result, file};

/// A session's folder is `<project>/<id>` in the `sessions` folder of dsh's home.
const SESSION_DEPTH: usize = 2;
/// The name of dsh's plugin that keeps sessions in a database.
const SQLITE_PLUGIN: &str = "dsh-session-persistence-sqlite";

/// The generation of a log, and whether it is compressed.
fn generation(file_name: &str) -> Option<(u64, bool)> {
    let plain = file_name.strip_suffix(".zstd");
    let version = plain.unwrap_or(file_name).strip_prefix("session")?.strip_suffix(".jsonl")?;
    Some((if version.is_empty() { 0 } else { version.strip_prefix(".v")?.parse().ok()? }, plain.is_some()))
}

/// The log of the highest generation in a session's folder. dsh leaves the older ones beside it.
pub fn latest_log(folder: &Path) -> Option<PathBuf> {
    let logs = folder
        .read_dir()
        .ok()?
        .flatten()
        .filter_map(|entry| Some((generation(entry.file_name().to_str()?)?, entry.path())));
    logs.max().map(|(_, path)| path)
}

fn find_logs(folder: &Path, depth: usize, found: &mut Vec<Result<PathBuf>>) {
    if let Some(log) = latest_log(folder) {
        return found.push(Ok(log));
    }
    match folder.read_dir() {
        Ok(entries) if depth > 0 => {
            for child in entries.flatten().map(|entry| entry.path()).filter(|child| child.is_dir()) {
                find_logs(&child, depth - 1, found);
            }
        }
        Ok(_) => {}
        Err(error) => found.push(Err(Reason::from(error).at(folder.display().to_string()))),
    }
}

/// The logs under dsh's home, or under any folder between it and the sessions, and the folders that cannot be listed.
pub fn logs_under(folder: &Path) -> Vec<Result<PathBuf>> {
    let (mut logs, in_home) = (Vec::new(), folder.join("sessions"));
    find_logs(if in_home.is_dir() { &in_home } else { folder }, SESSION_DEPTH, &mut logs);
    logs
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Whether a file starts as a database does that has the application id of dsh's session store.
fn is_session_database(path: &Path) -> bool {
    let mut header = [0; 72];
    file::open(path).is_ok_and(|mut file| file.read_exact(&mut header).is_ok())
        && header.starts_with(b"SQLite format 3\0")
        && header.ends_with(b"DSHP")
}

fn turns_sqlite_on(config: &Path) -> bool {
    let names_plugin = |line: &str| line.split('#').next().is_some_and(|code| code.contains(SQLITE_PLUGIN));
    file::read(config).is_ok_and(|contents| String::from_utf8_lossy(&contents.bytes).lines().any(names_plugin))
}

/// An error for each sign that `home` keeps sessions in a database. The user chooses where that lies, so the
/// configs that name its plugin count as well as the databases in the likely places.
pub fn sqlite_stores(home: &Path) -> impl Iterator<Item = Error> {
    let files = ["", "sessions", "storages"].into_iter().flat_map(|folder| children(&home.join(folder)));
    let configs = children(&home.join("profiles")).chain([home.into()]).map(|folder| folder.join("cordis.patch.yml"));
    let signs = files.filter(|path| is_session_database(path)).chain(configs.filter(|path| turns_sqlite_on(path)));
    signs.map(|path| LogError::Sqlite { path: path.display().to_string() }.into())
}

/// [`read_log`] of a file, or of the newest log in a session's folder.
pub fn read_file(path: &Path, fold: &mut impl Fold, control: &Control) -> Result<About> {
    let latest = latest_log(path);
    let path = latest.as_deref().unwrap_or(path);
    let name = path.display().to_string();
    read_log(file::open(path).map_err(|reason| reason.at(&name))?, &name, fold, control)
}

/// What was made of each session, and what could not be read.
pub struct Sessions<T> {
    /// Newest first.
    pub read: Vec<(About, T)>,
    pub failures: Vec<Error>,
}

/// Reads `logs` side by side. Of several copies of a session, the one that goes furthest is kept.
pub fn read_each<T: Send>(
    logs: Vec<Result<PathBuf>>,
    control: &Control,
    read_one: impl Fn(&Path) -> Result<(About, T)> + Sync,
) -> Result<Sessions<T>> {
    let read_noted = |log: Result<PathBuf>| {
        control.check()?;
        control.note_file();
        read_one(&log?)
    };
    let results: Vec<_> = on_all_cores(|| Ok(logs.into_par_iter().map(read_noted).collect()))?;
    control.check()?;
    let (mut read, mut failures) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(session) => read.push(session),
            Err(error) => failures.push(error),
        }
    }
    read.sort_by(|(a, _), (b, _)| {
        b.created_at.total_cmp(&a.created_at).then(b.updated_at.total_cmp(&a.updated_at)).then(a.path.cmp(&b.path))
    });
    // A program can choose its sessions' ids, and use one again.
    let mut seen = HashSet::new();
    read.retain(|(about, _)| about.id.is_empty() || seen.insert((about.id.clone(), about.created_at.to_bits())));
    Ok(Sessions { read, failures })
}
