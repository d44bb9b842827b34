//! Plain text, whose headings are chapter lines as novels and laws have them: `第三章 …`, `Chapter 4`, `PART II`.
//!
//! A line counts if it is short, starts with a numbered label, and does not read as part of a sentence. Levels go by
//! the kinds of label that the text has, so that in a book with no parts the chapters are level 1. The lines of a
//! table of contents do not count. Lines such as `4.6.3. Title` are found by `numbered`, and lie under the chapters.

use std::collections::HashMap;
use std::ops::Range;

use super::lines::{is_blank, lines};
use super::{Format, Kind, Layout, Title, numbered, range_of};
use crate::{Control, Limit, Result};

pub static TEXT: Format = Format::new(Kind::Prose, "text", &[".txt", ".text"], |text, control| {
    let mut layout = Layout::default();
    add_chapters(text, &mut layout, control)?;
    Ok(layout)
});

/// What a label names, from the largest down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Volume,
    Part,
    Subpart,
    Chapter,
    Section,
    Article,
}

#[rustfmt::skip]
const HAN_UNITS: [(&str, Rank); 18] = [
    ("卷", Rank::Volume), ("册", Rank::Volume), ("冊", Rank::Volume),
    ("部分", Rank::Part), ("部", Rank::Part), ("篇", Rank::Part), ("编", Rank::Part), ("編", Rank::Part),
    ("分编", Rank::Subpart), ("章", Rank::Chapter), ("回", Rank::Chapter), ("话", Rank::Chapter), ("話", Rank::Chapter),
    ("幕", Rank::Chapter), ("节", Rank::Section), ("節", Rank::Section), ("条", Rank::Article), ("條", Rank::Article),
];
const HAN_NUMERALS: &str = "〇○零一二三四五六七八九十百千万两兩廿卅壹贰叁肆伍陆柒捌玖拾佰仟";
#[rustfmt::skip]
const ENGLISH_UNITS: [(&str, Rank); 10] = [
    ("volume", Rank::Volume), ("book", Rank::Volume), ("part", Rank::Part), ("title", Rank::Part), ("act", Rank::Part),
    ("chapter", Rank::Chapter), ("appendix", Rank::Chapter), ("scene", Rank::Chapter),
    ("section", Rank::Section), ("article", Rank::Article),
];
const ENGLISH_NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety \
    first second third fourth fifth sixth seventh eighth ninth tenth";
/// Chapters with no number. They count only in a text that has numbered ones.
const UNNUMBERED: [&str; 16] = [
    "楔子", "引子", "序章", "序言", "前言", "尾声", "尾聲", "终章", "后记", "後記", "附则", "Prologue", "PROLOGUE",
    "Epilogue", "EPILOGUE", "Preface",
];

/// Typeset text has this after `Chapter`.
const NO_BREAK_SPACE: char = '\u{A0}';

/// A longer line is no heading. It holds 53 Han characters.
const MAX_LINE_BYTES: usize = 160;
/// Or 80 Latin ones.
const MAX_ENGLISH_BYTES: usize = 80;
/// The longest title that follows `第三章` with nothing in between, unless blank lines set it apart.
const MAX_JOINED_CHARS: usize = 15;
/// A title of this length is no sentence, whatever its punctuation.
const SHORT_TITLE_CHARS: usize = 8;
/// A line of this length has not been wrapped, so the next one does not go on with it.
const UNWRAPPED_BYTES: usize = 50;

/// A line that looks like a heading.
struct Candidate<'a> {
    rank: Rank,
    /// Such as `第三章`; empty if it has no number.
    label: &'a str,
    title: &'a str,
    line: Range<usize>,
}

/// What stands around a line.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
struct Around {
    after_blank: bool,
    /// The line before does not run on into this one.
    after_end: bool,
    after_short: bool,
    before_blank: bool,
}

