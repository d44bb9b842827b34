//! Brings JavaScript strings across.
//!
//! V8's own export to UTF-8 is several times slower than a copy of the UTF-16 followed by a conversion, and
//! napi-rs's UTF-16 type allocates on every call. So strings are copied with the raw call, a block at a time, into a
//! buffer that stays in the cache; a long string needs no more memory than a short one.

use std::cell::Cell;
use std::ops::Range;

use napi::bindgen_prelude::{FnArgs, Function, JsObjectValue};
use napi::{JsString, JsValue, check_status, sys};

use crate::transcode::push_utf16;
use crate::{Limit, Result};

/// UTF-16 units copied at a time.
const BLOCK_UNITS: usize = 32 << 10;
/// A larger UTF-8 buffer is freed after its call.
const KEPT_BYTES: usize = 4 << 20;

thread_local! {
    // A call takes a buffer out and puts it back, so a getter that calls into the addon meanwhile gets its own.
    static UNITS: Cell<Vec<u16>> = const { Cell::new(Vec::new()) };
    static BYTES: Cell<String> = const { Cell::new(String::new()) };
}

/// Copies as much of `string` as fits, less one unit, and gives the length of the copy. With an empty `buffer` it
/// gives the length of the string.
#[inline]
fn copy(string: &JsString, buffer: &mut [u16]) -> napi::Result<usize> {
    let (value, mut length) = (string.value(), 0);
    let pointer = if buffer.is_empty() { std::ptr::null_mut() } else { buffer.as_mut_ptr() };
    // SAFETY: the handles are live for this call, and N-API writes at most `buffer.len()` units at `pointer`.
    check_status!(unsafe {
        sys::napi_get_value_string_utf16(value.env, value.value, pointer, buffer.len(), &raw mut length)
    })?;
    Ok(length)
}

/// A string within the limit.
pub struct Text<'env> {
    string: JsString<'env>,
    pub length_units: usize,
}

impl<'env> Text<'env> {
    #[inline]
    pub fn new(string: JsString<'env>) -> Result<Self> {
        let length_units = copy(&string, &mut [])?;
        Limit::StringUnits.check(length_units)?;
        Ok(Self { string, length_units })
    }

    /// The string from an offset on. V8 makes this a view, not a copy.
    #[allow(clippy::cast_possible_truncation, reason = "the limit is below 2³²")]
    fn from(&self, start_units: usize) -> napi::Result<JsString<'env>> {
        let slice: Function<FnArgs<(u32,)>, JsString> = self.string.coerce_to_object()?.get_named_property("slice")?;
        slice.apply(self.string, (start_units as u32,).into())
    }

    /// Gives `visit` the units in `within`, in blocks that never end inside a surrogate pair.
    #[inline]
    fn blocks_in(&self, mut within: Range<usize>, mut visit: impl FnMut(&mut [u16])) -> Result<()> {
        let mut buffer = UNITS.take();
        buffer.resize(BLOCK_UNITS + 1, 0);
        while !within.is_empty() {
            let rest = if within.start == 0 { self.string } else { self.from(within.start)? };
            let mut length = copy(&rest, &mut buffer[..=BLOCK_UNITS.min(within.len())])?;
            if length == BLOCK_UNITS && (0xD800..0xDC00).contains(&buffer[length - 1]) {
                length -= 1;
            }
            visit(&mut buffer[..length]);
            within.start += length.max(1);
        }
        UNITS.set(buffer);
        Ok(())
    }

    /// Gives `visit` the whole string, in blocks that never end inside a surrogate pair.
    #[inline]
    pub fn blocks(&self, visit: impl FnMut(&mut [u16])) -> Result<()> {
        self.blocks_in(0..self.length_units, visit)
    }

    /// Gives `work` some `units` of the string as UTF-8. A lone surrogate becomes U+FFFD, which is also one unit.
    pub fn with_utf8_of<T>(&self, units: Range<usize>, work: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.convert(units, |_| {}, work)
    }

    /// [`Self::with_utf8_of`], giving `watch` each block, well-formed, as it is converted.
    pub fn convert<T>(
        &self,
        units: Range<usize>,
        mut watch: impl FnMut(&[u16]),
        work: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let mut buffer = BYTES.take();
        buffer.clear();
        // Room for the worst case, so that it never moves. Pages take no memory until they are written.
        buffer.reserve(3 * units.len());
        self.blocks_in(units, |block| {
            push_utf16(&mut buffer, block);
            watch(block);
        })?;
        let result = work(&buffer);
        if buffer.capacity() <= KEPT_BYTES {
            BYTES.set(buffer);
        }
        result
    }

    /// Gives `work` the string as UTF-8.
    pub fn with_utf8<T>(&self, work: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.with_utf8_of(0..self.length_units, work)
    }

    /// The string as UTF-8.
    pub fn to_utf8(&self) -> Result<String> {
        self.with_utf8(|text| Ok(text.to_owned()))
    }
}
