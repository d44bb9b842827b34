//! Finds headings by title.

use super::title::{fold, rendered};
use crate::format::{Heading, Layout, MAX_TITLE_BYTES, Title};
use crate::{Control, Result};

/// What may stand between the parts of a path, in the order in which they are tried.
const PATH_SEPARATORS: [&str; 5] = [" > ", ">", "›", "::", "."];

/// How well a title matches, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    AsWritten,
    /// But for case, width, quotes and markup.
    AsRead,
    /// It holds what is wanted.
    Partly,
}

/// A title that is looked for.
struct Wanted<'a> {
    written: &'a str,
    /// Markup in it may be literal (`__init__`, `Vec<T>`), so it is read both ways.
    readings: Vec<String>,
    /// It ends in the ellipsis with which a listing shortens a title.
    is_shortened: bool,
}

impl<'a> Wanted<'a> {
    fn new(written: &'a str) -> Self {
        let written = written.trim();
        // A model often copies a line of the document or of the outline, markers and all.
        let unlisted = written.trim_start_matches("- ").strip_prefix("[H").and_then(|rest| rest.split_once("] "));
        let unmarked =
            unlisted.map_or(written.trim_start_matches('#').strip_prefix(' ').unwrap_or(written), |parts| parts.1);
        let whole = unmarked.strip_suffix('…').unwrap_or(unmarked);
        let readings = [Some(written.into()), Some(whole.into()), rendered(whole)];
        let readings =
            readings.iter().flatten().map(|reading: &String| fold(reading)).filter(|reading| !reading.is_empty());
        let mut readings: Vec<_> = readings.collect();
        readings.dedup();
        Self { written, readings, is_shortened: whole.len() < unmarked.len() }
    }

    fn closeness(&self, title: &str) -> Option<Closeness> {
        if title == self.written {
            return Some(Closeness::AsWritten);
        }
        let seen = [Some(fold(title)), rendered(title).map(|visible| fold(&visible))];
        let any = |test: &dyn Fn(&str, &str) -> bool| {
            seen.iter().flatten().any(|title| self.readings.iter().any(|wanted| test(title, wanted)))
        };
        if any(&|title, wanted| title == wanted || (self.is_shortened && title.starts_with(wanted))) {
            return Some(Closeness::AsRead);
        }
        any(&|title, wanted| title.contains(wanted)).then_some(Closeness::Partly)
    }
}

/// The last word in the brackets right before a title. A Go method is not inside its type, but names it there.
fn lead_of<'a>(text: &'a str, heading: &Heading) -> &'a str {
    let Title::Source(title) = &heading.name else { return "" };
    let before = text[heading.section.start.min(title.start)..title.start].trim_end().strip_suffix(')');
    before.and_then(|before| before.rsplit(['(', ' ', '*']).next()).unwrap_or_default()
}

/// The headings that match the last of `parts`, and lie under headings that match the others, in order.
fn by_path(
    text: &str,
    layout: &Layout,
    parts: &[&str],
    control: &Control,
) -> Result<Vec<((Closeness, Closeness), usize)>> {
    let parts: Vec<_> = parts.iter().rev().map(|part| Wanted::new(part)).collect();
    let mut matches = Vec::new();
    for index in 0..layout.headings.len() {
        control.check()?;
        let title = |index: usize| layout.headings[index].title(text);
        let Some(own) = parts[0].closeness(&title(index)) else { continue };
        let titles_above = layout.ancestry(Some(index)).skip(1).map(title);
        let mut above = std::iter::once(lead_of(text, &layout.headings[index]).into()).chain(titles_above);
        let worst_above = parts[1..].iter().try_fold(Closeness::AsWritten, |worst, part| {
            Some(worst.max(above.find_map(|title| part.closeness(&title))?))
        });
        matches.extend(worst_above.map(|above| ((own, above), index)));
    }
    matches.sort_unstable();
    Ok(matches)
}

/// The indices of the headings that `wanted` names, best first. It is a title or part of one; failing that, a path
/// such as `Parent > Child` or `Class.method`.
pub fn search(text: &str, layout: &Layout, wanted: &str, control: &Control) -> Result<Vec<usize>> {
    let wanted = &wanted[..wanted.floor_char_boundary(4 * MAX_TITLE_BYTES)];
    let paths = PATH_SEPARATORS.iter().map(|separator| wanted.split(separator).collect::<Vec<_>>());
    let is_path = |parts: &Vec<&str>| parts.len() > 1 && parts.iter().all(|part| !part.trim().is_empty());
    for parts in [vec![&wanted[..wanted.floor_char_boundary(MAX_TITLE_BYTES)]]].into_iter().chain(paths.filter(is_path))
    {
        let matches = by_path(text, layout, &parts, control)?;
        if !matches.is_empty() {
            return Ok(matches.into_iter().map(|(_, index)| index).collect());
        }
    }
    Ok(Vec::new())
}