/// The rank and the length in bytes of the Chinese or Japanese label that `line` starts with, if it is a heading.
fn han_label(line: &str, around: Around) -> Option<(Rank, usize)> {
    let is_numeral = |c: char| c.is_ascii_digit() || matches!(c, '０'..='９') || HAN_NUMERALS.contains(c);
    // Web novels put these before a label.
    let labelled = line.trim_start_matches("正文").trim_start().trim_start_matches('【');
    let (numbered, unit_first) = match labelled.strip_prefix('卷') {
        Some(rest) => (rest.trim_start_matches(['第', '之']), true),
        None => (labelled.strip_prefix('第')?.trim_start(), false),
    };
    let after_number = Some(numbered.trim_start_matches(is_numeral)).filter(|rest| rest.len() < numbered.len())?;
    let (rank, title) = if unit_first {
        (Rank::Volume, after_number)
    } else {
        HAN_UNITS.iter().find_map(|&(unit, rank)| Some((rank, after_number.trim_start().strip_prefix(unit)?)))?
    };
    let is_title = match title.chars().next() {
        None => around.after_end,
        // An article's text follows its number on the same line.
        _ if rank == Rank::Article => false,
        Some(first) if first.is_whitespace() || "：:、.．·-—（(【】「《".contains(first) => {
            let is_sentence = title.ends_with(['，', '；', '：', '、'])
                || (title.contains('。') && title.contains('，') && title.chars().count() > SHORT_TITLE_CHARS);
            !is_sentence && (around.after_end || first.is_whitespace())
        }
        // After any other unit, the next character may make another word of it, as in 回合 or 部门.
        Some(first) => {
            line[..line.len() - title.len()].ends_with('章')
                && around.after_end
                && first != '的'
                && (!"中里裡是和与及就已也".contains(first) || title.chars().count() <= 2)
                && (title.chars().count() <= MAX_JOINED_CHARS || (around.after_blank && around.before_blank))
                && !title.contains(['，', '。', '；', '：'])
        }
    };
    is_title.then_some((rank, line.len() - title.len()))
}

fn is_english_number(word: &str) -> bool {
    let is_number_word = |part: &str| ENGLISH_NUMBERS.split(' ').any(|known| known.eq_ignore_ascii_case(part));
    let is_letter = matches!(word.as_bytes(), [b'A'..=b'Z']);
    !word.is_empty()
        && (word.bytes().all(|byte| byte.is_ascii_digit())
            || word.bytes().all(|byte| b"IVXLC".contains(&byte))
            || is_letter
            || word.split('-').all(is_number_word))
}

/// As [`han_label`], for an English one.
fn english_label(line: &str, around: Around) -> Option<(Rank, usize)> {
    let (unit, rest) = line.split_once([' ', NO_BREAK_SPACE]).filter(|_| line.len() <= MAX_ENGLISH_BYTES)?;
    let &(_, rank) = ENGLISH_UNITS.iter().find(|(known, _)| known.eq_ignore_ascii_case(unit))?;
    let rest = rest.strip_prefix("THE ").or(rest.strip_prefix("the ")).unwrap_or(rest);
    let number_end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(rest.len());
    let number = rest[..number_end].split("--").next().filter(|number| is_english_number(number))?;
    let after = &rest[number.len()..];
    let title = after.trim_start_matches([' ', NO_BREAK_SPACE, '\t', '.', ':', '-', '—', '–']);
    let is_title = match title.chars().next() {
        None => around.after_blank || ((around.after_end || around.after_short) && after.is_empty()),
        Some(first) => {
            let is_marked_off = after.trim_start().len() > title.len();
            let starts_well =
                first.is_uppercase() || "\"“'‘".contains(first) || (first.is_ascii_digit() && after.starts_with(':'));
            let ends_well = !title.ends_with([',', ';', ':']) && (is_marked_off || !title.ends_with('.'));
            starts_well
                && ends_well
                && around.after_blank
                && (around.before_blank || (is_marked_off && line.len() <= UNWRAPPED_BYTES))
        }
    };
    // Where articles have Roman numerals, as in American law, they hold the sections.
    let holds_sections = rank == Rank::Article && number.starts_with(['I', 'V', 'X']);
    is_title.then_some((if holds_sections { Rank::Chapter } else { rank }, line.len() - after.len()))
}

