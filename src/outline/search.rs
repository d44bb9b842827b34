//! Finds headings by title.

use super::title::{fold, rendered, with_digits};
use crate::format::{Heading, Layout, MAX_TITLE_BYTES};
use crate::{Control, Result};

/// What may stand between the parts of a path, in the order in which they are tried.
const PATH_SEPARATORS: [&str; 6] = [" > ", ">", "›", "::", ".", "#"];

/// How well a title matches, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    AsWritten,
    /// But for case, width, quotes and markup.
    AsRead,
    /// One whole part of it is wanted: the last of `Queue.push`, or either of `Chapter 2: Tides`.
    OnePart,
    /// It holds what is wanted.
    Substring,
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
        readings.extend(readings.last().and_then(|reading| with_digits(reading)));
        readings.dedup();
        Self { written, readings, is_shortened: whole.len() < unmarked.len() }
    }

    fn closeness(&self, title: &str) -> Option<Closeness> {
        if title == self.written {
            return Some(Closeness::AsWritten);
        }
        let (folded, visible) = (fold(title), rendered(title).map(|visible| fold(&visible)));
        let seen = [with_digits(visible.as_ref().unwrap_or(&folded)), Some(folded), visible];
        let any = |test: &dyn Fn(&str, &str) -> bool| {
            seen.iter().flatten().any(|title| self.readings.iter().any(|wanted| test(title, wanted)))
        };
        if any(&|title, wanted| title == wanted || (self.is_shortened && title.starts_with(wanted))) {
            return Some(Closeness::AsRead);
        }
        let is_part = |title: &str, wanted: &str| {
            let is_side = |(label, rest): (&str, &str)| label == wanted || rest.trim_start() == wanted;
            title.contains(wanted)
                && (qualified_parts(title).next() == Some(wanted) || title.split_once(':').is_some_and(is_side))
        };
        if any(&is_part) {
            return Some(Closeness::OnePart);
        }
        any(&|title, wanted| title.contains(wanted)).then_some(Closeness::Substring)
    }
}

/// The parts of a name such as `Queue.prototype.push` or `tide::Table`, from the last. A title with spaces has none.
fn qualified_parts(title: &str) -> impl Iterator<Item = &str> {
    let name = if title.contains(' ') { "" } else { title };
    name.rsplit(['.', ':']).filter(|part| !part.is_empty())
}

/// A heading that is found. The best is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Found {
    own: Closeness,
    /// That of the worst of the other parts of the path.
    above: Closeness,
    /// Of two headings that a path fits, the one with fewer headings above it is meant.
    depth: usize,
    index: usize,
}

/// The headings that match the last of `parts`, and lie under headings that match the others, in order. The first parts
/// of a qualified name count as headings above it.
fn by_path(text: &str, layout: &Layout, parts: &[&str], control: &Control) -> Result<Vec<Found>> {
    let parts: Vec<_> = parts.iter().rev().map(|part| Wanted::new(part)).collect();
    let mut matches = Vec::new();
    for (index, heading) in layout.headings.iter().enumerate() {
        control.check()?;
        let title = heading.title(text);
        let Some(own) = parts[0].closeness(&title) else { continue };
        let titles_above = layout.ancestry(heading.parent).map(|index| layout.headings[index].title(text));
        let mut above = qualified_parts(&title).skip(1).map(Into::into).chain(titles_above);
        let worst_above = parts[1..].iter().try_fold(Closeness::AsWritten, |worst, part| {
            Some(worst.max(above.find_map(|title| part.closeness(&title))?))
        });
        let depth = if parts.len() > 1 { layout.ancestry(heading.parent).count() } else { 0 };
        matches.extend(worst_above.map(|above| Found { own, above, depth, index }));
    }
    matches.sort_unstable();
    Ok(matches)
}

/// The headings whose title is printed right under them as `wanted`, or after `wanted`. That is how a PDF has a section
/// whose bookmark lacks its number.
fn by_printed_title(text: &str, layout: &Layout, wanted: &str) -> Vec<usize> {
    let wanted = fold(wanted);
    let is_printed_so = |heading: &Heading| {
        let line = text[heading.section.clone()].lines().nth(2).unwrap_or_default();
        let label = line.strip_suffix(&*heading.title(text)).filter(|label| label.ends_with(' '));
        label.is_some_and(|label| fold(label) == wanted || fold(line) == wanted)
    };
    (0..layout.headings.len()).filter(|&index| is_printed_so(&layout.headings[index])).collect()
}

/// The indices of the headings that `wanted` names, best first. It is a title, or a path such as `Parent > Child` or
/// `Class.method`; failing those, a title's printed number, or part of a title.
pub fn search(text: &str, layout: &Layout, wanted: &str, control: &Control) -> Result<Vec<usize>> {
    let wanted = &wanted[..wanted.floor_char_boundary(4 * MAX_TITLE_BYTES)];
    let paths = PATH_SEPARATORS.iter().map(|separator| wanted.split(separator).collect::<Vec<_>>());
    let is_path = |parts: &Vec<&str>| parts.len() > 1 && parts.iter().all(|part| !part.trim().is_empty());
    let mut best = Vec::new();
    for parts in [vec![&wanted[..wanted.floor_char_boundary(MAX_TITLE_BYTES)]]].into_iter().chain(paths.filter(is_path))
    {
        let matches = by_path(text, layout, &parts, control)?;
        let is_whole = matches.first().is_some_and(|first| first.own.max(first.above) < Closeness::Substring);
        if is_whole || best.is_empty() {
            best = matches.into_iter().map(|found| found.index).collect();
        }
        if is_whole {
            return Ok(best);
        }
    }
    let printed = by_printed_title(text, layout, wanted);
    Ok(if printed.is_empty() { best } else { printed })
}
