//! Sums of a price for each character, over UTF-16 or UTF-8, a vector at a time.
//!
//! Each kernel is written once, in `fearless_simd`'s vector types, and `dispatch!` compiles it for every instruction
//! set. Scalar loops that are left to the compiler were vectorized for AVX-512 only, and ran ten times slower elsewhere.
//!
//! UTF-8 is priced without being decoded. It sorts as its code points do, so a character is in a range if its bytes
//! lie between those of the range's two ends. Each lane looks at one byte and the two after it.
#![allow(clippy::inline_always, reason = "code takes on a dispatched instruction set only where it is inlined")]

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::vectors::LEVEL;

/// Elements in the widest vector, and the two that its last lane looks ahead to.
const PADDED: usize = 64 + 2;
/// Vectors that are summed in 16-bit lanes before the total is widened. Their prices, below 32, cannot overflow it.
const VECTORS_PER_SUM: usize = 32;
/// A byte that starts no character, and so costs nothing.
const CONTINUATION: u8 = 0x80;

/// A price for each character, below 32, in some fraction of a token.
pub trait Rule {
    /// The price of what is in no range. A lone surrogate costs this too.
    const OTHER: u8;
    /// The price of a character outside the Basic Multilingual Plane; at least [`Self::OTHER`].
    const ASTRAL: u8;
    /// The first and last code point of each range that is dearer, and its price. They lie above ASCII, below U+FFFD,
    /// and hold no surrogate.
    const RANGES: &[(u16, u16, u8)];
}

/// The lanes of `units` that are in `first..=last`.
#[inline(always)]
fn within<S: Simd>(units: S::u16s, first: u16, last: u16) -> S::mask16s {
    (units - first).simd_le(last - first)
}

/// The price of each of the first units of `window`. A pair's first half bears the correction for the pair.
#[inline(always)]
fn unit_prices<R: Rule, S: Simd>(simd: S, window: &[u16]) -> S::u16s {
    let lanes = S::u16s::LEN;
    let (units, next) = (S::u16s::from_slice(simd, &window[..lanes]), S::u16s::from_slice(simd, &window[1..=lanes]));
    let mut prices = S::u16s::splat(simd, R::OTHER.into());
    for &(first, last, price) in R::RANGES {
        prices = within::<S>(units, first, last).select(S::u16s::splat(simd, price.into()), prices);
    }
    let starts_pair = within::<S>(units, 0xD800, 0xDBFF) & within::<S>(next, 0xDC00, 0xDFFF);
    starts_pair.select(S::u16s::splat(simd, (R::ASTRAL - R::OTHER).into()), prices)
}

/// The price of UTF-16 text, which may hold lone surrogates.
pub fn sum_utf16<R: Rule>(units: &[u16]) -> u64 {
    #[inline(always)]
    fn sum<R: Rule, S: Simd>(simd: S, mut units: &[u16]) -> u64 {
        let (lanes, mut total) = (S::u16s::LEN, 0);
        while units.len() > lanes {
            let mut sums = S::u16s::splat(simd, 0);
            for _ in 0..VECTORS_PER_SUM.min((units.len() - 1) / lanes) {
                sums += unit_prices::<R, S>(simd, units);
                units = &units[lanes..];
            }
            total += u64::from(sums.reduce_sum());
        }
        let mut end = [0; PADDED];
        end[..units.len()].copy_from_slice(units);
        let padding_price = (lanes - units.len()) as u64 * u64::from(R::OTHER);
        total + u64::from(unit_prices::<R, S>(simd, &end).reduce_sum()) - padding_price
    }
    dispatch!(*LEVEL, simd => sum::<R, _>(simd, units))
}

/// The lanes that start a character at or above `code_point`, which is a constant between U+0080 and U+FFFF, and those
/// that hold ASCII.
///
/// The bytes are compared as signed, since that takes one instruction on every processor. Their order stays the same,
/// but for ASCII, which then comes last. It is above both ends of a range, and so outside it.
#[inline(always)]
#[allow(clippy::cast_possible_truncation, reason = "each part has at most six bits")]
fn at_least<S: Simd>(bytes: [S::u8s; 3], code_point: u16) -> S::mask8s {
    let [first, second, third] = [bytes[0].cast_signed(), bytes[1].cast_signed(), bytes[2].cast_signed()];
    let (high, middle, low) = ((code_point >> 12) as i8, (code_point >> 6) as i8 & 0x3F, code_point as i8 & 0x3F);
    let (lead_of_two, lead_of_three) = (0xC0_u8.cast_signed(), 0xE0_u8.cast_signed());
    let (second_is, last_is) = (CONTINUATION.cast_signed() | middle, CONTINUATION.cast_signed() | low);
    let (lead, rest_is_below) = if code_point < 0x800 {
        (lead_of_two | middle, second.simd_lt(last_is))
    } else if low == 0 {
        (lead_of_three | high, second.simd_lt(second_is))
    } else {
        (lead_of_three | high, second.simd_lt(second_is) | (second.simd_eq(second_is) & third.simd_lt(last_is)))
    };
    first.simd_gt(lead) | (first.simd_eq(lead) & !rest_is_below)
}

/// The lanes that start a character.
#[inline(always)]
pub fn starts_character<S: Simd>(bytes: S::u8s) -> S::mask8s {
    bytes.cast_signed().simd_gt(0xBF_u8.cast_signed())
}

