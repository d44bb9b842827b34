//! Source code, by tree-sitter. Its headings are its definitions.
//!
//! Each file of `languages` holds one language's `rules`: which kinds of node define a name. The rest is the same for
//! all. `parser` makes a tree with bounded work, behind a `guard` against the grammars' C code, and `walk` turns it into
//! a layout. If a syntax error has wrecked the tree, `recovery` reads the file again in `pieces`.

#[allow(unsafe_code)]
mod allocations;
mod blanking;
mod errors;
mod excerpt;
#[allow(unsafe_code)]
mod guard;
mod languages;
mod parser;
mod pieces;
mod recovery;
mod rules;
mod signature;
mod walk;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use languages::FORMATS;

use super::{Heading, Layout};
use crate::{Control, Limit, Result};
use guard::Grammar;
use parser::Parser;
use rules::{Role, Rules};

/// Source with this many more opening than closing brackets is not parsed. The parser keeps 250 bytes for each.
const MAX_OPEN_BRACKETS: usize = 100_000;

/// Code that may be valid is read again only for an error of this length, which may have swallowed definitions.
const LARGE_ERROR_BYTES: usize = 1000;

/// A grammar and its rules. Nothing of the grammar is touched before its first use.
struct Language {
    load: fn() -> tree_sitter::Language,
    rules: &'static Rules,
    grammar: OnceLock<Grammar>,
    /// By the kind's number.
    roles: OnceLock<Vec<Role>>,
}

fn nests_without_end(text: &str) -> bool {
    let mut open = 0_usize;
    text.len() > MAX_OPEN_BRACKETS
        && text.bytes().any(|byte| {
            open = (open + usize::from(matches!(byte, b'(' | b'[' | b'{')))
                .saturating_sub(usize::from(matches!(byte, b')' | b']' | b'}')));
            open > MAX_OPEN_BRACKETS
        })
}

/// Makes one section of the functions of one name that follow each other.
fn join_overloads(headings: &mut Vec<Heading>, text: &str) {
    let is_function = |heading: &Heading| text[heading.head.clone()].contains('(');
    headings.dedup_by(|later, first| {
        let is_overload = later.level == first.level
            && later.title(text) == first.title(text)
            && is_function(first)
            && is_function(later)
            && text.get(first.section.end..later.section.start).is_some_and(|gap| gap.trim_start().is_empty());
        if is_overload {
            first.section.end = later.section.end;
        }
        is_overload
    });
}

impl Language {
    const fn new(load: fn() -> tree_sitter::Language, rules: &'static Rules) -> Self {
        Self { load, rules, grammar: OnceLock::new(), roles: OnceLock::new() }
    }

    fn grammar(&self) -> &Grammar {
        self.grammar.get_or_init(|| Grammar::guarded((self.load)()))
    }

    fn roles(&self) -> &[Role] {
        self.roles.get_or_init(|| {
            let grammar = (self.load)();
            let kinds = (0..=u16::MAX).take(grammar.node_kind_count()).map(|id| grammar.node_kind_for_id(id));
            kinds.map(|kind| self.rules.role_of(kind.unwrap_or_default())).collect()
        })
    }

    /// The layout of `code`, unless the parser is given up on.
    fn layout_of(&self, code: &str, control: &Control) -> Result<Option<Layout>> {
        let Some(tree) = Parser::new(self.grammar(), code.len(), control)?.parse(code)? else { return Ok(None) };
        let mut layout = walk::layout_of(&tree, &excerpt::Excerpt::all_of(code), self, control)?;
        let errors = errors::find(&tree);
        layout.syntax_errors = errors.offsets;
        let may_be_valid =
            self.rules.misreads_valid_code && !layout.syntax_errors.is_empty() && errors::open_braces(code) == 0;
        if errors.may_spread
            && (!may_be_valid || errors.longest_bytes >= LARGE_ERROR_BYTES)
            && let Some(recovered) = recovery::layout_of(&tree, code, self, control)?
            && (!may_be_valid || recovered.headings.len() > layout.headings.len())
        {
            layout = recovered;
        }
        if may_be_valid {
            layout.syntax_errors.clear();
        }
        Ok(Some(layout))
    }

    fn parse(&self, text: &str, control: &Control) -> Result<Layout> {
        let unparsed = Layout { is_unparsed: true, ..Layout::default() };
        if text.len() > Limit::SourceBytes.max() || nests_without_end(text) {
            return Ok(unparsed);
        }
        let mut code = Cow::from(text);
        self.rules.preparations.iter().for_each(|prepare| prepare(&mut code, self.rules));
        let Some(mut layout) = self.layout_of(&code, control)? else { return Ok(unparsed) };
        if matches!(code, Cow::Owned(_)) {
            layout.move_offsets(|at| text.floor_char_boundary(at));
        }
        if self.rules.has_overloads {
            join_overloads(&mut layout.headings, text);
        }
        Ok(layout)
    }
}
