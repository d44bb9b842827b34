//! JavaScript and TypeScript, with JSX.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;
use tree_sitter::Node;

use super::blanking::join_comments;
use super::rules::{Rules, Share, child, code_of, name_field, unquoted};
use super::{Format, Language, Source, members};

pub static JAVASCRIPT: Format = Format::new(Source, "javascript", &[".js", ".mjs", ".cjs", ".jsx"], |text, control| {
    let is_flow = text[..text.floor_char_boundary(MAX_HEADER_BYTES)].contains("@flow");
    if is_flow { &FLOW_LANGUAGE } else { &JS_LANGUAGE }.parse(text, control)
})
.run_by(&["node", "nodejs", "zx"]);
pub static TYPESCRIPT: Format =
    Format::new(Source, "typescript", &[".ts", ".mts", ".cts"], |text, control| TS_LANGUAGE.parse(text, control))
        .run_by(&["deno", "bun", "tsx", "ts-node"]);
pub static TSX: Format = Format::new(Source, "tsx", &[".tsx"], |text, control| TSX_LANGUAGE.parse(text, control));

static JS_LANGUAGE: Language = Language::new(|| tree_sitter_javascript::LANGUAGE.into(), &RULES);
static TS_LANGUAGE: Language = Language::new(|| tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), &RULES);
static TSX_LANGUAGE: Language = Language::new(|| tree_sitter_typescript::LANGUAGE_TSX.into(), &RULES);
/// TypeScript's grammar reads most of Flow's types.
static FLOW_LANGUAGE: Language =
    Language::new(|| tree_sitter_typescript::LANGUAGE_TSX.into(), &Rules { misreads_valid_code: true, ..RULES });

/// How far into a file `@flow` is looked for, past a licence.
const MAX_HEADER_BYTES: usize = 2000;
/// A function of this length that is most of its file holds a module, whatever it is bound to.
const MODULE_BYTES: usize = 16 << 10;
/// Functions that take a name and a function: those of one test,
const TESTS: [&str; 6] = ["it", "test", "specify", "bench", "xit", "fit"];
/// and those of a group.
const SUITES: [&str; 5] = ["describe", "suite", "context", "xdescribe", "fdescribe"];

const RULES: Rules = Rules {
    definitions: &[
        "function_declaration",
        "generator_function_declaration",
        "function_signature",
        "class_declaration",
        "abstract_class_declaration",
        "method_definition",
        "method_signature",
        "abstract_method_signature",
        "interface_declaration",
        "type_alias_declaration",
        "enum_declaration",
        "internal_module",
        "module",
        "variable_declarator",
        "field_definition",
        "public_field_definition",
        "assignment_expression",
        "pair",
        "export_statement",
        "call_expression",
    ],
    name,
    owner: members::owner,
    opaque: &[
        "function_declaration",
        "generator_function_declaration",
        "function_signature",
        "method_definition",
        "method_signature",
        "abstract_method_signature",
        "function_expression",
        "generator_function",
        "arrow_function",
        "class_static_block",
        "type_alias_declaration",
        "type_annotation",
        "type_parameters",
        "type_arguments",
        "import_statement",
        "string",
    ],
    looks_inside,
    wrappers: &[
        "export_statement",
        "ambient_declaration",
        "lexical_declaration",
        "variable_declaration",
        "expression_statement",
    ],
    decorators: &["decorator"],
    bodies: &["statement_block", "class_body", "interface_body", "enum_body", "switch_body", "class_static_block"],
    strings: &["template_string"],
    comments: &["comment", "html_comment"],
    has_overloads: true,
    preparations: &[join_comments, respell],
    ..Rules::USUAL
};

/// Writes what TypeScript's grammar misreads in a way that it reads: a member called `accessor` or `abstract`, which it
/// takes for a keyword, a `global` block inside a module, and an export of all types.
fn respell(code: &mut Cow<str>, _: &Rules) {
    const SPELLINGS: [(&str, &str); 6] = [
        ("accessor(", "accesso_("),
        ("accessor<", "accesso_<"),
        ("abstract(", "abstrac_("),
        ("abstract<", "abstrac_<"),
        ("  global {", "  if (g) {"),
        ("export type *", "export      *"),
    ];
    for (written, read) in SPELLINGS {
        for start in memmem::find_iter(code.as_bytes(), written).collect::<Vec<_>>() {
            code.to_mut().replace_range(start..start + read.len(), read);
        }
    }
}