/// For each of the first bytes of `window`, the price of the character that starts there, or 0.
#[inline(always)]
fn byte_prices<R: Rule, S: Simd>(simd: S, window: &[u8]) -> S::u8s {
    let lanes = S::u8s::LEN;
    let bytes = [
        S::u8s::from_slice(simd, &window[..lanes]),
        S::u8s::from_slice(simd, &window[1..=lanes]),
        S::u8s::from_slice(simd, &window[2..lanes + 2]),
    ];
    let mut prices = starts_character::<S>(bytes[0]).select(S::u8s::splat(simd, R::OTHER), S::u8s::splat(simd, 0));
    for &(first, last, price) in R::RANGES {
        let inside = at_least::<S>(bytes, first) ^ at_least::<S>(bytes, last + 1);
        prices = inside.select(S::u8s::splat(simd, price), prices);
    }
    bytes[0].simd_ge(0xF0).select(S::u8s::splat(simd, R::ASTRAL), prices)
}

/// The last bytes of a text, padded so that whole vectors can be read from them.
#[inline(always)]
fn padded(end: &[u8]) -> [u8; 2 * PADDED] {
    let mut padded = [CONTINUATION; 2 * PADDED];
    padded[..end.len()].copy_from_slice(end);
    padded
}

/// The price of UTF-8 text, in which a lone surrogate may stand as three bytes.
pub fn sum_utf8<R: Rule>(bytes: &[u8]) -> u64 {
    #[inline(always)]
    fn sum<R: Rule, S: Simd>(simd: S, mut bytes: &[u8]) -> u64 {
        let (lanes, mut total) = (S::u8s::LEN, 0);
        while bytes.len() >= lanes + 2 {
            let mut sums = S::u16s::splat(simd, 0);
            for _ in 0..VECTORS_PER_SUM.min((bytes.len() - 2) / lanes) {
                sums += byte_prices::<R, S>(simd, bytes).pairwise_widening_add();
                bytes = &bytes[lanes..];
            }
            total += u64::from(sums.reduce_sum());
        }
        let end = padded(bytes);
        let last_prices = byte_prices::<R, S>(simd, &end) + byte_prices::<R, S>(simd, &end[lanes..]);
        total + u64::from(last_prices.pairwise_widening_add().reduce_sum())
    }
    dispatch!(*LEVEL, simd => sum::<R, _>(simd, bytes))
}

/// Writes each character's price at the index of its first byte, and 0 elsewhere.
pub fn mark_utf8<R: Rule>(bytes: &[u8], prices: &mut [u8]) {
    #[inline(always)]
    fn mark<R: Rule, S: Simd>(simd: S, mut bytes: &[u8], mut prices: &mut [u8]) {
        let lanes = S::u8s::LEN;
        while bytes.len() >= lanes + 2 {
            byte_prices::<R, S>(simd, bytes).store_slice(&mut prices[..lanes]);
            (bytes, prices) = (&bytes[lanes..], &mut prices[lanes..]);
        }
        let end = padded(bytes);
        for (index, slots) in prices[..bytes.len()].chunks_mut(lanes).enumerate() {
            slots.copy_from_slice(&byte_prices::<R, S>(simd, &end[index * lanes..]).as_slice()[..slots.len()]);
        }
    }
    dispatch!(*LEVEL, simd => mark::<R, _>(simd, bytes, prices));
}

/// Appends to `totals` the running total of `prices` after each whole `STRIDE`, a multiple of the widest vector.
pub fn running_totals<const STRIDE: usize>(prices: &[u8], totals: &mut Vec<u64>) {
    #[inline(always)]
    fn accumulate<const STRIDE: usize, S: Simd>(simd: S, strides: &[[u8; STRIDE]], totals: &mut [u64]) {
        let mut total = 0;
        for (stride, slot) in strides.iter().zip(totals) {
            let mut sums = S::u16s::splat(simd, 0);
            for vector in stride.chunks_exact(S::u8s::LEN) {
                sums += S::u8s::from_slice(simd, vector).pairwise_widening_add();
            }
            total += u64::from(sums.reduce_sum());
            *slot = total;
        }
    }
    let (strides, start) = (prices.as_chunks::<STRIDE>().0, totals.len());
    totals.resize(start + strides.len(), 0);
    dispatch!(*LEVEL, simd => accumulate(simd, strides, &mut totals[start..]));
}

struct CodePoints;

impl Rule for CodePoints {
    const OTHER: u8 = 1;
    const ASTRAL: u8 = 1;
    const RANGES: &[(u16, u16, u8)] = &[];
}

/// How many code points UTF-8 text holds.
#[allow(clippy::cast_possible_truncation, reason = "there are no more of them than bytes")]
pub fn code_points(text: &str) -> usize {
    sum_utf8::<CodePoints>(text.as_bytes()) as usize
}

struct Units;

impl Rule for Units {
    const OTHER: u8 = 1;
    const ASTRAL: u8 = 2;
    const RANGES: &[(u16, u16, u8)] = &[];
}

/// How many UTF-16 units UTF-8 text takes.
#[allow(clippy::cast_possible_truncation, reason = "there are no more of them than bytes")]
pub fn utf16_units(bytes: &[u8]) -> usize {
    sum_utf8::<Units>(bytes) as usize
}
