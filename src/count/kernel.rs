//! SIMD sums of a per-character price over UTF-16 or UTF-8.
//!
//! The loops are branch-free scalar code that the compiler vectorizes once for each instruction set;
//! `dispatch!` picks one at run time.
#![allow(clippy::inline_always, reason = "code takes on a dispatched instruction set only where it is inlined")]

use fearless_simd::{Level, dispatch};

/// Elements summed in 16-bit lanes before the total is widened. With [`Rule::price`] below 64, none overflows.
const BLOCK: usize = 1024;
/// UTF-16 is read in whole groups of this many units, so that a short text needs no scalar remainder.
const GROUP: usize = 32;

/// A price for each character, in some fraction of a token.
pub trait Rule {
    /// The price of a character outside the Basic Multilingual Plane.
    const ASTRAL: u16;

    /// The price of one UTF-16 unit, below 32. A surrogate must cost what U+FFFD does.
    fn price(unit: u16) -> u16;
}

/// Whether `unit` is in `first..=last`, in two vector instructions.
#[inline(always)]
pub fn within(unit: u16, first: u16, last: u16) -> bool {
    unit.wrapping_sub(first) <= last - first
}

/// The price of `unit`; with `next` it may be half of a pair, and then bears the correction for the pair.
#[inline(always)]
fn price_unit<R: Rule>(unit: u16, next: u16) -> u16 {
    let pair = within(unit, 0xD800, 0xDBFF) & within(next, 0xDC00, 0xDFFF);
    if pair { R::ASTRAL - R::price(0xFFFD) } else { R::price(unit) }
}

/// The price of the character that starts at the first of three bytes, and 0 if none starts there.
#[inline(always)]
fn price_byte<R: Rule>(first: u8, second: u8, third: u8) -> u16 {
    let (first, second, third) = (u16::from(first), u16::from(second & 0x3F), u16::from(third & 0x3F));
    let multibyte = if first < 0xE0 { (first & 0x1F) << 6 | second } else { first << 12 | second << 6 | third };
    let price = R::price(if first < 0x80 { first } else { multibyte });
    let price = if first < 0xF0 { price } else { R::ASTRAL };
    if first & 0xC0 == 0x80 { 0 } else { price }
}

#[inline(always)]
fn sum_units<R: Rule>(units: &[u16], next: &[u16]) -> u64 {
    units.iter().zip(next).map(|(&unit, &next)| price_unit::<R>(unit, next)).fold(0, u16::wrapping_add).into()
}

/// The price of UTF-16 text, which may hold lone surrogates.
pub fn sum_utf16<R: Rule>(units: &[u16]) -> u64 {
    dispatch!(Level::new(), _ => {
        let (body, rest) = units.split_at(units.len().saturating_sub(1) / GROUP * GROUP);
        let mut last = [0; GROUP + 1];
        last[..rest.len()].copy_from_slice(rest);
        let mut total = sum_units::<R>(&last[..GROUP], &last[1..]) - (GROUP - rest.len()) as u64 * u64::from(R::price(0));
        for (index, block) in body.chunks(BLOCK).enumerate() {
            total += sum_units::<R>(block, &units[index * BLOCK + 1..]);
        }
        total
    })
}

/// The price at each byte of `bytes` but the last two.
#[inline(always)]
fn byte_prices<R: Rule>(bytes: &[u8]) -> impl Iterator<Item = u16> {
    let after = |skip| bytes.get(skip..).unwrap_or_default();
    bytes.iter().zip(after(1)).zip(after(2)).map(|((&a, &b), &c)| price_byte::<R>(a, b, c))
}

/// Where the last two bytes start, and those bytes padded for [`byte_prices`].
fn padded_end(bytes: &[u8]) -> (usize, [u8; 4]) {
    let start = bytes.len().saturating_sub(2);
    let mut end = [0x80; 4];
    end[..bytes.len() - start].copy_from_slice(&bytes[start..]);
    (start, end)
}

/// The price of UTF-8 text, in which a lone surrogate may stand as three bytes.
pub fn sum_utf8<R: Rule>(bytes: &[u8]) -> u64 {
    let (end_start, end) = padded_end(bytes);
    dispatch!(Level::new(), _ => {
        let mut total = u64::from(byte_prices::<R>(&end).sum::<u16>());
        for start in (0..end_start).step_by(BLOCK) {
            let block = &bytes[start..bytes.len().min(start + BLOCK + 2)];
            total += u64::from(byte_prices::<R>(block).fold(0, u16::wrapping_add));
        }
        total
    })
}

/// Writes each character's price at the index of its first byte, and 0 elsewhere.
#[allow(clippy::cast_possible_truncation, reason = "prices are below 64")]
pub fn mark_utf8<R: Rule>(bytes: &[u8], prices: &mut [u8]) {
    let (end_start, end) = padded_end(bytes);
    dispatch!(Level::new(), _ => {
        for (bytes, start) in [(bytes, 0), (&end, end_start)] {
            for (slot, price) in prices[start..].iter_mut().zip(byte_prices::<R>(bytes)) {
                *slot = price as u8;
            }
        }
    });
}

/// The sum of `weight`, at most 2, over bytes.
#[inline(always)]
fn sum_bytes(bytes: &[u8], weight: impl Fn(u8) -> u8) -> usize {
    dispatch!(Level::new(), _ => {
        let mut total = 0;
        for block in bytes.chunks(16 * BLOCK) {
            total += usize::from(block.iter().map(|&byte| u16::from(weight(byte))).fold(0, u16::wrapping_add));
        }
        total
    })
}

/// How many code points UTF-8 text holds.
pub fn code_points(text: &str) -> usize {
    sum_bytes(text.as_bytes(), |byte| u8::from(byte & 0xC0 != 0x80))
}

/// How many UTF-16 units UTF-8 text takes.
pub fn utf16_units(bytes: &[u8]) -> usize {
    sum_bytes(bytes, |byte| u8::from(byte & 0xC0 != 0x80) + u8::from(byte >= 0xF0))
}
