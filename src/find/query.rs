//! A question as the terms to look for.
//!
//! Its terms are its words, by their stems, and each two words that follow each other. The pairs reward a text that has
//! the same phrase or name, however it is spelt: `show default`, `show_default` and `showDefault` are one pair. In
//! Chinese they stand in for words.

use std::collections::HashMap;

use aho_corasick::{AhoCorasick, MatchKind};

use super::words::{stands_alone, stem, words};
use crate::workspace::Role;
use crate::{Error, Result};

/// Later words are not looked for. With their pairs, the terms then fit the bits of a `u128`.
const MAX_WORDS: usize = 64;
/// A shorter start of a word is found too often.
const MIN_START_CHARS: usize = 2;

/// The words that frame an English question. They are looked for only if it has no others.
#[rustfmt::skip]
const FILLER: &[&str] = &[
    "about", "an", "and", "are", "as", "at", "be", "been", "by", "can", "could", "did", "do", "does", "for", "from", "had", "has", "have",
    "how", "if", "in", "into", "is", "it", "its", "me", "my", "of", "on", "or", "our", "should", "so", "than", "that", "the", "their",
    "them", "there", "these", "they", "this", "to", "was", "we", "were", "what", "when", "where", "which", "who", "why", "will", "with",
    "would", "you", "your",
];
/// The words by which a question asks for files of one role.
const ROLE_WORDS: [(Role, &[&str]); 3] = [
    (Role::Docs, &["doc", "docs", "documentation", "document", "documented", "manual", "readme", "文档", "手册"]),
    (Role::Tests, &["test", "tests", "tested", "example", "examples", "benchmark", "benchmarks", "测试", "示例"]),
    (Role::Rest, &["changelog", "licence", "license", "licensed", "lockfile", "workflow", "更新日志", "许可"]),
];

/// The number of a word or of a pair. The words come first.
pub type Term = usize;

/// What a word in a text stands for: one word of the question, or two that it has joined, as in `websocket`.
pub type Meaning = (Term, Option<Term>);

/// A question that has been taken apart.
pub struct Query {
    /// As they were typed.
    pub words: Vec<String>,
    /// The words that follow each other in it.
    pub pairs: Vec<(Term, Term)>,
    /// What it may be asking for the definition of, such as `Context.invoke`, in lower case and by its parts.
    pub names: Vec<Vec<String>>,
    /// Whether at least half of it is names, as in `where is read_header defined`.
    pub asks_for_names: bool,
    /// The kinds of file that it speaks of.
    pub wanted_roles: Vec<Role>,
    /// Those of its words that speak of them.
    pub role_words: Vec<Term>,
    /// Those of its pairs that were typed with no space between, as in `http2` or in Chinese.
    pub joined_pairs: Vec<(Term, Term)>,
    pub(super) by_stem: HashMap<String, Meaning>,
    /// Finds the starts of the words, in a text whose ASCII letters are in lower case.
    pub(super) starts: AhoCorasick,
}

/// What every form of a word starts with. A stem's last vowel comes and goes: `queri` is the stem of `query`.
fn start_of(word: &str) -> String {
    let (word, stem) = (word.to_lowercase(), stem(word));
    let shared: String = word.chars().zip(stem.chars()).map_while(|(a, b)| (a == b).then_some(a)).collect();
    let starts = [shared.strip_suffix(['e', 'i', 'y']).unwrap_or(&shared), &shared];
    starts.into_iter().find(|start| start.chars().count() >= MIN_START_CHARS).unwrap_or(&word).into()
}

/// `start` in each case that letters outside ASCII may have it.
fn spellings(start: &str) -> [String; 3] {
    let (first, rest) = start.split_at(start.ceil_char_boundary(1));
    [start.into(), first.to_uppercase() + rest, start.to_uppercase()]
        .map(|spelling: String| spelling.to_ascii_lowercase())
}

/// The names in a question, each by its parts: whatever is written as code, or its `only_word`.
fn names_in(question: &str, only_word: Option<&str>) -> Vec<Vec<String>> {
    let is_part =
        |character: char| (character.is_alphanumeric() && !stands_alone(character)) || "_$.:#`(".contains(character);
    let typed = question.split(|character| !is_part(character)).map(|name| name.trim_end_matches(['.', ':']));
    let is_name =
        |name: &&str| Some(*name) == only_word || name.contains(['`', '(', '_']) || words(name).nth(1).is_some();
    let parts = |name: &str| {
        name.split(['.', ':', '#', '`', '(']).filter(|part| !part.is_empty()).map(str::to_lowercase).collect()
    };
    typed.filter(is_name).take(MAX_WORDS).map(parts).collect()
}

impl Query {
    /// Fails if `question` has no word.
    pub fn new(question: &str) -> Result<Self> {
        let is_filler = |word: &str| {
            FILLER.contains(&&*word.to_ascii_lowercase()) || (word.len() == 1 && word.starts_with(char::is_alphabetic))
        };
        let has_more_than_filler = !words(question).all(is_filler);
        let (mut typed, mut pairs, mut by_stem, mut last) = (Vec::<String>::new(), Vec::new(), HashMap::new(), None);
        let mut joined_pairs = Vec::new();
        let wanted_words = |run| words(run).filter(|word| !(has_more_than_filler && is_filler(word))).enumerate();
        for (place_in_run, word) in question.split_whitespace().flat_map(wanted_words) {
            if typed.len() == MAX_WORDS || pairs.len() == MAX_WORDS {
                break;
            }
            let (term, _) = *by_stem.entry(stem(word)).or_insert_with(|| {
                typed.push(word.into());
                (typed.len() - 1, None)
            });
            let pair = last.replace(term).map(|last| (last, term)).filter(|pair| !pairs.contains(pair));
            pairs.extend(pair);
            joined_pairs.extend(pair.filter(|_| place_in_run > 0));
        }
        if typed.is_empty() {
            return Err(Error::Argument { argument: "query" });
        }
        for &(first, second) in &pairs {
            by_stem.entry(stem(&[&*typed[first], &typed[second]].concat())).or_insert((first, Some(second)));
        }
        let mut starts: Vec<_> = typed.iter().flat_map(|word| spellings(&start_of(word))).collect();
        starts.sort_unstable();
        starts.dedup();
        let starts =
            AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(starts).map_err(Error::internal)?;

        let is_said = |wanted: &&str| {
            if wanted.is_ascii() {
                typed.iter().any(|word| word.eq_ignore_ascii_case(wanted))
            } else {
                question.contains(wanted)
            }
        };
        let wanted_roles =
            ROLE_WORDS.iter().filter(|(_, words)| words.iter().any(is_said)).map(|&(role, _)| role).collect();
        let speaks_of_role = |&term: &Term| {
            let said = ROLE_WORDS.iter().flat_map(|(_, words)| *words).filter(|word| is_said(word));
            said.flat_map(|word| words(word)).any(|word| word.eq_ignore_ascii_case(&typed[term]))
        };
        let role_words = (0..typed.len()).filter(speaks_of_role).collect();
        let names = names_in(question, if let [only] = &typed[..] { Some(only) } else { None });
        let is_in_name = |word: &&String| names.iter().flatten().any(|part| part.contains(&word.to_lowercase()));
        let asks_for_names = 2 * typed.iter().filter(is_in_name).count() >= typed.len();
        Ok(Self { words: typed, pairs, names, asks_for_names, wanted_roles, role_words, joined_pairs, by_stem, starts })
    }

    /// How many words and pairs it has.
    pub fn term_count(&self) -> usize {
        self.words.len() + self.pairs.len()
    }
}
