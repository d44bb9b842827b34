//! Shell scripts, read as Bash.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::rules::Rules;
use super::{Format, Language, Source};

pub static SHELL: Format = Format::new(
    Source,
    "shell",
    &[".sh", ".bash", ".zsh", ".ksh", ".bashrc", ".bash_profile", ".zshrc"],
    |text, control| LANGUAGE.parse(text, control),
)
.run_by(&["sh", "bash", "zsh", "ksh", "dash", "ash"]);

static LANGUAGE: Language = Language::new(|| tree_sitter_bash::LANGUAGE.into(), &RULES);

static RULES: Rules = Rules {
    definitions: &["function_definition"],
    opaque: &["function_definition", "command"],
    bodies: &["compound_statement", "do_group"],
    strings: &["string", "raw_string", "heredoc_redirect"],
    line_comment: "#",
    misreads_valid_code: true,
    preparations: &[keep_to_ascii, make_plain_words],
    ..Rules::USUAL
};

/// Puts letters in place of all that is not ASCII. The scanner gives `isdigit` whatever follows a `{`, and the C library
/// looks that up in a table of 256 entries.
fn keep_to_ascii(code: &mut Cow<str>, _: &Rules) {
    if !code.is_ascii() {
        *code = code.bytes().map(|byte| if byte.is_ascii() { char::from(byte) } else { 'x' }).collect();
    }
}

/// Puts letters in place of a string that is one command in backquotes, and of a pattern such as `@(a|b)`. The grammar
/// misreads some of them, and then loses the functions that follow. Other backquotes may be mere text, and are left.
fn make_plain_words(code: &mut Cow<str>, _: &Rules) {
    static MISREAD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""`[^`\n]*`"|[@?*+!]\([^()\n'"]+\)"#).expect("the pattern is valid"));
    for bytes in MISREAD.find_iter(code).map(|found| found.range()).collect::<Vec<_>>() {
        code.to_mut().replace_range(bytes.clone(), &"x".repeat(bytes.len()));
    }
}
