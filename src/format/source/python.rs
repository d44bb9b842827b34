//! Python.

use std::ops::Range;

use tree_sitter::Node;

use super::{Language, Rules, name_field};
use crate::format::Format;

pub static PYTHON: Format =
    Format { endings: &[".py", ".pyi", ".pyw"], parse: |text, control| LANGUAGE.parse(text, control) };

static LANGUAGE: Language = Language::new(|| tree_sitter_python::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &["function_definition", "class_definition", "type_alias_statement", "assignment"],
    name,
    opaque: &["function_definition", "assignment", "call", "import_from_statement", "string"],
    wrappers: &["decorated_definition"],
    decorators: &[],
};

fn name(node: Node, _: &str) -> Option<Range<usize>> {
    match node.kind() {
        "type_alias_statement" => Some(node.child_by_field_name("left")?.byte_range()),
        "assignment" => {
            let (left, right) = (node.child_by_field_name("left")?, node.child_by_field_name("right")?);
            (left.kind() == "identifier" && right.kind() == "lambda").then(|| left.byte_range())
        }
        _ => name_field(node),
    }
}
