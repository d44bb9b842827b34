//! The list that ends a prompt, of the files that it lacks.
//!
//! It has a line for each folder. The files with the first claim are named, and all the others are counted, by folders
//! as deep as there is room for.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::markup::escaped;
use crate::Result;
use crate::workspace::{Found, Reader};

/// The list takes at most one part in this many of the budget,
const BUDGET_PARTS: usize = 10;
/// unless that is less than this, and there is room to spare.
const LEAST_TOKENS: usize = 30;
/// Files are counted by folders that are at most this deep.
const MAX_DEPTH: usize = 3;

#[derive(Default)]
struct Folder {
    names: Vec<String>,
    /// The files at any depth under it that no line names or counts otherwise.
    others: usize,
}

fn wrapped(count: usize, lines: &str) -> String {
    format!("<omitted count=\"{count}\">\n{lines}</omitted>\n")
}

/// The folder, with its `/`, of at most `depth` parts that holds `path`.
fn folder_of(path: &str, depth: usize) -> &str {
    path.match_indices('/').take(depth).last().map_or("./", |(end, _)| &path[..=end])
}

fn name_of(path: &str) -> String {
    escaped(path.rsplit('/').next().unwrap_or(path)).replace(',', "&#44;")
}

fn lines(named: &[String], counted: &[String], depth: usize) -> String {
    let mut folders = BTreeMap::<&str, Folder>::new();
    for path in named {
        folders.entry(folder_of(path, usize::MAX)).or_default().names.push(name_of(path));
    }
    for path in counted.iter().filter(|_| depth > 0) {
        folders.entry(folder_of(path, depth)).or_default().others += 1;
    }
    let mut lines = String::new();
    for (folder, Folder { mut names, others }) in folders {
        let noun = if !names.is_empty() {
            "more"
        } else if others == 1 {
            "file"
        } else {
            "files"
        };
        names.extend((others > 0).then(|| format!("({others} {noun})")));
        _ = writeln!(lines, "{}: {}", escaped(folder), names.join(", "));
    }
    lines
}

/// How much of `budget` to keep for the list, or `None` if not even its wrapper fits.
pub fn tokens_to_keep(files: &[Found], budget: usize, reader: Reader) -> Result<Option<usize>> {
    let wrapper_tokens = reader.count_piece(&wrapped(files.len(), ""))?;
    let most_for_names = files.iter().map(|file| file.place.name.len()).sum::<usize>() / 2;
    Ok((wrapper_tokens <= budget)
        .then(|| (wrapper_tokens + most_for_names).min(budget / BUDGET_PARTS).max(wrapper_tokens)))
}

/// The list of `paths`, within `left_tokens` of a prompt's `budget`. It is empty if they are none.
pub fn list(paths: &[String], budget: usize, left_tokens: usize, reader: Reader) -> Result<String> {
    if paths.is_empty() {
        return Ok(String::new());
    }
    let max_tokens = left_tokens.min((budget / BUDGET_PARTS).max(LEAST_TOKENS));
    let list = |named: usize, depth| wrapped(paths.len(), &lines(&paths[..named], &paths[named..], depth));
    let mut depth = MAX_DEPTH;
    while depth > 0 && reader.count_piece(&list(0, depth))? > max_tokens / 2 {
        depth -= 1;
    }
    // Each name takes a token at least.
    let (mut fitting, mut too_many) = (0, paths.len().min(max_tokens) + 1);
    while too_many - fitting > 1 {
        let named = fitting.midpoint(too_many);
        *(if reader.count_piece(&list(named, depth))? <= max_tokens { &mut fitting } else { &mut too_many }) = named;
    }
    Ok(list(fitting, depth))
}
