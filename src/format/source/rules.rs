//! What a language's file says about it.

use std::borrow::Cow;
use std::ops::Range;

use tree_sitter::Node;

/// How much of its file a node takes.
#[derive(Clone, Copy)]
pub struct Share {
    pub bytes: usize,
    pub file_bytes: usize,
}

/// Changes the code that the parser is given, moving nothing. Titles are still read from the file.
pub type Preparation = fn(&mut Cow<str>, &Rules);

/// What one language's kinds of node mean, and how its code is written.
#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Rules {
    /// Kinds that may define a name.
    pub definitions: &'static [&'static str],
    /// Where the name is that such a node defines, if it does define one.
    pub name: fn(Node, &str) -> Option<Range<usize>>,
    /// Where the type is named that it belongs to, if it stands outside that type.
    pub owner: fn(Node, &str) -> Option<Range<usize>>,
    /// Kinds inside which nothing is outlined, such as functions,
    pub opaque: &'static [&'static str],
    /// unless this says so.
    pub looks_inside: fn(Node, &str, Share) -> bool,
    /// Kinds that are part of the definition that they hold, such as `export …`.
    pub wrappers: &'static [&'static str],
    /// Kinds that stand before a definition and belong to it, as its doc comment does.
    pub decorators: &'static [&'static str],
    /// Kinds whose children are statements or members.
    pub bodies: &'static [&'static str],
    pub comments: &'static [&'static str],
    /// Kinds whose lines are text, and may have any indentation.
    pub strings: &'static [&'static str],
    /// What starts a comment that runs to the end of its line.
    pub line_comment: &'static str,
    /// What starts a comment that is about the whole file.
    pub file_comment: Option<&'static str>,
    /// What closes a block: a brace, a word, or nothing.
    pub block_end: &'static str,
    /// What must stand before any code.
    pub code_start: Option<&'static str>,
    /// Whether it has `#if` and `#endif`.
    pub has_directives: bool,
    /// Whether an enum may have members, after its constants and a `;`.
    pub has_enum_members: bool,
    /// Whether several functions may have one name.
    pub has_overloads: bool,
    /// Whether the grammar finds errors in so much valid code that only a missing brace is worth naming.
    pub misreads_valid_code: bool,
    pub preparations: &'static [Preparation],
}

/// What the rules say of one kind of node.
#[derive(Clone, Copy, Default)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Role {
    pub may_define: bool,
    pub is_opaque: bool,
    pub is_wrapper: bool,
    pub is_decorator: bool,
    pub is_comment: bool,
    pub is_body: bool,
}

impl Role {
    /// `roles` goes by the kind's number, and has none for an error.
    pub fn of(node: Node, roles: &[Self]) -> Self {
        roles.get(usize::from(node.kind_id())).copied().unwrap_or_default()
    }
}

impl Rules {
    /// What holds unless a language says otherwise.
    pub const USUAL: Self = Self {
        definitions: &[],
        name: |node, _| name_field(node),
        owner: |_, _| None,
        opaque: &[],
        looks_inside: |_, _, _| false,
        wrappers: &[],
        decorators: &[],
        bodies: &[],
        comments: &["comment"],
        strings: &[],
        line_comment: "//",
        file_comment: None,
        block_end: "}",
        code_start: None,
        has_directives: false,
        has_enum_members: false,
        has_overloads: false,
        misreads_valid_code: false,
        preparations: &[],
    };

    pub fn role_of(&self, kind: &str) -> Role {
        Role {
            may_define: self.definitions.contains(&kind),
            is_opaque: self.opaque.contains(&kind),
            is_wrapper: self.wrappers.contains(&kind),
            is_decorator: self.decorators.contains(&kind),
            is_comment: self.comments.contains(&kind),
            is_body: self.bodies.contains(&kind),
        }
    }
}

/// Where a node's `name` field is.
pub fn name_field(node: Node) -> Option<Range<usize>> {
    Some(node.child_by_field_name("name")?.byte_range())
}

/// The first child of one kind.
pub fn child<'a>(node: Node<'a>, kind: &str) -> Option<Node<'a>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

/// A node's code.
pub fn code_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// Where a string's text is, without its quotes.
pub fn unquoted(string: Node) -> Option<Range<usize>> {
    Some(string.child(0)?.end_byte()..string.children(&mut string.walk()).last()?.start_byte())
}

/// Whether the code from the start of `node` to that of its `name` has all of `words`, such as `public const`.
pub fn is_marked(node: Node, name: &Range<usize>, text: &str, words: &[&str]) -> bool {
    let before = text.get(node.start_byte()..name.start).unwrap_or_default();
    words.iter().all(|word| before.split_whitespace().any(|written| written == *word))
}
