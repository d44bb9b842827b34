//! The synchronous exports behind the library's text functions.

use std::cell::RefCell;

use napi::bindgen_prelude::{Uint32Array, Uint32ArraySlice};
use napi::{Env, JsString};
use napi_derive::napi;

use super::error::export;
use super::records::{Records, narrow};
use super::text::Text;
use super::{CounterArgument, counter_of};
use crate::count::{CalibratedEstimate, ClassicEstimate, Estimate, UnitPrices, utf16_units};
use crate::format::{Format, Layout, PLAIN};
use crate::load::{Document, ReadAs};
use crate::outline::{Section, sections};
use crate::split::{End, Located, Options, Splitter, longest_end};
use crate::{Control, Counter, Error, Limit, Result};

/// A first window of this many units for each token, and this many more, nearly always holds a head or a tail.
const WINDOW_UNITS: (usize, usize) = (5, 128);
/// If it does not, it is made this many times as large.
const WINDOW_GROWTH: usize = 3;

/// A shorter text gains nothing from being priced as it comes in.
const PRICED_ON_ARRIVAL_UNITS: usize = 16 << 10;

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

/// Runs `write` on the UTF-8 of `text` and its layout, and returns what it recorded. Source that could not be parsed is
/// refused, since it would seem to have no headings.
fn recorded(
    env: &Env,
    scratch: Uint32ArraySlice,
    text: JsString,
    read_as: ReadAs,
    write: impl FnOnce(&str, &Layout, &mut Records) -> Result<()>,
) -> napi::Result<Numbers> {
    let write_if_parsed = |text: &str, layout: &Layout, records: &mut Records| {
        if layout.is_unparsed { Err(Limit::SourceBytes.exceeded()) } else { write(text, layout, records) }
    };
    recorded_with(env, scratch, text, read_as, Format::outline, |_| {}, write_if_parsed)
}