fn is_function_literal(node: Node) -> bool {
    matches!(node.kind(), "arrow_function" | "function_expression" | "generator_function")
}

/// Whether `value` is a function or a class. It `may_be_wrapped` in calls, as in `memo(() => …)`.
fn is_function(mut value: Node, may_be_wrapped: bool) -> Option<bool> {
    loop {
        value = match value.kind() {
            "parenthesized_expression" | "as_expression" | "satisfies_expression" => value.named_child(0)?,
            "call_expression" if may_be_wrapped => value.child_by_field_name("arguments")?.named_child(0)?,
            kind => return Some(kind == "class" || is_function_literal(value)),
        }
    }
}

/// The first names of what `call` calls: `test` and `each` for `test.each([…])(…)`.
fn called<'a>(call: Node, text: &'a str) -> impl Iterator<Item = &'a str> {
    let is_path = |byte: &u8| byte.is_ascii_alphanumeric() || b"._$".contains(byte);
    let code = code_of(call, text);
    code[..code.bytes().take(40).take_while(is_path).count()].trim_start_matches("Deno.").split('.')
}

/// The name of the test or the suite that `call` declares.
fn test_name(call: Node, text: &str) -> Option<Range<usize>> {
    called(call, text).next().filter(|first| TESTS.contains(first) || SUITES.contains(first))?;
    let arguments = call.child_by_field_name("arguments")?;
    arguments.named_children(&mut arguments.walk()).skip(1).find(|later| is_function(*later, true) == Some(true))?;
    let first = arguments.named_child(0)?;
    if first.kind().ends_with("string") { unquoted(first) } else { Some(first.byte_range()) }
}

fn without_parentheses(mut node: Node) -> Node {
    while let Some(inside) = node.named_child(0).filter(|_| node.kind() == "parenthesized_expression") {
        node = inside;
    }
    node
}

/// Whether a function only wraps definitions: it is a suite of tests, is called at once, or is the file's module.
fn looks_inside(node: Node, text: &str, share: Share) -> bool {
    let mut above = std::iter::successors(Some(node), Node::parent).skip(1);
    let Some(parent) =
        is_function_literal(node).then(|| above.find(|above| above.kind() != "parenthesized_expression")).flatten()
    else {
        return false;
    };
    let field = |node: Node, name| node.child_by_field_name(name).map_or("", |child| code_of(child, text));
    let is_most = 2 * share.bytes > share.file_bytes;
    match parent.kind() {
        "call_expression" => true,
        "member_expression" => matches!(field(parent, "property"), "call" | "apply"),
        "arguments" => above.next().is_some_and(|call| {
            if test_name(call, text).is_some() {
                return called(call, text).any(|name| SUITES.contains(&name));
            }
            // A universal module is handed to a function that is called at once.
            is_most || call.child_by_field_name("function").map(without_parentheses).is_some_and(is_function_literal)
        }),
        "assignment_expression" if field(parent, "left") == "module.exports" => is_most,
        _ => is_most && share.bytes >= MODULE_BYTES,
    }
}

fn is_exported_constant(declarator: Node) -> Option<bool> {
    let declaration = declarator.parent()?;
    Some(declaration.child(0)?.kind() == "const" && declaration.parent()?.kind() == "export_statement")
}

fn name(node: Node, text: &str) -> Option<Range<usize>> {
    if let Some((_, property)) = members::property(node, text) {
        return Some(property);
    }
    let (name_field_name, value_field_name) = match node.kind() {
        "variable_declarator" | "public_field_definition" => ("name", "value"),
        "field_definition" => ("property", "value"),
        "assignment_expression" => ("left", "right"),
        "pair" => ("key", "value"),
        "call_expression" => return test_name(node, text),
        // `export default function () {}` goes by that word.
        "export_statement" => {
            return is_function(node.child_by_field_name("value")?, true)?
                .then_some(child(node, "default")?.byte_range());
        }
        _ => return name_field(node),
    };
    let name = node.child_by_field_name(name_field_name)?;
    let (written, is_variable) = (code_of(name, text), node.kind() == "variable_declarator");
    let is_component = is_variable && matches!(written.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]);
    let is_export = written.starts_with("exports.") || written.starts_with("module.exports");
    let is_bound =
        node.child_by_field_name(value_field_name).and_then(|value| is_function(value, is_component || is_export));
    let is_constant = || is_variable && name.kind() == "identifier" && is_exported_constant(node) == Some(true);
    (is_bound == Some(true) || is_constant()).then(|| name.byte_range())
}
