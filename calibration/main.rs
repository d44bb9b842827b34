//! Fits the calibrated counter's tables: `calibration <qwen.tiktoken> <folder of texts> <output>`.
//!
//! The weights are fitted to the token count of runs of about eight tokens. Labelling single positions does far worse,
//! as the model cannot see where a token will end. The arithmetic is plain IEEE on one thread, in a seeded order, so
//! the output is the same on every machine.
#![allow(clippy::cast_possible_truncation, clippy::cast_precision_loss, clippy::cast_sign_loss)]

mod vocabulary;

use std::error::Error;
use std::fs;
use std::ops::Range;

use dsh_token_native::count::calibrated::{
    ENTRIES, MAX_PRICE, MIN_PRICE, PER_TOKEN, START, hash_index, sequence_index,
};
use vocabulary::{UNFITTED, Vocabulary};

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
#[derive(Default)]
struct Corpus {
    units: Vec<[u32; 3]>,
    /// For each character at which a token ends: the units so far and the tokens so far.
    marks: Vec<(usize, usize)>,
}

impl Corpus {
    fn add(&mut self, text: &str, vocabulary: &Vocabulary, classes: &[u8]) -> Result<(), Box<dyn Error>> {
        let (ends, earlier_tokens) = (vocabulary.token_ends(text)?, self.marks.last().map_or(0, |mark| mark.1));
        let (mut window, mut tokens) = ([0, START[0], START[1], START[2]], 0);
        for (offset, character) in text.char_indices() {
            for &unit in character.encode_utf16(&mut [0; 2]).iter() {
                window = [window[1], window[2], window[3], unit];
                let sequence = sequence_index(window.map(|unit| classes[usize::from(unit)].into()));
                let indices = [unit, sequence, hash_index(window)].map(usize::from);
                self.units.push(std::array::from_fn(|table| (table * ENTRIES + indices[table]) as u32));
            }
            let end = offset + character.len_utf8();
            tokens += ends[tokens..].iter().take_while(|&&token_end| token_end <= end).count();
            if tokens > 0 && ends[tokens - 1] == end {
                self.marks.push((self.units.len(), earlier_tokens + tokens));
            }
        }
        Ok(())
    }

    /// Runs and their tokens, cut and shuffled differently for each `epoch`.
    fn runs(&self, epoch: usize) -> Vec<(Range<usize>, f32)> {
        let cuts: Vec<_> = self.marks.iter().skip(epoch * 3 % RUN_TOKENS).step_by(RUN_TOKENS).collect();
        let mut runs: Vec<_> =
            cuts.windows(2).map(|pair| (pair[0].0..pair[1].0, (pair[1].1 - pair[0].1) as f32)).collect();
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

fn main() -> Result<(), Box<dyn Error>> {
    let [_, vocabulary, folder, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: calibration <qwen.tiktoken> <folder of texts> <output>".into());
    };
    let vocabulary = Vocabulary::parse(&fs::read_to_string(vocabulary)?)?;
    let classes: Vec<u8> = (0..=u16::MAX).map(|unit| vocabulary.class_of(unit)).collect();

    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let mut corpus = Corpus::default();
    for path in paths {
        corpus.add(&fs::read_to_string(path)?, &vocabulary, &classes)?;
    }
    eprintln!("fitting {} UTF-16 units", corpus.units.len());

    let mut weights = (0..=u16::MAX).map(|unit| vocabulary.prior(unit)).collect::<Result<Vec<_>, _>>()?;
    weights.resize(3 * ENTRIES, 0.0);
    fit(&corpus, &mut weights);

    let (unsigned, signed) = weights.split_at(ENTRIES);
    let mut tables: Vec<u8> =
        classes.iter().zip(unsigned).flat_map(|(&class, weight)| [class, (weight * SCALE).round() as u8]).collect();
    tables.extend(signed.iter().map(|weight| ((weight * SCALE).round() as i8).cast_unsigned()));
    Ok(fs::write(output, tables)?)
}
