//! Turns the entries of a data file into a layout. An entry is a key with its value, or an item of a list.
//!
//! - A key is a heading. So is an item that has keys, as `[3]`, or as `[3]: build` if one of them names it.
//! - A file may have millions of keys, so the deepest level is dropped whenever there are too many headings. If the first
//!   level alone has too many, each heading stands for a run of entries.
//! - Every entry is kept whole if it fits. Within a line, as in minified JSON, its start is a place to cut.

use std::ops::Range;

use memchr::memchr;

use crate::format::layout::MAX_SYNTAX_ERRORS;
use crate::format::lines::{indentation, indented_start, line_end, line_start};
use crate::format::{Layout, Title};
use crate::{Control, Result};

/// Enough for a property of a schema in an `OpenAPI` file, and for a field of a container in a Kubernetes list.
const MAX_LEVEL: u8 = 8;
const MAX_HEADINGS: usize = 100_000;
/// Nothing is recorded of the inside of an entry that is this short,
const SMALL_BYTES: usize = 48;
/// and the cuts before such entries are this far apart. Both keep the layout smaller than the file.
const MIN_CUT_DISTANCE_BYTES: usize = 16;
/// The first line of an entry this long stays with the next.
const INTRODUCED_BYTES: usize = 200;
/// The keys whose values name an item. The first two that it has are used, as in `Deployment web`.
const NAMING_KEYS: [&str; 4] = ["kind", "name", "id", "title"];
/// They may also be under this key.
const NAMING_PARENT: &str = "metadata";
const MAX_NAMES: u8 = 2;
const MAX_NAME_BYTES: usize = 60;

/// An entry whose end is not yet known.
#[derive(Default)]
struct Open {
    start: usize,
    /// None for an item.
    key: Option<Range<usize>>,
    /// That of its heading, or else that of the one above it.
    level: u8,
    /// The index of its heading.
    heading: Option<usize>,
    /// How many entries it holds so far.
    count: usize,
    /// How many names its title has been given.
    names: u8,
    /// How many stretches and cuts the layout had before it.
    kept_whole: usize,
    cuts: usize,
}

pub struct Entries<'a> {
    text: &'a str,
    /// What starts a comment.
    comment: &'static str,
    control: &'a Control,
    layout: Layout,
    /// The whole file, and then the open entries.
    open: Vec<Open>,
    last_end: usize,
    max_level: u8,
    /// How many entries of the first level share a heading, and how many of them there have been.
    run_length: usize,
    outer_count: usize,
}

impl<'a> Entries<'a> {
    pub fn new(text: &'a str, comment: &'static str, control: &'a Control) -> Self {
        let (layout, open) = (Layout::default(), vec![Open::default()]);
        Self { text, comment, control, layout, open, last_end: 0, max_level: MAX_LEVEL, run_length: 1, outer_count: 0 }
    }

    /// How many entries are open.
    pub fn depth(&self) -> usize {
        self.open.len() - 1
    }

    /// Where the open entries start, from the outermost.
    pub fn starts(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.open[1..].iter().map(|open| open.start)
    }

    /// Whether anything in the value of the innermost entry can be a heading, or name one.
    pub fn may_gain_titles(&self) -> bool {
        let innermost = &self.open[self.depth()];
        let may_hold_name =
            innermost.key.clone().map_or(innermost.heading.is_some(), |key| &self.text[key] == NAMING_PARENT);
        innermost.level < self.max_level || may_hold_name
    }

    pub fn note_error(&mut self, at: usize) {
        if self.layout.syntax_errors.len() < MAX_SYNTAX_ERRORS {
            self.layout.syntax_errors.push(self.text.floor_char_boundary(at));
        }
    }

    /// Opens the entry of a `key`, which is without its quotes.
    pub fn open_key(&mut self, start: usize, key: Range<usize>) -> Result<()> {
        let has_heading = !key.is_empty();
        self.open(start, Some(key), has_heading)
    }

    pub fn open_item(&mut self, start: usize, has_keys: bool) -> Result<()> {
        self.open(start, None, has_keys)
    }

    fn open(&mut self, start: usize, key: Option<Range<usize>>, has_heading: bool) -> Result<()> {
        self.control.check()?;
        let depth = self.depth();
        let (index, level) = (self.open[depth].count, self.open[depth].level.saturating_add(has_heading.into()));
        self.open[depth].count += 1;
        let mut heading = None;
        if has_heading && level <= self.max_level {
            let title = key.clone().map_or_else(|| Title::Made(format!("[{index}]")), Title::Source);
            heading = self.add_heading(level, title, start)?;
        }
        let Layout { kept_whole, cuts, .. } = &mut self.layout;
        self.open.push(Open {
            start,
            key,
            level,
            heading,
            kept_whole: kept_whole.len(),
            cuts: cuts.len(),
            ..Open::default()
        });
        let line_start = indented_start(self.text, start);
        kept_whole.push(line_start.unwrap_or(start)..start);
        cuts.extend((line_start.is_none() && index > 0).then_some(start));
        Ok(())
    }

