//! Source code, by tree-sitter. Its headings are its definitions.
//!
//! Each language's file says which kinds of node define a name. `walk` does the rest, the same way for all.

mod c;
mod go;
mod java;
mod javascript;
mod macros;
mod python;
mod rust;
mod walk;

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::time::Duration;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::{Format, Layout};
use crate::{Control, Error, Result, clock};

pub static FORMATS: &[&Format] = &[
    &rust::RUST,
    &python::PYTHON,
    &javascript::JAVASCRIPT,
    &javascript::TYPESCRIPT,
    &javascript::TSX,
    &go::GO,
    &java::JAVA,
    &c::C,
    &c::CPP,
];

/// Longer source is taken for plain text: the parser's tree takes about 24 times the input.
const MAX_BYTES: usize = 4 << 20;
/// The parser is given up on after this much processor time,
const PATIENCE: Duration = Duration::from_millis(800);
/// and this much more for each megabyte that it has got through. Real code takes a sixth of that.
const PATIENCE_PER_MEGABYTE: Duration = Duration::from_secs(1);
/// The parser is also given up on after this many steps, each of which takes 100 to 250 bytes.
const MAX_STEPS: usize = 2_500_000;
/// How often tree-sitter reports its progress.
const STEPS_PER_REPORT: usize = 100;
/// Source with this many more opening than closing brackets is not parsed. The parser keeps 250 bytes for each.
const MAX_OPEN_BRACKETS: usize = 100_000;

/// What one language's kinds of node mean.
struct Rules {
    /// Kinds that may define a name.
    definitions: &'static [&'static str],
    /// Where the name is that such a node defines, if it does define one.
    name: fn(Node, &str) -> Option<Range<usize>>,
    /// Kinds inside which nothing is outlined, such as functions.
    opaque: &'static [&'static str],
    /// Kinds that are part of the definition that they hold, such as `export …`.
    wrappers: &'static [&'static str],
    /// Kinds that stand before a definition and belong to it, as its doc comment does.
    decorators: &'static [&'static str],
}

/// What the rules say of one kind of node.
#[derive(Clone, Copy, Default)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
struct Role {
    may_define: bool,
    is_opaque: bool,
    is_wrapper: bool,
    is_decorator: bool,
    is_comment: bool,
    /// Its children are statements or members.
    is_body: bool,
}

/// A grammar and its rules. Nothing of the grammar is touched before its first use.
struct Language {
    grammar: fn() -> tree_sitter::Language,
    rules: &'static Rules,
    /// By the kind's number.
    roles: OnceLock<Vec<Role>>,
}

/// Where a node's `name` field is.
fn name_field(node: Node) -> Option<Range<usize>> {
    Some(node.child_by_field_name("name")?.byte_range())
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

impl Rules {
    fn role_of(&self, kind: &str) -> Role {
        Role {
            may_define: self.definitions.contains(&kind),
            is_opaque: self.opaque.contains(&kind),
            is_wrapper: self.wrappers.contains(&kind),
            is_decorator: self.decorators.contains(&kind),
            is_comment: kind.ends_with("comment"),
            is_body: ["block", "_body", "declaration_list", "statement_list", "compound_statement"]
                .iter()
                .any(|ending| kind.ends_with(ending)),
        }
    }
}

impl Language {
    const fn new(grammar: fn() -> tree_sitter::Language, rules: &'static Rules) -> Self {
        Self { grammar, rules, roles: OnceLock::new() }
    }

    fn roles(&self) -> &[Role] {
        self.roles.get_or_init(|| {
            let grammar = (self.grammar)();
            let kinds = (0..=u16::MAX).take(grammar.node_kind_count()).map(|id| grammar.node_kind_for_id(id));
            kinds.map(|kind| self.rules.role_of(kind.unwrap_or_default())).collect()
        })
    }

    /// Gives nothing if the parser does not finish promptly, or its tree grows too large.
    fn tree(&self, text: &str, control: &Control) -> Result<Option<Tree>> {
        let mut parser = Parser::new();
        parser.set_language(&(self.grammar)()).map_err(Error::internal)?;
        let (started, mut steps) = (clock::worked(), 0);
        let mut watch = |state: &ParseState| {
            steps += STEPS_PER_REPORT;
            let megabytes = f64::from(u32::try_from(state.current_byte_offset()).unwrap_or(u32::MAX)) / 1e6;
            let is_late = clock::worked().saturating_sub(started) > PATIENCE + PATIENCE_PER_MEGABYTE.mul_f64(megabytes);
            let must_stop = is_late || steps > MAX_STEPS || control.check().is_err();
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
        let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut watch)));
        control.check()?;
        Ok(tree)
    }

    fn parse(&self, text: &str, control: &Control) -> Result<Layout> {
        let tree = if text.len() <= MAX_BYTES && !nests_without_end(text) { self.tree(text, control)? } else { None };
        match tree {
            Some(tree) => walk::layout_of(&tree, text, self, control),
            None => Ok(Layout { is_unparsed: true, ..Layout::default() }),
        }
    }
}
