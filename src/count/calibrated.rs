//! The calibrated estimate: each UTF-16 unit costs the sum of three weights, looked up by the unit itself, by the
//! classes of the last four units, and by a hash of the last two or four. `calibration/` fits the weights.
#![allow(clippy::inline_always, reason = "code takes on a dispatched instruction set only where it is inlined")]

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::kernel::starts_character;
use super::vectors::LEVEL;
use crate::Result;
use crate::control::on_all_cores;
use crate::transcode::to_utf16;

/// Prices are in 64ths of a token.
pub const PER_TOKEN: u64 = 64;
/// The least that a unit costs, so that no text is free.
pub const MIN_PRICE: i16 = 1;
/// The most that a unit costs.
pub const MAX_PRICE: i16 = 255;
/// How many earlier units bear on a price.
pub const CONTEXT_UNITS: usize = 3;
/// What a text is taken to come after.
pub const START: [u16; CONTEXT_UNITS] = [b'\n' as u16; CONTEXT_UNITS];
/// Entries in each table.
pub const ENTRIES: usize = 1 << 16;
/// Units priced at a time. Their sum fits 16 bits.
const BLOCK: usize = 256;
/// Units that are looked up together.
const GROUP: usize = 8;
/// UTF-8 converted at a time.
const PART_BYTES: usize = 4 * BLOCK;
/// UTF-8 that one thread prices at a time. It takes long enough to be worth a thread's start.
pub(super) const SHARE_BYTES: usize = 1 << 20;

/// Each unit's class (0 to 15) and weight, side by side; then the signed weights of class sequences; then of hashes.
static TABLES: &[u8; 4 * ENTRIES] = include_bytes!("calibrated.bin");

/// What the hash multiplies the last four units by, oldest first.
const HASH_FACTORS: [u16; 4] = [0x6A09, 0xBB67, 0x9E37, 1];
/// From here up only two units are hashed: in Chinese, Japanese and Korean, four characters seldom recur, and most
/// words have two.
const FIRST_WIDE_UNIT: u16 = 0x3000;

/// The index of the last four units' classes, oldest first.
pub fn sequence_index([a, b, c, d]: [u16; 4]) -> u16 {
    a << 12 | b << 8 | c << 4 | d
}

/// The hash of the last four units, oldest first.
pub fn hash_index(units: [u16; 4]) -> u16 {
    let skipped = if units[3] < FIRST_WIDE_UNIT { 0 } else { 2 };
    let terms = units.iter().zip(HASH_FACTORS).map(|(unit, factor)| unit.wrapping_mul(factor));
    terms.skip(skipped).fold(0, u16::wrapping_add)
}

/// For each lane, the value that is `at` that lane and the three after it.
#[inline(always)]
fn fours<S: Simd>(simd: S, all: &[u16], at: usize) -> [S::u16s; 4] {
    let (lanes, window) = (S::u16s::LEN, &all[at..at + S::u16s::LEN + CONTEXT_UNITS]);
    [
        S::u16s::from_slice(simd, &window[..lanes]),
        S::u16s::from_slice(simd, &window[1..=lanes]),
        S::u16s::from_slice(simd, &window[2..lanes + 2]),
        S::u16s::from_slice(simd, &window[3..]),
    ]
}

/// What the classes of the last four units, and their hash, add to a price.
#[inline(always)]
fn context_weight(sequence: u16, hash: u16) -> i16 {
    let weight = |table: usize, index: u16| i16::from(TABLES[table * ENTRIES + usize::from(index)].cast_signed());
    weight(2, sequence) + weight(3, hash)
}

// The look-ups stay out of the dispatched code, where the compiler would turn them into gathers, which are slower.
// They go by groups, which the compiler unrolls.

#[inline(never)]
fn look_up_units(units: &[[u16; GROUP]], entries: &mut [[u16; GROUP]]) {
    let by_unit = TABLES.as_chunks::<2>().0;
    for (entries, units) in entries.iter_mut().zip(units) {
        for index in 0..GROUP {
            entries[index] = u16::from_le_bytes(by_unit[usize::from(units[index])]);
        }
    }
}

#[inline(never)]
fn look_up_contexts(sequences: &[[u16; GROUP]], hashes: &[[u16; GROUP]], weights: &mut [[i16; GROUP]]) {
    for ((sums, sequences), hashes) in weights.iter_mut().zip(sequences).zip(hashes) {
        for index in 0..GROUP {
            sums[index] = context_weight(sequences[index], hashes[index]);
        }
    }
}

