//! The components of Vue and Svelte, whose definitions are those of their `<script>` elements.

use std::borrow::Cow;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::blanking::blank;
use super::javascript::{TSX, TYPESCRIPT};
use super::{Format, Source};
use crate::format::Layout;
use crate::{Control, Result};

pub static VUE: Format = Format::new(Source, "vue", &[".vue"], parse);
pub static SVELTE: Format = Format::new(Source, "svelte", &[".svelte"], parse);

/// Reads the file as TypeScript, with all but its scripts blanked.
fn parse(text: &str, control: &Control) -> Result<Layout> {
    let (mut is_in_script, mut is_in_lang, mut is_typescript, mut start) = (false, false, false, 0);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match event {
            CallbackEvent::OpenStartTag { name } => is_in_script = name == b"script",
            CallbackEvent::AttributeName { name } => is_in_lang = is_in_script && name == b"lang",
            CallbackEvent::AttributeValue { value } => is_typescript |= is_in_lang && value == b"ts",
            CallbackEvent::CloseStartTag { .. } => start = span.end,
            CallbackEvent::EndTag { .. } if std::mem::take(&mut is_in_script) => return Some(start..span.start),
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    let (mut code, mut end) = (Cow::from(text), 0);
    for script in Tokenizer::new_with_emitter(text, emitter).flatten() {
        control.check()?;
        blank(&mut code, end..text.ceil_char_boundary(script.start).max(end));
        end = text.ceil_char_boundary(script.end).max(end);
    }
    blank(&mut code, end..text.len());
    // Only plain TypeScript has casts such as `<T>x`, and all the others may have JSX.
    let mut layout = (if is_typescript { &TYPESCRIPT } else { &TSX }.parse)(&code, control)?;
    layout.move_offsets(|at| text.floor_char_boundary(at));
    Ok(layout)
}
