//! What to leave out for the rest of some files to fit a budget.
//!
//! The last role goes first. All of it goes if that is still not enough, and otherwise just its largest parts. Guides and
//! source never go. The files that go are then named by as few `!` entries as will do: a folder in which nothing stays,
//! an ending that no file that stays has, or else the file itself.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::root::is_under_cwd;
use super::{Overview, Role};

/// Fewer files with one ending are named one by one.
const MIN_ALIKE: usize = 3;

/// The files of one role that go.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Step {
    role: Role,
    files: usize,
    /// What it saves.
    tokens: usize,
}

/// What to leave out for the rest to fit a budget.
#[derive(Debug, Serialize, JsonSchema)]
pub struct LeaveOut {
    /// Such as `!tests/data`, step by step.
    pub entries: Vec<String>,
    /// How many entries it takes, should the list have been cut short.
    count: usize,
    /// In all that they leave out.
    tokens: usize,
    /// The last role first.
    steps: Vec<Step>,
}

/// The folders above `path`, outermost first, and then itself.
fn way_to(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.filter(|folder| is_under_cwd(folder)).chain([path])
}

/// The endings of a file's name, shortest first, such as `.go` and `_test.go`. None has a meaning in a glob.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    let start = path.rfind(|character: char| !character.is_ascii_alphanumeric() && !"._-".contains(character));
    let name = &path[start.map_or(0, |start| path.ceil_char_boundary(start + 1))..];
    name.rmatch_indices(['.', '_']).map(|(start, _)| &name[start..])
}

/// With no `/`, an entry would leave out every file and folder of that name.
fn entry_for(path: &str) -> String {
    format!("!{}{path}", if path.contains('/') { "" } else { "./" })
}

impl Overview {
    /// The files of `role` in parts that can go together, each with its tokens, largest first. A part is a file, or the
    /// outermost folder that holds no earlier role and no more than the `excess`.
    fn parts_of(&self, role: Role, excess: usize) -> Vec<(usize, Vec<usize>)> {
        let mut totals = HashMap::<&str, usize>::new();
        for (file, &own) in self.files.iter().zip(&self.roles).filter(|&(_, &own)| own <= role) {
            for place in way_to(&file.path) {
                let total = totals.entry(place).or_default();
                *total = total.saturating_add(if own == role { file.tokens } else { usize::MAX });
            }
        }
        let mut parts = HashMap::<&str, Vec<usize>>::new();
        for (index, file) in self.files.iter().enumerate().filter(|&(index, _)| self.roles[index] == role) {
            let part = way_to(&file.path).find(|place| totals[place] <= excess).unwrap_or(&file.path);
            parts.entry(part).or_default().push(index);
        }
        let mut parts: Vec<_> = parts.into_iter().map(|(path, files)| (totals[path], files)).collect();
        parts.sort_unstable_by_key(|(tokens, files)| (Reverse(*tokens), files[0]));
        parts
    }

    /// The entries that leave out just the files that are `gone`, and the links that would bring them back.
    fn entries_for(&self, gone: &[usize]) -> Vec<String> {
        let is_gone: HashSet<_> = gone.iter().collect();
        let kept =
            || (0..self.files.len()).filter(|index| !is_gone.contains(index)).map(|index| &*self.files[index].path);
        let kept_places: HashSet<_> = kept().flat_map(way_to).collect();
        // An ending matches the names of folders too.
        let kept_endings: HashSet<_> = kept_places.iter().flat_map(|place| endings(place)).collect();
        let paths = gone.iter().map(|&index| &*self.files[index].path);
        let places: Vec<_> =
            paths.map(|path| (path, way_to(path).find(|place| !kept_places.contains(place)).unwrap_or(path))).collect();
        let free_ending = |(path, place)| endings(path).find(|ending| path == place && !kept_endings.contains(ending));
        let mut alike = HashMap::<&str, usize>::new();
        for ending in places.iter().copied().filter_map(free_ending) {
            *alike.entry(ending).or_default() += 1;
        }
        let entry = |&(path, place): &(_, _)| match free_ending((path, place)) {
            Some(ending) if alike[ending] >= MIN_ALIKE => format!("!*{ending}"),
            _ => entry_for(place),
        };
        let mut entries: Vec<_> = places.iter().map(entry).collect();
        let mut gone_places: HashSet<_> = places.iter().map(|&(_, place)| place).collect();
        // Hard links are last in the list, and symbolic links may lead to those.
        for alias in self.aliases.iter().rev() {
            let goes = |name: &str| way_to(name).any(|place| gone_places.contains(place));
            if goes(&alias.of) && !goes(&alias.name) {
                entries.push(entry_for(&alias.name));
                gone_places.insert(&alias.name);
            }
        }
        let mut seen = HashSet::new();
        entries.into_iter().filter(|entry| seen.insert(entry.clone())).collect()
    }

    /// In the guides and the source, which no advice leaves out.
    pub fn source_tokens(&self) -> usize {
        self.files.iter().zip(&self.roles).filter(|&(_, &role)| role <= Role::Source).map(|(file, _)| file.tokens).sum()
    }

    /// Gives `None` if all fits as it is, or if source or every file would have to go.
    pub fn leave_out(&self, budget: usize) -> Option<LeaveOut> {
        let (mut gone, mut steps, mut left_tokens) = (Vec::new(), Vec::new(), self.tokens());
        for role in [Role::Rest, Role::Tests, Role::Docs, Role::Named] {
            let mut step = Step { role, files: 0, tokens: 0 };
            let mut parts = self.parts_of(role, left_tokens.saturating_sub(budget)).into_iter();
            while left_tokens > budget
                && let Some(largest) = parts.next()
            {
                // The largest is often far more than enough, and then the smallest that will do goes in its place.
                let enough = parts.as_slice().partition_point(|&(tokens, _)| tokens >= left_tokens - budget);
                let (tokens, files) = enough.checked_sub(1).and_then(|smallest| parts.nth(smallest)).unwrap_or(largest);
                (step.files, step.tokens, left_tokens) =
                    (step.files + files.len(), step.tokens + tokens, left_tokens - tokens);
                gone.extend(files);
            }
            steps.extend((step.files > 0).then_some(step));
        }
        (left_tokens <= budget && (1..self.files.len()).contains(&gone.len())).then(|| {
            let entries = self.entries_for(&gone);
            LeaveOut { count: entries.len(), entries, tokens: self.tokens() - left_tokens, steps }
        })
    }
}
