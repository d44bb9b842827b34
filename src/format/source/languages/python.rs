//! Python.

use std::ops::Range;

use tree_sitter::Node;

use super::blanking::join_comments;
use super::rules::{Rules, code_of, name_field};
use super::{Format, Language, Source};

pub static PYTHON: Format =
    Format::new(Source, "python", &[".py", ".pyi", ".pyw"], |text, control| LANGUAGE.parse(text, control))
        .run_by(&["python", "pypy", "uv"]);

static LANGUAGE: Language = Language::new(|| tree_sitter_python::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &["function_definition", "class_definition", "type_alias_statement", "assignment"],
    name,
    opaque: &["function_definition", "assignment", "call", "import_from_statement", "string"],
    wrappers: &["decorated_definition"],
    bodies: &["block"],
    strings: &["string"],
    line_comment: "#",
    block_end: "",
    has_overloads: true,
    preparations: &[join_comments],
    ..Rules::USUAL
};

/// Whether `assignment` gives a module a constant. One letter is a type variable, and a class's are often an enum's.
fn is_constant(assignment: Node, name: &str) -> bool {
    name.len() > 1
        && name.starts_with(char::is_uppercase)
        && !name.contains(char::is_lowercase)
        && std::iter::successors(assignment.parent(), Node::parent).all(|above| above.kind() != "class_definition")
}

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    match node.kind() {
        "type_alias_statement" => Some(node.child_by_field_name("left")?.byte_range()),
        "assignment" => {
            let (left, right) = (node.child_by_field_name("left")?, node.child_by_field_name("right")?);
            (left.kind() == "identifier" && (right.kind() == "lambda" || is_constant(node, code_of(left, text))))
                .then(|| left.byte_range())
        }
        _ => name_field(node),
    }
}