/// Prices a text piece by piece.
///
/// A block goes through four loops: look up each unit, work out the two indices, look those up, and add. So all the
/// arithmetic is done on vectors. Whole vectors are worked through, and what lies past the block's length is ignored.
pub(super) struct Pricer {
    /// The last three units of the block before, then this block.
    units: [u16; BLOCK + GROUP],
    /// For each of those, its class in the low byte and its weight in the high.
    entries: [u16; BLOCK + GROUP],
    sequences: [u16; BLOCK],
    hashes: [u16; BLOCK],
    prices: [i16; BLOCK],
}

impl Default for Pricer {
    fn default() -> Self {
        let (units, entries) = ([0; BLOCK + GROUP], [0; BLOCK + GROUP]);
        let mut pricer = Self { units, entries, sequences: [0; BLOCK], hashes: [0; BLOCK], prices: [0; BLOCK] };
        pricer.units[..CONTEXT_UNITS].copy_from_slice(&START);
        pricer
    }
}

impl Pricer {
    /// Leaves in `self.prices` the prices of the next units, at most [`BLOCK`] of them, and gives their sum.
    #[inline(always)]
    fn price_block<S: Simd>(&mut self, simd: S, block: &[u16]) -> u16 {
        let Self { units, entries, sequences, hashes, prices } = self;
        let (length, lanes) = (block.len().min(BLOCK), S::u16s::LEN);

        units[CONTEXT_UNITS..][..length].copy_from_slice(block);
        look_up_units(&units.as_chunks().0[..(CONTEXT_UNITS + length).div_ceil(GROUP)], entries.as_chunks_mut().0);
        for at in (0..length).step_by(lanes) {
            let [a, b, c, d] = fours(simd, entries, at);
            (a << 12 | (b & 0xF) << 8 | (c & 0xF) << 4 | d & 0xF).store_slice(&mut sequences[at..at + lanes]);

            let [a, b, c, d] = fours(simd, units, at);
            let (older, newer) = (a * HASH_FACTORS[0] + b * HASH_FACTORS[1], c * HASH_FACTORS[2] + d);
            d.simd_lt(FIRST_WIDE_UNIT).select(older + newer, newer).store_slice(&mut hashes[at..at + lanes]);
        }
        let groups = length.div_ceil(GROUP);
        look_up_contexts(&sequences.as_chunks().0[..groups], hashes.as_chunks().0, prices.as_chunks_mut().0);

        let zero = S::i16s::splat(simd, 0);
        #[allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, reason = "neither exceeds BLOCK")]
        let (mut sums, mut indices, end) = (zero, S::i16s::from_fn(simd, |lane| lane as i16), length as i16);
        for at in (0..length).step_by(lanes) {
            let own = S::u16s::from_slice(simd, &entries[CONTEXT_UNITS + at..][..lanes]) >> 8;
            let price = S::i16s::from_slice(simd, &prices[at..at + lanes]) + own.bitcast::<S::i16s>();
            let price = price.clamp(MIN_PRICE, MAX_PRICE);
            price.store_slice(&mut prices[at..at + lanes]);
            sums += indices.simd_lt(end).select(price, zero);
            indices += i16::try_from(lanes).unwrap_or(0);
        }
        units.copy_within(length..length + CONTEXT_UNITS, 0);
        sums.reduce_sum().cast_unsigned()
    }

    /// The price of the next well-formed UTF-16.
    pub fn sum(&mut self, units: &[u16]) -> u64 {
        dispatch!(*LEVEL, simd => {
            let mut total = 0;
            for block in units.chunks(BLOCK) {
                total += u64::from(self.price_block(simd, block));
            }
            total
        })
    }

    /// Writes the price of each of the next units into a byte of `unit_prices`, which has room for a whole last block.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, units: &[u16], unit_prices: &mut [u8]) {
        let lanes = S::i16s::LEN;
        for (block, bytes) in units.chunks(BLOCK).zip(unit_prices.chunks_mut(BLOCK)) {
            self.price_block(simd, block);
            for (prices, bytes) in self.prices.chunks_exact(2 * lanes).zip(bytes.chunks_exact_mut(2 * lanes)) {
                let low: S::u16s = S::i16s::from_slice(simd, &prices[..lanes]).bitcast();
                low.relaxed_narrow(S::i16s::from_slice(simd, &prices[lanes..]).bitcast()).store_slice(bytes);
            }
        }
    }
}

