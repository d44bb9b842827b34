//! Gives a PDF's pages their headings: its bookmarks; with none, its lines in large type; else the pages themselves.
//!
//! A bookmark points to a spot near its title, or only to the page. So its heading goes before the lines on that page
//! that print the title, the nearest to the spot if there are several, and otherwise before the first line below it.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::bookmarks::{Bookmark, Place};
use super::lines::{Kind, Line};
use super::page::{Heading, Page};
use crate::Reason;
use crate::convert::limits::{Allowance, TITLE_COMPARISON_COST};

/// The most lines over which one title is printed.
const MAX_TITLE_LINES: usize = 4;
/// The most bytes of a label, such as `Appendix B` or `4.2.1`, that is printed before a title and not in its bookmark.
const MAX_LABEL_BYTES: usize = 16;
/// A title is printed within this many points of the spot. A chapter's may stand well down its page.
const MAX_DISTANCE: f32 = 250.0;
/// Type that is this many times the body's size is a heading's.
const LARGE_TYPE: f32 = 1.15;
/// Large type that goes on for more bytes than this is no title.
const MAX_GUESSED_BYTES: usize = 160;

/// The letters and digits of a text, by which titles are compared.
fn letters(text: &str) -> String {
    let keep = |character: &char| character.is_alphanumeric();
    if text.is_ascii() {
        return text.chars().filter(keep).map(|letter| letter.to_ascii_lowercase()).collect();
    }
    text.nfkc().filter(keep).flat_map(char::to_lowercase).collect()
}

/// The lines from `start` that print `title`, perhaps after a label, and whether they say nothing more.
fn printed_from(lines: &[String], start: usize, title: &str) -> Option<(Range<usize>, bool)> {
    let mut printed = String::new();
    for (end, line) in (start + 1..).zip(&lines[start..]).take(MAX_TITLE_LINES) {
        if line.is_empty() || printed.len() + line.len() > title.len() + MAX_LABEL_BYTES {
            return None;
        }
        printed.push_str(line);
        if printed.ends_with(title) {
            // A label on a line of its own is more likely the end of the paragraph before.
            return (printed.len() - title.len() < lines[start].len()).then_some((start..end, printed == title));
        }
    }
    None
}

/// How badly a line fits a place. A spot is above its title, so a line above the spot counts for more.
fn distance(line: &Line, place: Place) -> f32 {
    let below = place.top.map_or(0.0, |top| top - line.y);
    let is_in_column_before = place.left.is_some_and(|left| line.right < left);
    (if below < -line.size { MAX_DISTANCE / 2.0 - below } else { below.abs() })
        + if is_in_column_before { MAX_DISTANCE } else { 0.0 }
}

/// The line before which a bookmark's heading goes. `earliest` is that of the one before it on the page.
fn place_bookmark(lines: &mut [Line], line_letters: &[String], bookmark: &Bookmark, earliest: usize) -> usize {
    let (title, place) = (letters(&bookmark.title), bookmark.place);
    let misfit = |index: usize| distance(&lines[index], place) - lines[index].size;
    let printings = (0..lines.len()).filter_map(|start| printed_from(line_letters, start, &title));
    let printings =
        printings.filter(|(found, _)| !lines[found.start].is_replaced && misfit(found.start) < MAX_DISTANCE);
    let best = printings.min_by(|one, other| misfit(one.0.start).total_cmp(&misfit(other.0.start)));
    if let Some((found, is_all_they_say)) = best.filter(|_| !title.is_empty()) {
        let marks =
            |text: &str| text.chars().filter(|mark| mark.is_ascii_punctuation() && !"'\"`-".contains(*mark)).count();
        // A bookmark may have lost the marks of a title such as `<not_eq>`.
        let has_all_marks =
            lines[found.clone()].iter().map(|line| marks(&line.text)).sum::<usize>() <= marks(&bookmark.title);
        lines[found.clone()].iter_mut().for_each(|line| line.is_replaced = is_all_they_say && has_all_marks);
        return found.start;
    }
    let Some(top) = place.top else { return earliest };
    let is_below = |line: &Line| line.y <= top + 1.0 && place.left.is_none_or(|left| line.right >= left);
    lines.iter().position(is_below).unwrap_or(lines.len())
}

