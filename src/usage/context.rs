//! Follows what a session's requests held: a list of parts in the order in which they are sent, each with the row
//! that pays for it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};

use super::Grouping;
use super::change::Change;
use super::shares::{Part, share_out};
use super::sums::Tokens;
use crate::session::input::{Author, Run};

/// The rows that stand for no tool or file. Each one's number is its place here.
const FIXED_ROWS: [&str; 5] = ["(system)", "(schemas)", "(user)", "(assistant)", "(other results)"];
const SYSTEM: usize = 0;
const SCHEMAS: usize = 1;
const USER: usize = 2;
const ASSISTANT: usize = 3;
const OTHER_RESULTS: usize = 4;

/// About the size of dsh's request for a summary, which it does not log.
const SUMMARY_REQUEST_TOKENS: u64 = 400;

/// What one row is charged for one request.
#[derive(Default)]
pub struct Share {
    pub tokens: Tokens,
    /// Those that were made since the request before.
    pub calls: u64,
}

pub struct Context {
    by: Grouping,
    /// Each row's key, by its number, and the reverse.
    keys: Vec<String>,
    rows: HashMap<String, usize>,
    /// The row of each call's result, by the call's id.
    result_rows: HashMap<String, usize>,
    /// The row of each call since the last request.
    new_calls: Vec<usize>,
    /// Where the paths in calls start from.
    folder: Option<PathBuf>,
    header: Option<[Part; 2]>,
    messages: Vec<Part>,
    /// Some change could not be followed, so what later requests held is not known.
    is_lost: bool,
}

/// `path` with no `.` or `..` in it. The disk is not asked, since the file may be long gone.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.pop() => {}
            _ => tidy.push(component),
        }
    }
    tidy
}

impl Context {
    /// `by` is a tool or a file.
    pub fn new(by: Grouping) -> Self {
        Self {
            by,
            keys: FIXED_ROWS.map(String::from).into(),
            rows: HashMap::new(),
            result_rows: HashMap::new(),
            new_calls: Vec::new(),
            folder: None,
            header: None,
            messages: Vec::new(),
            is_lost: false,
        }
    }

    pub fn key(&self, row: usize) -> &str {
        &self.keys[row]
    }

    /// The session's own events start here. It works in `folder`, unless it has been moved.
    pub fn start_in(&mut self, folder: &str) {
        self.folder.get_or_insert_with(|| folder.into());
        self.forget_calls();
    }

    /// The calls so far belong to no request in the report.
    pub fn forget_calls(&mut self) {
        self.new_calls.clear();
    }

    fn row_of(&mut self, key: String) -> usize {
        *self.rows.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.keys.len() - 1
        })
    }

    /// The places of a run's first and last message.
    fn find(&self, run: Run) -> Option<(usize, usize)> {
        let place = |seq| self.messages.iter().rposition(|part| part.seq == Some(seq));
        place(run.start).zip(place(run.end)).filter(|(first, last)| first <= last)
    }

    fn add(&mut self, part: Part, replaces: Option<Run>) {
        match replaces.map(|run| self.find(run)) {
            None => self.messages.push(part),
            Some(Some((first, last))) => drop(self.messages.splice(first..=last, [part])),
            Some(None) => self.is_lost = true,
        }
    }

    pub fn apply(&mut self, seq: Option<u64>, change: Change) {
        match change {
            Change::Header { system, schemas } => {
                // It is logged again whenever the session is resumed, and what the bills told of its size still holds.
                let counts = |header: &[Part; 2]| header.each_ref().map(|part| part.counted);
                if self.header.as_ref().map(counts) != Some([system, schemas]) {
                    self.header = Some([Part::new(seq, SYSTEM, system), Part::new(seq, SCHEMAS, schemas)]);
                }
            }
            Change::Message { author, tokens, replaces } => {
                let row = match author {
                    Author::System => SYSTEM,
                    Author::User => USER,
                    Author::Assistant => ASSISTANT,
                    Author::Tool(id) => self.result_rows.get(&id).copied().unwrap_or(OTHER_RESULTS),
                };
                self.add(Part::new(seq, row, tokens), replaces);
            }
            Change::Call { id, tool, file } => {
                let in_full = |file| tidied(&self.folder.clone().unwrap_or_default().join(file)).display().to_string();
                let key = if self.by == Grouping::File { file.map(in_full) } else { Some(tool) };
                let row = key.map_or(OTHER_RESULTS, |key| self.row_of(key));
                self.result_rows.insert(id, row);
                self.new_calls.push(row);
            }
            Change::Folder(folder) => self.folder = Some(folder.into()),
            Change::Unknown => self.is_lost = true,
        }
    }

    /// The input of each row. A request for a summary holds only the system prompt and the run that it is to sum up.
    fn share_input(&mut self, billed: &Tokens, summed_up: Option<Run>) -> Option<BTreeMap<usize, Tokens>> {
        let run = summed_up.map(|run| self.find(run));
        let mut parts: Vec<_> = self.header.as_mut().filter(|_| !self.is_lost)?.iter_mut().collect();
        let mut request = Part::new(None, SYSTEM, SUMMARY_REQUEST_TOKENS);
        if let Some(run) = run {
            let (first, last) = run?;
            let (before, summed_up) = self.messages[..=last].split_at_mut(first);
            parts.extend(before.first_mut().filter(|part| part.row == SYSTEM));
            parts.extend(summed_up.iter_mut().chain([&mut request]));
        } else {
            parts.extend(&mut self.messages);
        }
        share_out(billed, &mut parts)
    }

    /// Each row's share of the next request, or `None` if the log does not tell what that held.
    pub fn shares(&mut self, billed: &Tokens, summed_up: Option<Run>) -> Option<BTreeMap<usize, Share>> {
        let calls = std::mem::take(&mut self.new_calls);
        let mut tokens = self.share_input(billed, summed_up)?;
        tokens.entry(ASSISTANT).or_default().add_output(billed);
        let mut shares: BTreeMap<_, _> =
            tokens.into_iter().map(|(row, tokens)| (row, Share { tokens, calls: 0 })).collect();
        for row in calls {
            shares.entry(row).or_default().calls += 1;
        }
        Some(shares)
    }
}
