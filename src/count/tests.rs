use proptest::prelude::*;

use super::*;
use crate::promises::{COUNTERS, count};
use crate::strategies::{any_counter, seeded, wild_text};

/// The classic rule as the manual states it.
fn plain_classic(text: &str) -> usize {
    let is_han = |c: char| matches!(c, '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}');
    text.chars().map(|c| if is_han(c) { 60 } else { 25 }).sum::<usize>().div_ceil(100)
}

/// A rule with ranges that start and end at every kind of place in UTF-8.
struct Ragged;

impl kernel::Rule for Ragged {
    const OTHER: u8 = 3;
    const ASTRAL: u8 = 10;
    const RANGES: &[(u16, u16, u8)] =
        &[(0x0370, 0x07BF, 8), (0x07F1, 0x0801, 9), (0x08A0, 0x0FFF, 31), (0xAC01, 0xD7AF, 20)];
}

fn plain_price<R: kernel::Rule>(character: char) -> u64 {
    let Ok(unit) = u16::try_from(u32::from(character)) else { return R::ASTRAL.into() };
    R::RANGES.iter().find(|range| (range.0..=range.1).contains(&unit)).map_or(R::OTHER, |range| range.2).into()
}

fn estimate<E: Estimate>(units: &[u16]) -> usize {
    let mut estimate = E::default();
    estimate.add(&mut units.to_vec());
    estimate.tokens()
}

#[test]
fn the_kernels_price_every_character_as_their_plain_twins_do() {
    for character in ('\0'..='\u{FFFF}').chain(['\u{10000}', '\u{20BB7}', char::MAX]) {
        let text = character.to_string().repeat(20);
        let units: Vec<_> = text.encode_utf16().collect();
        assert_eq!(count(&Counter::Classic, &text), plain_classic(&text), "{character:?}");
        assert_eq!(estimate::<ClassicEstimate>(&units), plain_classic(&text), "{character:?}");
        let ragged = 20 * plain_price::<Ragged>(character);
        assert_eq!(kernel::sum_utf16::<Ragged>(&units), ragged, "{character:?}");
        assert_eq!(kernel::sum_utf8::<Ragged>(text.as_bytes()), ragged, "{character:?}");
    }
}

#[test]
fn a_pair_or_a_han_character_is_priced_right_across_every_block_boundary() {
    for before in (0..70).chain(1015..1030).chain(2040..2055) {
        let text = "x".repeat(before) + &"🦉山".repeat(7);
        assert_eq!(estimate::<ClassicEstimate>(&text.encode_utf16().collect::<Vec<_>>()), plain_classic(&text));
        assert_eq!(count(&Counter::Classic, &text), plain_classic(&text));
    }
}

#[test]
fn a_long_text_priced_in_shares_has_the_price_of_the_whole() {
    let sentence = "Tea, 绿茶 and чай 🦉🦉.\n";
    let sentences = sentence.repeat(2 * calibrated::SHARE_BYTES / sentence.len() + 1);
    for shift in 0..sentence.len() {
        let text = "x".repeat(shift) + &sentences;
        assert_eq!(calibrated::sum_in_shares(&text).unwrap(), calibrated::sum_utf8(&text), "{shift}");
    }
}

#[test]
fn a_long_text_counted_in_parts_has_the_count_of_the_whole() {
    let Counter::Exact(tokenizer) = &COUNTERS[2] else { unreachable!() };
    let text = "abe abe aaaaa b.\nab e a\n\n".repeat(20_000);
    assert_eq!(count(&COUNTERS[2], &text), tokenizer.encode(&text, &mut Vec::new()).unwrap().len());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn utf16_with_lone_surrogates_costs_what_its_utf8_does(
        units in prop::collection::vec(prop_oneof![0..0x80_u16, 0xD7F0..0xE010_u16, any::<u16>()], 0..2500),
    ) {
        let text = String::from_utf16_lossy(&units);
        prop_assert_eq!(estimate::<ClassicEstimate>(&units), plain_classic(&text));
        prop_assert_eq!(count(&Counter::Classic, &text), plain_classic(&text));
        let calibrated = round_up(calibrated::plain_sum(&text), calibrated::PER_TOKEN);
        prop_assert_eq!(estimate::<CalibratedEstimate>(&units), calibrated);
        prop_assert_eq!(count(&Counter::Calibrated, &text), calibrated);
        let ruler = Ruler::new(&text, &Counter::Calibrated, 1, Control::unwatched()).unwrap();
        prop_assert_eq!(ruler.estimate(0..text.len()), calibrated);
        prop_assert_eq!(utf16_units(text.as_bytes()), units.len());
        prop_assert_eq!(code_points(&text), text.chars().count());
    }

    #[test]
    fn a_ruler_counts_any_range_as_a_text_of_its_own(
        text in wild_text(), a in 0..400_usize, b in 0..400_usize, tokens in 0..40_usize, counter in any_counter(),
    ) {
        let ruler = Ruler::new(&text, &counter, tokens, Control::unwatched()).unwrap();
        let (start, end) = (text.floor_char_boundary(a.min(b)), text.floor_char_boundary(a.max(b)));
        prop_assert_eq!(ruler.count(start..end).unwrap(), count(&counter, &text[start..end]));
        if !ruler.is_sampled() {
            let reach = ruler.reach(start, tokens);
            prop_assert!(count(&counter, &text[start..reach]) <= tokens);
            prop_assert!(reach == text.len() || count(&counter, &text[start..text.ceil_char_boundary(reach + 1)]) > tokens);
        }
    }
}