fn place_bookmarks(pages: &mut [Page], mut bookmarks: Vec<Bookmark>, comparisons: &Allowance) -> Result<(), Reason> {
    bookmarks.sort_by_key(|bookmark| bookmark.place.page_index);
    for on_page in bookmarks.chunk_by(|one, next| one.place.page_index == next.place.page_index) {
        let Page { lines, headings, .. } = &mut pages[on_page[0].place.page_index];
        comparisons.spend(lines.len() * on_page.len() * TITLE_COMPARISON_COST)?;
        let line_letters: Vec<_> = lines.iter().map(|line| letters(&line.text)).collect();
        for bookmark in on_page {
            let line = place_bookmark(lines, &line_letters, bookmark, headings.last().map_or(0, |last| last.line));
            headings.push(Heading { line, level: bookmark.level, title: bookmark.title.clone() });
        }
        headings.sort_by_key(|heading| heading.line);
    }
    Ok(())
}

/// The runs of lines on a page that look like titles.
fn large_runs(lines: &[Line], body_size: f32) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in lines.chunk_by(|above, line| {
        (above.size - line.size).abs() < 0.1
            && above.is_bold == line.is_bold
            && (0.0..2.0 * line.size).contains(&(above.y - line.y))
    }) {
        let is_short = run.iter().map(|line| line.text.len()).sum::<usize>() <= MAX_GUESSED_BYTES;
        let has_words =
            run.iter().flat_map(|line| line.text.chars()).filter(|letter| letter.is_alphabetic()).count() > 1;
        let is_numbered = run[0]
            .text
            .split_once(' ')
            .is_some_and(|(label, _)| label.chars().all(|mark| mark.is_ascii_digit() || mark == '.'));
        let stands_out =
            run[0].size >= LARGE_TYPE * body_size || (run[0].is_bold && is_numbered && run[0].size > body_size - 0.5);
        let is_prose = run
            .iter()
            .all(|line| line.is_upright && !matches!(line.kind, Kind::Row { .. }) && !line.text.contains(". . ."));
        let is_sentence = run[run.len() - 1].text.ends_with(['.', ',', '。']);
        if stands_out && is_prose && is_short && has_words && !is_sentence {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

/// Makes headings of the lines in large type. The larger the type, the higher the level.
fn place_guesses(pages: &mut [Page], body_size: f32) {
    let runs: Vec<_> = pages.iter().map(|page| large_runs(&page.lines, body_size)).collect();
    let sizes =
        pages.iter().zip(&runs).flat_map(|(page, runs)| runs.iter().map(|run| page.lines[run.start].size.round()));
    let mut sizes: Vec<_> = sizes.collect();
    sizes.sort_by(|one, other| other.total_cmp(one));
    sizes.dedup();
    for (page, runs) in pages.iter_mut().zip(runs) {
        for run in runs {
            let (line, lines) = (run.start, &mut page.lines[run]);
            let title = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
            let level = 1 + sizes.partition_point(|&size| size > lines[0].size.round());
            for line in lines {
                line.is_replaced = true;
            }
            page.headings.push(Heading { line, level, title });
        }
    }
}

pub fn place(
    pages: &mut [Page],
    bookmarks: Vec<Bookmark>,
    body_size: f32,
    comparisons: &Allowance,
) -> Result<(), Reason> {
    if !bookmarks.is_empty() {
        return place_bookmarks(pages, bookmarks, comparisons);
    }
    place_guesses(pages, body_size);
    if pages.iter().all(|page| page.headings.is_empty()) {
        for (number, page) in (1..).zip(pages).filter(|(_, page)| !page.lines.is_empty()) {
            page.headings.push(Heading { line: 0, level: 1, title: format!("Page {number}") });
        }
    }
    Ok(())
}