    /// Where an entry starts with its indentation and the comments right above it.
    fn section_start(&self, start: usize) -> usize {
        let Some(mut first) = indented_start(self.text, start) else { return start };
        let indent = start - first;
        while first > self.last_end {
            let above = line_start(self.text, first - 1);
            let line = &self.text[above..first];
            if above < self.last_end || indentation(line) != indent || !line[indent..].starts_with(self.comment) {
                break;
            }
            first = above;
        }
        first
    }

    /// Gives the index of the entry's heading, if there is room for it.
    fn add_heading(&mut self, level: u8, title: Title, start: usize) -> Result<Option<usize>> {
        while self.layout.headings.len() == MAX_HEADINGS && self.max_level > 1 {
            self.drop_deepest_level();
        }
        if level > self.max_level {
            return Ok(None);
        }
        let joins_run = level == 1 && !self.outer_count.is_multiple_of(self.run_length);
        self.outer_count += usize::from(level == 1);
        if !joins_run {
            if self.layout.headings.len() == MAX_HEADINGS {
                self.join_pairs();
            }
            let start = self.section_start(start).max(self.layout.headings.last().map_or(0, |last| last.section.start));
            self.layout.add_section(level, title, start..start)?;
        }
        Ok(Some(self.layout.headings.len() - 1))
    }

    fn drop_deepest_level(&mut self) {
        self.max_level -= 1;
        let headings = &mut self.layout.headings;
        headings.retain(|heading| heading.level <= self.max_level);
        for open in &mut self.open {
            open.heading = open.heading.and_then(|_| headings.iter().rposition(|heading| heading.level == open.level));
        }
    }

    fn join_pairs(&mut self) {
        self.run_length *= 2;
        let mut is_second = false;
        self.layout.headings.dedup_by(|later, first| {
            is_second = !is_second;
            if is_second {
                first.section.end = later.section.end;
            }
            is_second
        });
    }

    /// Closes entries, which end at `end`, until `depth` are open.
    pub fn close_to(&mut self, depth: usize, end: usize) {
        while self.depth() > depth
            && let Some(entry) = self.open.pop()
        {
            let end = end.max(self.last_end).max(self.text.ceil_char_boundary(entry.start + 1));
            self.last_end = end;
            self.keep_whole(&entry, end);
            if let Some(heading) = entry.heading {
                let rest = self.text[end..].trim_start_matches([' ', '\t', '\r', ',']);
                let ends_line = rest.is_empty() || rest.starts_with('\n') || rest.starts_with(self.comment);
                self.layout.headings[heading].section.end = if ends_line { line_end(self.text, end) } else { end };
            }
            if let Some(key) = entry.key.filter(|_| entry.count == 0) {
                self.name_item(key, end);
            }
        }
    }

    fn keep_whole(&mut self, entry: &Open, end: usize) {
        let (Layout { kept_whole, cuts, introductions, .. }, bytes) = (&mut self.layout, entry.start..end);
        if bytes.len() <= SMALL_BYTES {
            kept_whole.truncate(entry.kept_whole + 1);
            let is_spaced = cuts[..entry.cuts].last().is_none_or(|last| last + MIN_CUT_DISTANCE_BYTES <= entry.start);
            cuts.truncate(entry.cuts + usize::from(is_spaced && cuts.get(entry.cuts) == Some(&entry.start)));
        }
        let has_cuts = cuts.last().is_some_and(|&last| last > entry.start);
        let first_line = if has_cuts { None } else { memchr(b'\n', self.text[bytes.clone()].as_bytes()) };
        if has_cuts || first_line.is_some() {
            kept_whole[entry.kept_whole].end = end;
        } else {
            kept_whole.truncate(entry.kept_whole);
        }
        let opening = first_line.filter(|_| entry.key.is_some() && bytes.len() >= INTRODUCED_BYTES);
        introductions.extend(opening.map(|length| entry.start..entry.start + length));
    }

    /// Adds the value of `key`, which ends at `end`, to the title of the item that it names.
    fn name_item(&mut self, key: Range<usize>, end: usize) {
        let (text, mut above) = (self.text, self.open.iter_mut().rev());
        let item = above.find(|open| open.key.clone().is_none_or(|key| &text[key] != NAMING_PARENT));
        let Some(Open { key: None, heading: Some(heading), names: names @ ..MAX_NAMES, .. }) = item else { return };
        if self.run_length > 1 || !NAMING_KEYS.contains(&&text[key.clone()]) {
            return;
        }
        let name = text.get(key.end..end).unwrap_or_default().trim_matches(['"', '\'', ':', '=', ' ', '\t']);
        if let Title::Made(title) = &mut self.layout.headings[*heading].name
            && (1..=MAX_NAME_BYTES).contains(&name.len())
            && !name.contains(['\n', '\r'])
            && !name.starts_with(['{', '['])
        {
            title.extend([if *names == 0 { ": " } else { " " }, name]);
            *names += 1;
        }
    }

    /// Closes what is open at the end of the file.
    pub fn finish(mut self) -> Layout {
        self.close_to(0, self.text.trim_end().len());
        for heading in self.layout.headings.iter_mut().filter(|_| self.run_length > 1) {
            heading.name = Title::Made(format!("{} …", heading.title(self.text)));
        }
        self.layout
    }
}
