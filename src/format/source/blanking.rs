//! Changes to the code that the parser is given, which several languages need. None moves a byte.

use std::borrow::Cow;
use std::ops::Range;

use super::errors::open_braces;
use super::rules::Rules;
use crate::format::lines::{indentation, lines};
use crate::format::range_of;

/// A run of comment lines is joined from this many on.
const MANY_COMMENT_LINES: usize = 8;

/// Puts spaces in place of all but the line breaks in `code[bytes]`.
pub fn blank(code: &mut Cow<str>, bytes: Range<usize>) {
    let spaces: String = code[bytes.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    code.to_mut().replace_range(bytes, &spaces);
}

/// Makes one comment of a long run of comment lines. Where a line break can end a statement, the scanner looks past all
/// the rest of the run from each of its lines, which takes quadratic time.
pub fn join_comments(code: &mut Cow<str>, rules: &Rules) {
    let (mut breaks, mut run, mut start) = (Vec::new(), (None, 0), 0);
    for line in lines(code) {
        let indent = Some(indentation(line)).filter(|&indent| line[indent..].starts_with(rules.line_comment));
        run = (indent, if indent.is_some() && indent == run.0 { run.1 + 1 } else { 0 });
        if run.1 >= MANY_COMMENT_LINES {
            breaks.push(start - if code[..start].ends_with("\r\n") { 2 } else { 1 }..start);
        }
        start += line.len();
    }
    for bytes in breaks {
        code.to_mut().replace_range(bytes.clone(), &"  "[..bytes.len()]);
    }
}

/// The lines of each `#if`: its own, those of its other branches, and its `#endif`.
fn conditionals(code: &str) -> Vec<Vec<Range<usize>>> {
    let (mut open, mut closed) = (Vec::<Vec<_>>::new(), Vec::new());
    let mut lines = lines(code);
    while let Some(line) = lines.next() {
        let Some(directive) = line.trim_ascii_start().strip_prefix('#').map(str::trim_ascii_start) else { continue };
        let mut bytes = range_of(code, line);
        while code[..bytes.end].trim_end_matches(['\r', '\n']).ends_with('\\')
            && let Some(continued) = lines.next()
        {
            bytes.end += continued.len();
        }
        if directive.starts_with("if") {
            open.push(vec![bytes]);
        } else if let Some(innermost) = open.last_mut()
            && (directive.starts_with("el") || directive.starts_with("endif"))
        {
            innermost.push(bytes);
            closed.extend(open.pop_if(|_| directive.starts_with("endif")));
        }
    }
    closed
}

/// Blanks the lines of every `#if`, and leaves its branches.
pub fn blank_conditionals(code: &mut Cow<str>) {
    conditionals(code).into_iter().flatten().for_each(|line| blank(code, line));
}

/// Keeps only the first branch of an `#if` that opens or closes a block. The parser reads every branch, so it would find
/// that block opened twice.
pub fn keep_first_branches(code: &mut Cow<str>, _: &Rules) {
    /// Such a branch is a line or two, and the bound keeps nested ones linear.
    const MAX_BRANCH_BYTES: usize = 2000;
    for directives in conditionals(code) {
        let [first, second, ..] = &directives[..] else { continue };
        let branch = &code[first.end..second.start];
        if branch.len() <= MAX_BRANCH_BYTES && open_braces(branch) != 0 {
            blank(code, first.clone());
            blank(code, second.start..directives.last().map_or(second.end, |last| last.end));
        }
    }
}