fn candidates<'a>(text: &'a str, control: &Control) -> Result<Vec<Candidate<'a>>> {
    let (mut found, mut previous) = (Vec::<Candidate>::new(), "");
    for line in lines(text) {
        control.check()?;
        let before = std::mem::replace(&mut previous, line);
        let title = line.trim();
        if title.len() > MAX_LINE_BYTES || !title.starts_with(|c: char| c.is_ascii_uppercase() || !c.is_ascii()) {
            continue;
        }
        let line = range_of(text, line);
        let after_blank = is_blank(before) || found.last().is_some_and(|last| last.line.end == line.start);
        let after_end = after_blank || before.trim_end().ends_with(|c| ".!?\"'”’。！？」』…）*=-".contains(c));
        let next = text[line.end..].trim_start_matches([' ', '\t', '\r']);
        let before_blank =
            next.is_empty() || next.starts_with('\n') || next.starts_with("---") || next.starts_with("===");
        let around = Around { after_blank, after_end, after_short: before.len() <= UNWRAPPED_BYTES, before_blank };
        let unnumbered = || (after_end && UNNUMBERED.contains(&title)).then_some((Rank::Chapter, 0));
        if let Some((rank, length)) =
            han_label(title, around).or_else(|| english_label(title, around)).or_else(unnumbered)
        {
            found.push(Candidate { rank, label: &title[..length], title, line });
            Limit::Headings.check(found.len())?;
        }
    }
    Ok(found)
}

fn is_at_most_a_title(between: &str) -> bool {
    let title = between.trim();
    title.len() <= UNWRAPPED_BYTES && !title.contains('\n') && !title.ends_with(['.', '!', '?', '。', '！', '？'])
}

/// Whether each candidate is a line of a table of contents.
///
/// Such a table is a run of candidates with no text between them but titles, in which one is followed by another that is not part
/// of it. Its lines come again later. It ends where its first line does, since the book may start right after it.
fn in_contents(text: &str, candidates: &[Candidate]) -> Vec<bool> {
    let name = |candidate: &Candidate<'_>| {
        if candidate.label.is_empty() { candidate.title } else { candidate.label }.to_lowercase()
    };
    let last_starts: HashMap<_, _> =
        candidates.iter().map(|candidate| (name(candidate), candidate.line.start)).collect();
    let mut listed = Vec::new();
    for run in candidates.chunk_by(|a, b| is_at_most_a_title(&text[a.line.end..b.line.start])) {
        let length = 1 + run[1..].iter().take_while(|later| name(later) != name(&run[0])).count();
        let is_table = run[..length].windows(2).any(|pair| pair[1].rank <= pair[0].rank);
        let comes_again = |candidate: &Candidate| last_starts[&name(candidate)] > candidate.line.start;
        listed.extend(
            run.iter().enumerate().map(|(index, candidate)| is_table && index < length && comes_again(candidate)),
        );
    }
    listed
}

/// Adds the chapter lines and numbered lines of `text` to `layout`.
pub fn add_chapters(text: &str, layout: &mut Layout, control: &Control) -> Result<()> {
    let mut headings = candidates(text, control)?;
    let mut listed = in_contents(text, &headings).into_iter();
    headings.retain(|_| listed.next() == Some(false));
    let mut ranks: Vec<_> =
        headings.iter().filter(|heading| !heading.label.is_empty()).map(|heading| heading.rank).collect();
    ranks.sort_unstable();
    ranks.dedup();
    let level_of = |heading: &Candidate| {
        1 + if heading.label.is_empty() { 0 } else { ranks.partition_point(|&known| known < heading.rank) }
    };
    let chapters = headings.iter().filter(|_| !ranks.is_empty());
    let mut all: Vec<_> = chapters.map(|heading| (level_of(heading), heading.title, heading.line.clone())).collect();
    let numbered = numbered::find(text, control)?;
    // In `4.6`, the 4 is a chapter's number, unless the text has a line for it.
    let outermost = numbered.iter().map(|heading| heading.number.len()).min().unwrap_or(1);
    let levels_above = if outermost > 1 { ranks.partition_point(|&rank| rank <= Rank::Chapter) } else { 0 };
    all.extend(
        numbered
            .into_iter()
            .map(|heading| (levels_above + 1 + heading.number.len() - outermost, heading.title, heading.line)),
    );
    all.sort_by_key(|(.., line)| line.start);
    all.into_iter().try_for_each(|(level, title, line)| {
        layout.add_heading(u8::try_from(level).unwrap_or(u8::MAX), Title::Source(range_of(text, title)), line)
    })
}
