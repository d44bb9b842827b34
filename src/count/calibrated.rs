//! The calibrated estimate: each UTF-16 unit costs the sum of three weights, looked up by the unit itself, by the
//! classes of the last four units, and by a hash of the last two or four. `calibration/` fits the weights.
#![allow(clippy::inline_always, reason = "code takes on a dispatched instruction set only where it is inlined")]

use fearless_simd::{Level, dispatch};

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
/// UTF-8 converted at a time.
const PART_BYTES: usize = 4 * BLOCK;

/// Each unit's class (0 to 15) and weight, side by side; then the signed weights of class sequences; then of hashes.
static TABLES: &[u8; 4 * ENTRIES] = include_bytes!("calibrated.bin");

/// The index of the last four units' classes, oldest first.
#[inline(always)]
pub fn sequence_index([a, b, c, d]: [u16; 4]) -> u16 {
    a << 12 | b << 8 | c << 4 | d
}

/// The hash of the last four units, oldest first, in 16-bit arithmetic, which vectorizes best.
#[inline(always)]
pub fn hash_index([a, b, c, d]: [u16; 4]) -> u16 {
    let older = a.wrapping_mul(0x6A09).wrapping_add(b.wrapping_mul(0xBB67));
    // In Chinese, Japanese and Korean, four characters seldom recur, and most words have two.
    c.wrapping_mul(0x9E37).wrapping_add(d).wrapping_add(if d < 0x3000 { older } else { 0 })
}

/// Every four in a row. Unlike `windows`, this vectorizes.
#[inline(always)]
fn fours(all: &[u16]) -> impl Iterator<Item = [u16; 4]> {
    all.iter().zip(&all[1..]).zip(&all[2..]).zip(&all[3..]).map(|(((&a, &b), &c), &d)| [a, b, c, d])
}

// The look-ups stay out of the dispatched code, where the compiler would turn them into gathers, which are slower.

#[inline(never)]
fn look_up_units(units: &[u16], entries: &mut [u16]) {
    let by_unit = TABLES.as_chunks::<2>().0;
    for (entry, &unit) in entries.iter_mut().zip(units) {
        *entry = u16::from_le_bytes(by_unit[usize::from(unit)]);
    }
}

#[inline(never)]
fn look_up_contexts(sequences: &[u16], hashes: &[u16], weights: &mut [i16]) {
    let weight = |table: usize, index: u16| i16::from(TABLES[table * ENTRIES + usize::from(index)].cast_signed());
    for ((sum, &sequence), &hash) in weights.iter_mut().zip(sequences).zip(hashes) {
        *sum = weight(2, sequence) + weight(3, hash);
    }
}

/// Prices a text piece by piece.
///
/// Each step has a loop of its own, so that all the arithmetic between the look-ups is vectorized.
pub(super) struct Pricer {
    /// The last three units of the block before, then this block.
    units: [u16; CONTEXT_UNITS + BLOCK],
    /// For each of those, its class in the low byte and its weight in the high.
    entries: [u16; CONTEXT_UNITS + BLOCK],
    sequences: [u16; BLOCK],
    hashes: [u16; BLOCK],
    prices: [i16; BLOCK],
}

impl Default for Pricer {
    fn default() -> Self {
        let (units, entries) = ([0; CONTEXT_UNITS + BLOCK], [0; CONTEXT_UNITS + BLOCK]);
        let mut pricer = Self { units, entries, sequences: [0; BLOCK], hashes: [0; BLOCK], prices: [0; BLOCK] };
        pricer.units[..CONTEXT_UNITS].copy_from_slice(&START);
        pricer
    }
}

impl Pricer {
    /// The prices of the next units, at most [`BLOCK`] of them.
    #[inline(always)]
    fn block(&mut self, block: &[u16]) -> &[i16] {
        let Self { units, entries, sequences, hashes, prices } = self;
        let length = block.len().min(BLOCK);
        // Whole vectors are worked through; what lies past the length is ignored.
        let padded = length.next_multiple_of(32).min(BLOCK);

        units[CONTEXT_UNITS..][..length].copy_from_slice(block);
        look_up_units(&units[..CONTEXT_UNITS + length], entries);
        for (sequence, last_four) in sequences[..padded].iter_mut().zip(fours(entries)) {
            *sequence = sequence_index(last_four.map(|entry| entry & 0xF));
        }
        for (hash, last_four) in hashes[..padded].iter_mut().zip(fours(units)) {
            *hash = hash_index(last_four);
        }
        look_up_contexts(&sequences[..length], hashes, prices);
        for (price, entry) in prices[..padded].iter_mut().zip(&entries[CONTEXT_UNITS..]) {
            *price = (*price + (entry >> 8).cast_signed()).clamp(MIN_PRICE, MAX_PRICE);
        }
        units.copy_within(length..length + CONTEXT_UNITS, 0);
        &prices[..length]
    }

    /// The price of the next well-formed UTF-16.
    pub fn sum(&mut self, units: &[u16]) -> u64 {
        dispatch!(Level::new(), _ => {
            let mut total = 0;
            for block in units.chunks(BLOCK) {
                total += u64::from(self.block(block).iter().fold(0_i16, |sum, &price| sum.wrapping_add(price)).cast_unsigned());
            }
            total
        })
    }

    /// Writes the price of each of the next units at the offset that it has in UTF-8, where half a pair takes two bytes.
    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "prices are clamped to a byte")]
    fn mark(&mut self, units: &[u16], marks: &mut [u8]) {
        dispatch!(Level::new(), _ => {
            let (mut offset_bytes, mut widths) = (0, [0_u8; BLOCK]);
            for block in units.chunks(BLOCK) {
                for (width, &unit) in widths.iter_mut().zip(block) {
                    *width = 1 + u8::from(unit >= 0x80) + u8::from(unit >= 0x800) - u8::from(unit & 0xF800 == 0xD800);
                }
                let prices = self.block(block);
                if widths.iter().fold(0, |all, width| all | width) == 1 {
                    marks[offset_bytes..].iter_mut().zip(prices).for_each(|(mark, &price)| *mark = price as u8);
                    offset_bytes += prices.len();
                    continue;
                }
                for (&price, &width) in prices.iter().zip(&widths) {
                    marks[offset_bytes] = price as u8;
                    offset_bytes += usize::from(width);
                }
            }
        });
    }
}

/// Gives `visit` each part of `text` as UTF-16, with the byte offset where it starts.
fn in_utf16(text: &str, mut visit: impl FnMut(usize, &[u16])) {
    let (mut start, mut buffer) = (0, [0; PART_BYTES]);
    while start < text.len() {
        let end = text.floor_char_boundary(start + PART_BYTES);
        visit(start, to_utf16(&text[start..end], &mut buffer));
        start = end;
    }
}

/// The price of UTF-8 text.
pub(super) fn sum_utf8(text: &str) -> u64 {
    let (mut pricer, mut total) = (Pricer::default(), 0);
    in_utf16(text, |_, units| total += pricer.sum(units));
    total
}

/// Writes each character's price within its own bytes of `marks`, which are zero.
pub(super) fn mark_utf8(text: &str, marks: &mut [u8]) {
    let mut pricer = Pricer::default();
    in_utf16(text, |start, units| pricer.mark(units, &mut marks[start..]));
}
