//! The jobs that run off the event loop: one call reads, finds, counts or splits, and answers with only what will be
//! shown. `native/types.d.ts` describes the requests and answers for JavaScript.

mod document;
mod overview;
mod page;
mod section;
mod split;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::count::{code_points, han_chars};
use crate::thinking::{fold_log, latest_log, list_sessions, locate};
use crate::workspace::Workspace;
use crate::{Control, Counter, Error, Limit, Result, file};
use document::Document;
use page::Pager;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Job {
    Count,
    Split(split::Request),
    Section(section::Choice),
    Sections(section::Cuts),
    Overview(overview::Request),
    /// One session, or all those under a folder: by default, dsh's home.
    Thinking {
        path: Option<String>,
        home: String,
    },
    /// One session.
    Log {
        path: String,
    },
}

/// What to do, and on what.
#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    job: Job,
    #[serde(default)]
    root: String,
    #[serde(default)]
    confined: bool,
    /// With neither this nor inline text, standard input is read.
    file: Option<String>,
    /// The page, from 1, of an answer that must fit a tool result. Without it the answer is whole.
    page: Option<usize>,
}

#[derive(Serialize)]
struct Count {
    tokens: usize,
    classic: usize,
    chars: usize,
    han: u64,
}

fn json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer).map_err(|error| Error::Internal { detail: error.to_string() })
}

fn count(document: &Document) -> Result<Count> {
    let &Document { text, counter, control, .. } = document;
    let classic = Counter::Classic.count(text, control)?;
    let tokens = if matches!(counter, Counter::Classic) { classic } else { counter.count(text, control)? };
    Ok(Count { tokens, classic, chars: code_points(text), han: han_chars(text) })
}

impl Request {
    /// Reads the input and gives it to `work`.
    fn on_document<T: Serialize>(
        &self,
        inline: Option<&str>,
        counter: &Counter,
        control: &Control,
        work: impl FnOnce(&Document) -> Result<T>,
    ) -> Result<String> {
        let name = self.file.as_deref().unwrap_or("standard input");
        let mut bytes = Vec::new();
        let text = if let Some(text) = inline {
            Limit::InlineChars.check(code_points(text))?;
            text.into()
        } else {
            match &self.file {
                Some(path) => Workspace::open(&self.root, self.confined)?.read(path).map(|read| bytes = read),
                None => file::read_stream(std::io::stdin().lock(), &mut bytes),
            }
            .map_err(|reason| reason.at(name))?;
            file::decode(&bytes).map_err(|reason| reason.at(name))?
        };
        json(&work(&Document { text: &text, file: self.file.as_deref(), counter, control, pager: Pager(self.page) })?)
    }

    /// Does the job, on `inline` text if there is any, and answers in JSON.
    pub fn run(&self, inline: Option<&str>, counter: &Counter, control: &Control) -> Result<String> {
        control.check()?;
        match &self.job {
            Job::Count => self.on_document(inline, counter, control, count),
            Job::Split(request) => self.on_document(inline, counter, control, |document| request.run(document)),
            Job::Section(choice) => self.on_document(inline, counter, control, |document| choice.run(document)),
            Job::Sections(cuts) => self.on_document(inline, counter, control, |document| cuts.run(document)),
            Job::Overview(request) => {
                json(&request.run(&Workspace::open(&self.root, self.confined)?, Pager(self.page), counter, control)?)
            }
            Job::Log { path } => json(&fold_log(Path::new(path), control)?),
            Job::Thinking { path, home } => {
                let path = path.as_ref().map_or(Ok(home.into()), |path| locate(path, Path::new(home)))?;
                if !path.is_dir() || latest_log(&path).is_some() {
                    json(&fold_log(&path, control)?)
                } else {
                    json(&list_sessions(&path, control)?)
                }
            }
        }
    }
}
