//! Finds a question's terms in a text, without taking the whole text apart into words.
//!
//! One search finds everything that starts like one of the words. Only there is the word's end looked for and its stem
//! compared, and each spelling is stemmed just once.

use std::collections::HashMap;

use super::query::{Meaning, Query, Term};
use super::words::{is_boundary, stem, word_end};

/// Two words are a pair if at most this lies between them, such as `_`, `::` or a space.
const MAX_PAIR_GAP_BYTES: usize = 2;
/// So many spellings are remembered. A text that is full of new ones costs time, but no more memory.
const MAX_REMEMBERED: usize = 10_000;

/// Each thread has its own.
pub struct Scanner<'a> {
    query: &'a Query,
    lower_case: String,
    meanings: HashMap<Box<str>, Option<Meaning>>,
}

impl<'a> Scanner<'a> {
    pub fn new(query: &'a Query) -> Self {
        Self { query, lower_case: String::new(), meanings: HashMap::new() }
    }

    /// Gives `visit` each term in `text` with its offset, in order.
    pub fn scan(&mut self, text: &str, mut visit: impl FnMut(usize, Term)) {
        let Self { query, lower_case, meanings } = self;
        text.clone_into(lower_case);
        lower_case.make_ascii_lowercase();
        let (mut from, mut last) = (0, None::<(Term, usize)>);
        while let Some(found) = query.starts.find(&lower_case[from..]) {
            let start = from + found.start();
            if !is_boundary(text, start) {
                from = text.ceil_char_boundary(start + 1);
                continue;
            }
            from = word_end(text, from + found.end());
            let word = &lower_case[start..from];
            let meaning = meanings.get(word).copied().unwrap_or_else(|| {
                let meaning = query.by_stem.get(&stem(word)).copied();
                if meanings.len() < MAX_REMEMBERED {
                    meanings.insert(word.into(), meaning);
                }
                meaning
            });
            let Some((first, second)) = meaning else { continue };
            for term in [first].into_iter().chain(second) {
                visit(start, term);
                if let Some((before, _)) =
                    last.replace((term, from)).filter(|&(_, end)| start <= end + MAX_PAIR_GAP_BYTES)
                    && let Some(index) = query.pairs.iter().position(|&pair| pair == (before, term))
                {
                    visit(start, query.words.len() + index);
                }
            }
        }
    }

    /// The last text that was scanned, with its ASCII letters in lower case.
    pub fn lower_case(&self) -> &str {
        &self.lower_case
    }

    /// The terms in a short text, such as a title, as the bits of a number.
    pub fn terms_in(&mut self, text: &str) -> u128 {
        let mut terms = 0;
        self.scan(text, |_, term| terms |= 1 << term);
        terms
    }
}
