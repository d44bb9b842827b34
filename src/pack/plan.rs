//! Decides in what form each file goes into a prompt.
//!
//! The passages that answer a query take up to half the room. Then the entries are served in order, and within each the
//! roles: guides and source together, then docs, tests and the rest. Each such group is gone through three times:
//!
//! 1. Files go in whole, as far as a fifth of the room is still left.
//! 2. The other files go in as outlines, which share that room.
//! 3. Files go in whole in whatever the outlines have left.
//!
//! Outlines thus have their room before any text has, and yet no file is parsed that then goes in whole. A file is read
//! only when a pass comes to it, so a small prompt from a large tree is quick.

use rayon::prelude::*;

use super::markup;
use super::pieces::{self, Piece};
use crate::Result;
use crate::find::{Findings, Query, find};
use crate::load::Document;
use crate::workspace::{Found, Masked, Reader, Role, Skipped};

/// A pass ends once less than one part in this many of the whole room is left for it,
const FULL_PARTS: usize = 100;
/// or once so many files have been too large. Looking through a whole tree for a smaller one would add next to nothing.
const MAX_TOO_LARGE: usize = 100;
/// Parsing is slow, so outlines are made of no more than this many tokens of files, or of half the room if that is more.
const MAX_PARSED_TOKENS: usize = 150_000;
/// Once a file has gone short, a later role is served only if one part in this many is left: it is not there to fill gaps.
const LATER_ROLE_PARTS: usize = 10;
/// The guides take at most one part in this many before the source has been served.
const GUIDE_PARTS: usize = 5;
/// In a small room they may take this much all the same.
const SMALL_GUIDE_TOKENS: usize = 300;
/// So many files are read in parallel, or fewer if there is not room for one in each so many tokens.
const TOGETHER: (usize, usize) = (16, 300);

/// How a file appears in a prompt.
pub enum Form {
    Whole(Piece),
    Passages(Piece),
    Outline(Piece),
    Omitted,
    Skipped(Skipped),
}

/// A file, and its form so far.
pub struct Planned<'a> {
    pub file: &'a Found,
    pub form: Form,
    /// Of its form.
    tokens: usize,
    /// Its text may show that it has a later role than its path says.
    role: Role,
    /// Of the whole file, once that is known.
    whole_tokens: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// It leaves so many tokens free.
    Whole {
        kept_tokens: usize,
    },
    Outlines,
}

struct Planner<'a> {
    reader: Reader<'a>,
    room: usize,
    left_tokens: usize,
    /// In the guides that are whole.
    guide_tokens: usize,
    /// In the files that have been parsed for outlines.
    parsed_tokens: usize,
}

impl Planned<'_> {
    fn is_lacking(&self) -> bool {
        !matches!(self.form, Form::Whole(_) | Form::Skipped(_))
    }

    /// The forms that `pass` has for the file within `max_tokens`, each with its tokens, the fullest first.
    fn forms(&mut self, pass: Pass, max_tokens: usize, reader: Reader) -> Result<Vec<(Form, usize)>> {
        if pass != Pass::Outlines && self.whole_tokens.is_some_and(|tokens| tokens > max_tokens) {
            return Ok(Vec::new());
        }
        let forms = |document: Document, masked| {
            let role = self.file.role_given(document);
            if std::mem::replace(&mut self.role, role) != role {
                return Ok(Vec::new());
            }
            let whole = pieces::of_document(self.file, document, masked);
            let whole_tokens = self.whole_tokens.map_or_else(|| reader.count_piece(&whole.text), Ok)?;
            self.whole_tokens = Some(whole_tokens);
            if pass != Pass::Outlines {
                return Ok(vec![(Form::Whole(whole), whole_tokens)]);
            }
            let counted = |piece: Piece| reader.count_piece(&piece.text).map(|tokens| (Form::Outline(piece), tokens));
            let outlines = pieces::outlines(self.file, document, reader)?.into_iter().map(counted);
            outlines.filter(|outline| !outline.as_ref().is_ok_and(|&(_, tokens)| tokens >= whole_tokens)).collect()
        };
        let mut forms = reader.quote(self.file, forms)?.unwrap_or_else(|skipped| vec![(Form::Skipped(skipped), 0)]);
        forms.retain(|&(_, tokens)| tokens <= max_tokens);
        Ok(forms)
    }
}

