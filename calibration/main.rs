//! Fits the calibrated counter's tables to the two files that `label.mjs` makes.
//!
//! The weights are fitted to the token count of runs of about eight tokens. Labelling single positions does far worse,
//! as the model cannot see where a token will end. The arithmetic is plain IEEE on one thread, in a seeded order, so
//! the output is the same on every machine.
#![allow(clippy::cast_possible_truncation, clippy::cast_precision_loss, clippy::cast_sign_loss)]

mod character;

use std::error::Error;
use std::fs;
use std::ops::Range;

use character::{Character, UNFITTED};
use dsh_token_native::count::calibrated::{
    ENTRIES, MAX_PRICE, MIN_PRICE, PER_TOKEN, START, hash_index, sequence_index,
};

const RUN_TOKENS: usize = 8;
const EPOCHS: usize = 8;
/// The step sizes of the three tables: units, class sequences and hashes.
const RATES: [f32; 3] = [0.05, 0.08, 0.04];
/// Keeps a weight that few runs touch from jumping to fit them.
const INERTIA: f32 = 4.0;
/// Pulls the hashes towards zero: text that was never seen lands on them at random.
const HASH_DECAY: f32 = 0.05;
const SCALE: f32 = PER_TOKEN as f32;

/// The texts, as each unit's three indices into the weights, and where tokens end among them.
struct Corpus {
    units: Vec<[u32; 3]>,
    /// For each character at which a token ends: the units so far and their price.
    marks: Vec<(usize, usize)>,
}

impl Corpus {
    /// Takes each UTF-16 unit with the price of the tokens that end at it.
    fn new(labelled: &[[u16; 2]], classes: &[u8]) -> Self {
        let mut corpus = Self { units: Vec::with_capacity(labelled.len()), marks: Vec::new() };
        let (mut window, mut total) = ([0, START[0], START[1], START[2]], 0);
        for &[unit, price] in labelled {
            window = [window[1], window[2], window[3], unit];
            let sequence = sequence_index(window.map(|unit| classes[usize::from(unit)].into()));
            let indices = [unit, sequence, hash_index(window)].map(usize::from);
            corpus.units.push(std::array::from_fn(|table| (table * ENTRIES + indices[table]) as u32));
            if price > 0 {
                total += usize::from(price);
                corpus.marks.push((corpus.units.len(), total));
            }
        }
        corpus
    }

    /// Runs and their tokens, cut and shuffled differently for each `epoch`.
    fn runs(&self, epoch: usize) -> Vec<(Range<usize>, f32)> {
        let cuts: Vec<_> = self.marks.iter().skip(epoch * 3 % RUN_TOKENS).step_by(RUN_TOKENS).collect();
        let mut runs: Vec<_> =
            cuts.windows(2).map(|pair| (pair[0].0..pair[1].0, (pair[1].1 - pair[0].1) as f32 / SCALE)).collect();
        let is_fitted = |unit: &[u32; 3]| (0..4).all(|back| unit[1] >> (4 * back) & 15 != u32::from(UNFITTED));
        runs.retain(|(units, _)| self.units[units.clone()].iter().all(is_fitted));
        let mut seed = epoch as u64;
        for last in (1..runs.len()).rev() {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            runs.swap(last, (seed >> 33) as usize % (last + 1));
        }
        runs
    }
}

/// Adagrad on each run's squared error, with the weights held to what a byte can store.
fn fit(corpus: &Corpus, weights: &mut [f32]) {
    let (least, most) = (f32::from(MIN_PRICE) / SCALE, f32::from(MAX_PRICE) / SCALE);
    let mut history = vec![INERTIA; weights.len()];
    for epoch in 0..EPOCHS {
        for (units, tokens) in corpus.runs(epoch) {
            let units = &corpus.units[units];
            let sums: Vec<f32> =
                units.iter().map(|unit| unit.iter().map(|&index| weights[index as usize]).sum()).collect();
            let error = sums.iter().map(|sum| sum.clamp(least, most)).sum::<f32>() - tokens;
            for (unit, &sum) in units.iter().zip(&sums) {
                // A clamped price does not answer to its weights, but may be pulled back into range.
                if (sum < least && error > 0.0) || (sum > most && error < 0.0) {
                    continue;
                }
                for (table, index) in unit.iter().map(|&index| index as usize).enumerate() {
                    let gradient = error + if table == 2 { HASH_DECAY * weights[index] } else { 0.0 };
                    history[index] += gradient * gradient;
                    let moved = weights[index] - RATES[table] * gradient / history[index].sqrt();
                    weights[index] =
                        if table == 0 { moved.clamp(0.0, most) } else { moved.clamp(-most / 2.0, most / 2.0) };
                }
            }
        }
    }
}

/// Makes a line break cost one token after a script that is not fitted. The fit leaves much of a line break's price
/// with the sequences that lead up to it, and has seen none of these.
fn price_unfitted_line_ends(classes: &[u8], weights: &mut [f32]) {
    let line_break = usize::from(b'\n');
    let ending = usize::from(sequence_index([0, 0, UNFITTED.into(), classes[line_break].into()]));
    for sequence in (0..ENTRIES).filter(|sequence| sequence & 0xFF == ending) {
        weights[ENTRIES + sequence] = 1.0 - weights[line_break];
    }
}

/// A file of little-endian 16-bit numbers, two at a time.
fn read_pairs(path: &str) -> std::io::Result<Vec<[u16; 2]>> {
    let pair = |&[a, b, c, d]: &[u8; 4]| [u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])];
    Ok(fs::read(path)?.as_chunks().0.iter().map(pair).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, characters, text, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: calibration <labelled characters> <labelled text> <output>".into());
    };
    let characters: Vec<_> = (0..=u16::MAX)
        .zip(read_pairs(characters)?)
        .map(|(unit, [tokens_alone, uses])| Character { unit, tokens_alone, uses })
        .collect();
    let classes: Vec<u8> = characters.iter().map(Character::class).collect();
    let corpus = Corpus::new(&read_pairs(text)?, &classes);
    eprintln!("fitting {} UTF-16 units", corpus.units.len());

    let mut weights: Vec<f32> = characters.iter().map(Character::prior).collect();
    weights.resize(3 * ENTRIES, 0.0);
    fit(&corpus, &mut weights);
    price_unfitted_line_ends(&classes, &mut weights);

    let (unsigned, signed) = weights.split_at(ENTRIES);
    let mut tables: Vec<u8> =
        classes.iter().zip(unsigned).flat_map(|(&class, weight)| [class, (weight * SCALE).round() as u8]).collect();
    tables.extend(signed.iter().map(|weight| ((weight * SCALE).round() as i8).cast_unsigned()));
    Ok(fs::write(output, tables)?)
}
