//! Removes running headers and footers.
//!
//! A row of text is one if it stands apart in a page's margin, in type no larger than the body's, and nearby pages have
//! a row at the same height that says the same, but for the page's number. That is one which goes up by one with each
//! page. Where it stands far from the rest of the row, the rest may differ, as it does from one chapter to the next.
//! So a title that goes on over several slides stays, and so do footnotes, and a total at the foot of each page.

use super::lines::{Kind, Line};
use super::page::Page;

/// The share of a page's height, at its top and at its bottom, that may be margin.
const MARGIN_SHARE: f32 = 0.18;
/// The most rows in one header or footer.
const MAX_ROWS: usize = 3;
/// How many pages before and after are compared. Left and right pages often differ.
const NEARBY_PAGES: usize = 4;
/// Baselines that differ by less than this many points are the same.
const SAME_HEIGHT: f32 = 2.0;

struct Row {
    y: f32,
    size: f32,
    text: String,
    is_in_table: bool,
    is_spread: bool,
    /// Those that may be its page's.
    numbers: Vec<i64>,
}

struct Margins {
    rows: Vec<Row>,
    /// Whether the page has enough other text for these rows not to be all that it says.
    has_body: bool,
}

/// A page's rows, from the top. The parts of a header are often drawn as separate lines.
fn rows_of(page: &Page) -> Vec<Row> {
    let mut lines: Vec<_> = page.lines.iter().filter(|line| line.is_upright).collect();
    lines.sort_by(|one, other| other.y.total_cmp(&one.y));
    let row_of = |lines: &[&Line]| Row {
        y: lines[0].y,
        size: lines[0].size,
        text: lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" "),
        numbers: Vec::new(),
        is_spread: lines.len() > 1 || lines[0].is_spread,
        is_in_table: matches!(lines[0].kind, Kind::Row { .. }),
    };
    lines.chunk_by(|above, below| above.y - below.y < SAME_HEIGHT).map(row_of).collect()
}

/// How many of `rows`, which start at an edge of the page, stand apart from the rest.
fn count_apart<'a>(rows: impl Iterator<Item = &'a Row>, is_in_margin: impl Fn(&Row) -> bool) -> usize {
    let rows: Vec<_> = rows.take(MAX_ROWS + 1).collect();
    let in_margin = rows.iter().take(MAX_ROWS).take_while(|row| is_in_margin(row)).count();
    let ends_in_gap = |count: &usize| {
        rows.get(*count).is_none_or(|next| (next.y - rows[count - 1].y).abs() > 1.8 * rows[count - 1].size)
    };
    (1..=in_margin).find(ends_in_gap).unwrap_or(0)
}

fn margins_of(page: &Page, body_size: f32) -> Margins {
    let (mut rows, height) = (rows_of(page), page.height);
    let may_run = |row: &Row| row.size <= 1.25 * body_size && !row.is_in_table;
    let top = count_apart(rows.iter(), |row| may_run(row) && row.y > (1.0 - MARGIN_SHARE) * height);
    let bottom = count_apart(rows.iter().rev(), |row| may_run(row) && row.y < MARGIN_SHARE * height);
    let body = top..rows.len() - bottom;
    let has_body = rows.drain(body).count() >= MAX_ROWS;
    Margins { has_body, rows: rows.into_iter().map(|row| Row { numbers: numbers_in(&row.text), ..row }).collect() }
}

/// The value of a word such as `12` or `xiv`.
fn value_of(word: &str) -> Option<i64> {
    let digit =
        |letter| [('i', 1), ('v', 5), ('x', 10), ('l', 50)].iter().find(|digit| digit.0 == letter).map(|digit| digit.1);
    word.parse::<u32>().ok().map(i64::from).or_else(|| {
        let digits: Vec<i64> = word.chars().map(digit).collect::<Option<_>>()?;
        let signed =
            (0..digits.len()).map(|at| if digits.get(at + 1) > Some(&digits[at]) { -digits[at] } else { digits[at] });
        (!digits.is_empty()).then(|| signed.sum())
    })
}

/// The numbers in a row that may be its page's: the first, and the last two, as in `Page 3 of 12`.
fn numbers_in(text: &str) -> Vec<i64> {
    let numbers: Vec<_> =
        text.split(|character: char| !character.is_ascii_alphanumeric()).filter_map(value_of).collect();
    numbers.first().into_iter().chain(numbers.iter().rev().take(2)).copied().collect()
}

fn words_in(row: &Row) -> impl Iterator<Item = &str> {
    row.text
        .split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty() && value_of(word).is_none())
}

/// Whether `other`, which is `pages_later`, is the same header or footer as `row`.
fn runs_on(row: &Row, other: &Row, pages_later: i64) -> bool {
    let are_spread = row.is_spread && other.is_spread;
    let is_counted_on = || row.numbers.iter().any(|number| other.numbers.contains(&(number + pages_later)));
    (row.y - other.y).abs() < SAME_HEIGHT
        && (row.text == other.text || (is_counted_on() && (are_spread || words_in(row).eq(words_in(other)))))
}

pub fn remove(pages: &mut [Page], body_size: f32) {
    let margins = pages.iter().map(|page| margins_of(page, body_size));
    let margins: Vec<(i64, _)> = (0..).zip(margins).collect();
    let witnesses_needed = if pages.len() <= NEARBY_PAGES { 1 } else { 2 };
    for (index, (page, (number, own))) in pages.iter_mut().zip(&margins).enumerate() {
        let nearby = &margins[index.saturating_sub(NEARBY_PAGES)..margins.len().min(index + NEARBY_PAGES + 1)];
        for row in &own.rows {
            let witnesses = nearby.iter().filter(|(other_number, other)| {
                let pages_later = other_number - number;
                pages_later != 0 && other.has_body && other.rows.iter().any(|other| runs_on(row, other, pages_later))
            });
            if witnesses.count() >= witnesses_needed {
                page.lines.retain(|line| !line.is_upright || (line.y - row.y).abs() >= SAME_HEIGHT);
            }
        }
    }
}
