//! The synchronous exports behind the library's text functions.

use napi::bindgen_prelude::{Uint32Array, Uint32ArraySlice};
use napi::{Env, JsString};
use napi_derive::napi;

use super::error::export;
use super::records::{Records, narrow};
use super::text::Text;
use super::{CounterArgument, counter_of};
use crate::count::{CalibratedEstimate, ClassicEstimate, Estimate, utf16_units};
use crate::markdown::{Section, Structure, Trail, headings, section_of, sections};
use crate::split::{Sizes, split, tail_start};
use crate::{Control, Counter, Error, Result};

/// `None` when the numbers went into the scratch array.
type Numbers = Option<Uint32Array>;

#[inline]
fn estimate<E: Estimate>(env: &Env, text: JsString) -> napi::Result<u32> {
    export(env, || {
        let mut estimate = E::default();
        Text::new(text)?.blocks(|units| estimate.add(units))?;
        Ok(narrow(estimate.tokens()))
    })
}

/// Runs `write` on the UTF-8 of `text` and returns what it recorded.
fn recorded(
    env: &Env,
    mut scratch: Uint32ArraySlice,
    text: JsString,
    write: impl FnOnce(&str, &mut Records) -> Result<()>,
) -> napi::Result<Numbers> {
    export(env, || {
        Text::new(text)?.with_utf8(|source| {
            let mut records = Records::new(source);
            write(source, &mut records)?;
            // SAFETY: the array is private to `native/records.js`, and no JavaScript runs while it is borrowed.
            Ok(records.finish(unsafe { scratch.as_mut() }))
        })
    })
}

fn record_section(records: &mut Records, source: &str, section: &Section, counter: &Counter) -> Result<()> {
    records.section(section, counter.count(&source[section.bytes.clone()], Control::unwatched())?);
    Ok(())
}

#[napi]
fn count_classic(env: &Env, text: JsString) -> napi::Result<u32> {
    estimate::<ClassicEstimate>(env, text)
}

#[napi]
fn count_calibrated(env: &Env, text: JsString) -> napi::Result<u32> {
    estimate::<CalibratedEstimate>(env, text)
}

#[napi]
fn count_exact(env: &Env, text: JsString, counter: CounterArgument) -> napi::Result<u32> {
    export(env, || Text::new(text)?.with_utf8(|text| counter_of(counter).count(text, Control::unwatched()).map(narrow)))
}

/// Gives the UTF-16 offset of the tail. Only as much of the text's end is converted as it takes to find it.
#[napi]
fn tail_offset(env: &Env, text: JsString, tokens: u32, counter: CounterArgument) -> napi::Result<u32> {
    export(env, || {
        let (text, tokens, counter) = (Text::new(text)?, tokens as usize, counter_of(counter));
        let mut window_units = 5 * tokens + 128;
        loop {
            let offset_units = text.length_units.saturating_sub(window_units);
            let found = text.with_utf8_from(offset_units, |window| {
                Ok(tail_start(window, offset_units == 0, tokens, &counter)?
                    .map(|start| utf16_units(&window.as_bytes()[..start])))
            })?;
            match found {
                Some(start_units) => return Ok(narrow(offset_units + start_units)),
                None => window_units *= 3,
            }
        }
    })
}

/// Records the titles, then each chunk's stretch and the indices of the titles above it.
#[napi]
fn split_by_budget(
    env: &Env,
    scratch: Uint32ArraySlice,
    text: JsString,
    budget: u32,
    overlap: u32,
    markdown: bool,
    counter: CounterArgument,
) -> napi::Result<Numbers> {
    recorded(env, scratch, text, |source, records| {
        let control = Control::unwatched();
        let structure = if markdown { Structure::parse(source, control)? } else { Structure::default() };
        let sizes = Sizes { budget: budget.max(1) as usize, overlap: overlap as usize };
        let chunks = split(source, 0..source.len(), &structure, sizes, &counter_of(counter), control)?;
        records.number(structure.headings.len());
        for heading in &structure.headings {
            records.title(Some(heading));
        }
        let mut trail = Trail::new(&structure.headings);
        records.number(chunks.len());
        for chunk in &chunks {
            records.stretch(&chunk.bytes, chunk.tokens);
            let path = trail.at(source, &chunk.bytes);
            records.number(path.len());
            for &index in path {
                records.number(index);
            }
        }
        Ok(())
    })
}

/// Records each heading's level, title and line.
#[napi]
fn parse_headings(env: &Env, scratch: Uint32ArraySlice, markdown: JsString) -> napi::Result<Numbers> {
    recorded(env, scratch, markdown, |source, records| {
        let headings = headings(source, Control::unwatched())?;
        records.number(headings.len());
        for heading in &headings {
            records.number(heading.level.into());
            records.title(Some(heading));
            records.number(heading.line);
        }
        Ok(())
    })
}

/// Records the section of a heading, which must really be in the document.
#[napi]
fn extract_section(
    env: &Env,
    scratch: Uint32ArraySlice,
    markdown: JsString,
    line: u32,
    level: u32,
    title: JsString,
    counter: CounterArgument,
) -> napi::Result<Numbers> {
    let title = export(env, || Text::new(title)?.to_utf8())?;
    recorded(env, scratch, markdown, |source, records| {
        let headings = headings(source, Control::unwatched())?;
        let index = headings.iter().position(|heading| {
            heading.line == line as usize && u32::from(heading.level) == level && heading.title(source) == title
        });
        let index = index.ok_or(Error::Argument { argument: "headings" })?;
        record_section(records, source, &section_of(source, &headings, index), &counter_of(counter))
    })
}

/// Records every section.
#[napi]
fn split_by_headings(
    env: &Env,
    scratch: Uint32ArraySlice,
    markdown: JsString,
    level: u8,
    counter: CounterArgument,
) -> napi::Result<Numbers> {
    recorded(env, scratch, markdown, |source, records| {
        let (headings, counter) = (headings(source, Control::unwatched())?, counter_of(counter));
        let sections = sections(source, &headings, level);
        records.number(sections.len());
        sections.iter().try_for_each(|section| record_section(records, source, section, &counter))
    })
}

/// The cells that `text` takes in a terminal.
#[napi(catch_unwind)]
fn terminal_width(text: String) -> u32 {
    narrow(unicode_width::UnicodeWidthStr::width(text.as_str()))
}

/// The instruction set that the kernels run on.
#[napi(catch_unwind)]
fn simd_level() -> String {
    crate::count::level_name()
}