/// Moves each unit's price to the first byte of its character in `marks`. The price of a pair's second half goes to
/// the second byte.
#[inline(always)]
fn spread<S: Simd>(simd: S, bytes: &[u8], unit_prices: &[u8], marks: &mut [u8]) {
    let (lanes, mut taken, mut previous) = (S::u8s::LEN, 0, S::u8s::splat(simd, 0));
    for (bytes, marks) in bytes.chunks_exact(lanes).zip(marks.chunks_exact_mut(lanes)) {
        let bytes = S::u8s::from_slice(simd, bytes);
        let after_astral_lead = bytes.shift_elements_right::<1>(previous[lanes - 1]).simd_ge(0xF0);
        let has_price = starts_character::<S>(bytes) | after_astral_lead;
        S::u8s::from_slice(simd, &unit_prices[taken..taken + lanes]).expand(has_price).store_slice(marks);
        (taken, previous) = (taken + has_price.to_bitmask().count_ones() as usize, bytes);
    }
    let done = bytes.len() - bytes.len() % lanes;
    for at in done..bytes.len() {
        if bytes[at] & 0xC0 != 0x80 || (at > 0 && bytes[at - 1] >= 0xF0) {
            marks[at] = unit_prices[taken];
            taken += 1;
        }
    }
}

/// Gives `visit` each part of `text` as UTF-16, with the bytes that it spans.
fn in_utf16(text: &str, mut visit: impl FnMut(Range<usize>, &[u16])) {
    let (mut start, mut buffer) = (0, [0; PART_BYTES]);
    while start < text.len() {
        let end = text.floor_char_boundary(start + PART_BYTES);
        visit(start..end, to_utf16(&text[start..end], &mut buffer));
        start = end;
    }
}

/// The price of UTF-8 text.
pub(super) fn sum_utf8(text: &str) -> u64 {
    let (mut pricer, mut total) = (Pricer::default(), 0);
    in_utf16(text, |_, units| total += pricer.sum(units));
    total
}

/// The price of UTF-8 text, which is shared out over the cores if it is long.
///
/// A unit's price depends on the three before it. So each share is priced together with the characters before it, and
/// then the price of those alone is taken off.
pub(super) fn sum_in_shares(text: &str) -> Result<u64> {
    if text.len() < 2 * SHARE_BYTES {
        return Ok(sum_utf8(text));
    }
    let price_share = |index: usize| {
        let [start, end] = [index, index + 1].map(|index| text.floor_char_boundary(index * SHARE_BYTES));
        let context = text.floor_char_boundary(start.saturating_sub(CONTEXT_UNITS * char::MAX.len_utf8()));
        sum_utf8(&text[context..end]) - sum_utf8(&text[context..start])
    };
    on_all_cores(|| Ok((0..text.len().div_ceil(SHARE_BYTES)).into_par_iter().map(price_share).sum()))
}

/// The price of each UTF-16 unit of a text, in a byte.
#[derive(Default)]
pub struct UnitPrices {
    pricer: Pricer,
    /// There is room after the last price for a whole block to be written, or a whole vector read.
    prices: Vec<u8>,
    length: usize,
}

impl UnitPrices {
    /// Prices the next well-formed UTF-16.
    pub fn add(&mut self, units: &[u16]) {
        self.prices.resize(self.prices.len().max(self.length + units.len() + BLOCK), 0);
        dispatch!(*LEVEL, simd => self.pricer.list(simd, units, &mut self.prices[self.length..]));
        self.length += units.len();
    }

    /// Writes each character's price within its own bytes of `marks`, which are zero. `text` is what has been priced.
    pub(super) fn mark(&self, text: &str, marks: &mut [u8]) {
        if self.length == text.len() {
            marks.copy_from_slice(&self.prices[..self.length]);
        } else {
            dispatch!(*LEVEL, simd => spread(simd, text.as_bytes(), &self.prices, marks));
        }
    }
}

/// Writes each character's price within its own bytes of `marks`, which are zero.
pub(super) fn mark_utf8(text: &str, marks: &mut [u8]) {
    let mut prices = UnitPrices::default();
    in_utf16(text, |part, units| {
        prices.length = 0;
        prices.add(units);
        prices.mark(&text[part.clone()], &mut marks[part]);
    });
}

/// The price of the first characters of a text, one unit at a time. It is quicker than a [`Pricer`] for a few of them,
/// and the tests hold the two equal.
pub(super) fn plain_sum(text: &str) -> u64 {
    let entry = |unit: u16| TABLES.as_chunks::<2>().0[usize::from(unit)];
    let (mut last_four, mut total) = ([0, START[0], START[1], START[2]], 0);
    for unit in text.encode_utf16() {
        last_four = [last_four[1], last_four[2], last_four[3], unit];
        let classes = last_four.map(|unit| u16::from(entry(unit)[0] & 0xF));
        let price = i16::from(entry(unit)[1]) + context_weight(sequence_index(classes), hash_index(last_four));
        total += u64::from(price.clamp(MIN_PRICE, MAX_PRICE).cast_unsigned());
    }
    total
}