impl Planner<'_> {
    fn give(&mut self, planned: &mut Planned, form: Form, tokens: usize) {
        self.left_tokens = self.left_tokens + planned.tokens - tokens;
        self.guide_tokens += if planned.role == Role::Guide && matches!(form, Form::Whole(_)) { tokens } else { 0 };
        (planned.form, planned.tokens) = (form, tokens);
    }

    /// The most that the next form of `planned` may cost.
    fn max_tokens(&self, pass: Pass, planned: &Planned) -> usize {
        let Pass::Whole { kept_tokens } = pass else { return self.left_tokens };
        let must_wait = kept_tokens > 0 && planned.role == Role::Guide && !planned.file.is_named;
        let max_tokens = (self.left_tokens + planned.tokens).saturating_sub(kept_tokens);
        if must_wait {
            max_tokens.min((self.room / GUIDE_PARTS).max(SMALL_GUIDE_TOKENS).saturating_sub(self.guide_tokens))
        } else {
            max_tokens
        }
    }

    /// Gives each file in turn a fuller form, if there is room for it.
    fn run(&mut self, pass: Pass, mut files: Vec<&mut Planned>) -> Result<()> {
        let kept_tokens = if let Pass::Whole { kept_tokens } = pass { kept_tokens } else { 0 };
        let (mut unseen, mut too_large) = (&mut files[..], 0);
        while !unseen.is_empty() && too_large < MAX_TOO_LARGE && self.left_tokens > kept_tokens + self.room / FULL_PARTS
        {
            if pass == Pass::Outlines && self.parsed_tokens > MAX_PARSED_TOKENS.max(self.room / 2) {
                break;
            }
            let mut files_left = unseen.len();
            let batch;
            (batch, unseen) = unseen.split_at_mut((self.left_tokens / TOGETHER.1).clamp(4, TOGETHER.0).min(files_left));
            let forms = batch
                .par_iter_mut()
                .with_max_len(1)
                .map(|planned| planned.forms(pass, self.max_tokens(pass, planned), self.reader));
            for (forms, planned) in forms.collect::<Result<Vec<_>>>()?.into_iter().zip(batch) {
                // One outline among many may take a few times its even share, and beyond that only its shortest form.
                let (max_tokens, share) = (self.max_tokens(pass, planned), 3 * self.left_tokens / (files_left + 2));
                let last = forms.len().saturating_sub(1);
                let fits = |(index, (_, tokens)): &(usize, (Form, usize))| {
                    *tokens <= max_tokens && (*tokens <= share || *index == last)
                };
                match forms.into_iter().enumerate().find(fits) {
                    Some((_, (form, tokens))) => self.give(planned, form, tokens),
                    None => too_large += 1,
                }
                files_left -= 1;
                self.parsed_tokens += planned.whole_tokens.filter(|_| pass == Pass::Outlines).unwrap_or(0);
            }
        }
        Ok(())
    }

    /// Serves the files of one entry.
    fn serve(&mut self, files: &mut [Planned]) -> Result<()> {
        for last_role in [Role::Named, Role::Docs, Role::Tests, Role::Rest] {
            let is_in_group = |role: Role| role.max(Role::Named) == last_role;
            let went_short =
                files.iter().any(|planned| planned.role.max(Role::Named) < last_role && planned.is_lacking());
            if went_short && self.left_tokens < self.room / LATER_ROLE_PARTS {
                break;
            }
            for pass in
                [Pass::Whole { kept_tokens: self.left_tokens / 5 }, Pass::Outlines, Pass::Whole { kept_tokens: 0 }]
            {
                let is_concerned = |planned: &&mut Planned| {
                    is_in_group(planned.role)
                        && if pass == Pass::Outlines {
                            matches!(planned.form, Form::Omitted)
                        } else {
                            planned.is_lacking()
                        }
                };
                let mut group: Vec<_> = files.iter_mut().filter(is_concerned).collect();
                // The files that answer the query come first.
                group.sort_by_key(|planned| !matches!(planned.form, Form::Passages(_)));
                self.run(pass, group)?;
            }
        }
        Ok(())
    }

    fn add_passages(&mut self, Findings { mut passages, masked, .. }: Findings, files: &mut [Planned]) -> Result<()> {
        passages.sort_by_key(|passage| passage.start_line);
        for planned in files {
            let path = &planned.file.place.name;
            let own = passages.iter().filter(|passage| passage.path == *path);
            let text: String = own.map(markup::passage).collect();
            let tokens = if text.is_empty() { continue } else { self.reader.count_piece(&text)? };
            let masked: Vec<Masked> = masked.iter().filter(|masked| masked.path == *path).cloned().collect();
            if tokens <= self.left_tokens {
                self.give(planned, Form::Passages(Piece { text, masked }), tokens);
            }
        }
        Ok(())
    }
}

/// The forms of `files`, which are in the order of their claims, and the tokens of `room` that they leave.
pub fn plan<'a>(
    files: &'a [Found],
    query: Option<&Query>,
    room: usize,
    reader: Reader,
) -> Result<(Vec<Planned<'a>>, usize)> {
    let omitted =
        |file: &'a Found| Planned { file, form: Form::Omitted, tokens: 0, role: file.role, whole_tokens: None };
    let mut planned: Vec<_> = files.iter().map(omitted).collect();
    let mut planner = Planner { reader, room, left_tokens: room, guide_tokens: 0, parsed_tokens: 0 };
    if let Some(query) = query {
        planner.add_passages(find(query, files, room / 2, false, reader)?, &mut planned)?;
    }
    for entry in planned.chunk_by_mut(|a, b| a.file.start == b.file.start) {
        planner.serve(entry)?;
    }
    Ok((planned, planner.left_tokens))
}