/// [`recorded`] for any layout, giving `watch` each block of the text as it is converted.
fn recorded_with(
    env: &Env,
    mut scratch: Uint32ArraySlice,
    text: JsString,
    read_as: ReadAs,
    parse: fn(&Format, &str, &Control) -> Result<Layout>,
    watch: impl FnMut(&[u16]),
    write: impl FnOnce(&str, &Layout, &mut Records) -> Result<()>,
) -> napi::Result<Numbers> {
    export(env, || {
        let text = Text::new(text)?;
        text.convert(0..text.length_units, watch, |source| {
            let mut records = Records::new(source);
            write(
                source,
                &parse(Document::of_text(source, read_as).format, source, Control::unwatched())?,
                &mut records,
            )?;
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

/// The UTF-16 offset at which to cut for a head or a tail. Only as much of the text is converted as it takes to find it.
fn cut_for(env: &Env, text: JsString, end: End, tokens: u32, counter: CounterArgument) -> napi::Result<u32> {
    export(env, || {
        let (text, tokens, counter) = (Text::new(text)?, tokens as usize, counter_of(counter));
        let mut window_units = WINDOW_UNITS.0 * tokens + WINDOW_UNITS.1;
        loop {
            let length_units = window_units.min(text.length_units);
            let start_units = if end == End::Head { 0 } else { text.length_units - length_units };
            let found = text.with_utf8_of(start_units..start_units + length_units, |window| {
                let cut = longest_end(window, length_units == text.length_units, end, tokens, &counter)?;
                Ok(cut.map(|cut| utf16_units(&window.as_bytes()[..cut])))
            })?;
            match found {
                Some(cut_units) => return Ok(narrow(start_units + cut_units)),
                None => window_units *= WINDOW_GROWTH,
            }
        }
    })
}

#[napi]
fn head_length(env: &Env, text: JsString, tokens: u32, counter: CounterArgument) -> napi::Result<u32> {
    cut_for(env, text, End::Head, tokens, counter)
}

#[napi]
fn tail_offset(env: &Env, text: JsString, tokens: u32, counter: CounterArgument) -> napi::Result<u32> {
    cut_for(env, text, End::Tail, tokens, counter)
}

/// Records each chunk's stretch, the indices of the headings above it, each with its title if that is new, and with `context` its prefix.
#[napi]
#[allow(clippy::too_many_arguments, reason = "an object would take longer to read than a small split takes")]
fn split_by_budget(
    env: &Env,
    scratch: Uint32ArraySlice,
    text: JsString,
    filename: Option<String>,
    is_plain: bool,
    budget: u32,
    overlap: u32,
    break_at: u8,
    context: bool,
    counter: CounterArgument,
) -> napi::Result<Numbers> {
    let (counter, control) = (&counter_of(counter), Control::unwatched());
    // The calibrated counter prices UTF-16, so a long text is priced as it comes in, rather than converted back.
    let is_long = text.utf16_len().is_ok_and(|units| units > PRICED_ON_ARRIVAL_UNITS.max(budget as usize));
    let prices =
        RefCell::new((is_long && break_at == 0 && matches!(counter, Counter::Calibrated)).then(UnitPrices::default));
    let price = |units: &[u16]| prices.borrow_mut().iter_mut().for_each(|prices| prices.add(units));
    let read_as = if is_plain { ReadAs::Format(&PLAIN) } else { ReadAs::Named(filename.as_deref()) };
    recorded_with(env, scratch, text, read_as, Format::parse, price, |text, layout, records| {
        let options = Options { budget: budget.max(1) as usize, overlap: overlap as usize, break_at, context };
        let chunks = Splitter { text, layout, options, counter, control }.split_priced(0..text.len(), prices.take())?;
        let (mut located, mut is_recorded) = (Located::new(text, layout), vec![false; layout.headings.len()]);
        records.number(chunks.len());
        for chunk in &chunks {
            let (place, path) = located.place(chunk);
            records.stretch(&place, chunk.tokens);
            records.number(path.len());
            for &index in path {
                records.number(index);
                if !std::mem::replace(&mut is_recorded[index], true) {
                    records.title(Some(&layout.headings[index]));
                }
            }
            if context {
                records.string(&chunk.prefix);
            }
        }
        Ok(())
    })
}

/// Records each heading's level, title, line and signature.
#[napi]
fn parse_headings(
    env: &Env,
    scratch: Uint32ArraySlice,
    text: JsString,
    filename: Option<String>,
) -> napi::Result<Numbers> {
    recorded(env, scratch, text, ReadAs::Named(filename.as_deref()), |_, layout, records| {
        records.number(layout.headings.len());
        for heading in &layout.headings {
            records.heading(heading);
        }
        Ok(())
    })
}

/// Records the section of a heading, which must really be in the document. `twins_before` others on its line are just like it.
#[napi]
#[allow(clippy::too_many_arguments, reason = "an object would take longer to read than a small job takes")]
fn extract_section(
    env: &Env,
    scratch: Uint32ArraySlice,
    text: JsString,
    filename: Option<String>,
    line: u32,
    level: u8,
    title: JsString,
    twins_before: u32,
    counter: CounterArgument,
) -> napi::Result<Numbers> {
    let title = export(env, || Text::new(title)?.to_utf8())?;
    recorded(env, scratch, text, ReadAs::Named(filename.as_deref()), |text, layout, records| {
        let on_line = layout.headings.iter().filter(|heading| heading.line == line as usize);
        let heading =
            on_line.filter(|heading| heading.level == level && heading.title(text) == title).nth(twins_before as usize);
        let section = Section::from(heading.ok_or(Error::Argument { argument: "headings" })?);
        record_section(records, text, &section, &counter_of(counter))
    })
}

/// Records every section.
#[napi]
fn split_by_headings(
    env: &Env,
    scratch: Uint32ArraySlice,
    text: JsString,
    filename: Option<String>,
    level: u8,
    counter: CounterArgument,
) -> napi::Result<Numbers> {
    recorded(env, scratch, text, ReadAs::Named(filename.as_deref()), |text, layout, records| {
        let (sections, counter) = (sections(text, layout, 0..text.len(), level), counter_of(counter));
        records.number(sections.len());
        sections.iter().try_for_each(|section| record_section(records, text, section, &counter))
    })
}

/// The cells that `text` takes in a terminal.
#[napi(catch_unwind)]
fn terminal_width(text: String) -> u32 {
    narrow(unicode_width::UnicodeWidthStr::width(text.as_str()))
}
