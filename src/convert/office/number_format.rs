//! Shows a cell's number as its format says: with its digits, its separators and its unit, or as a date.
//!
//! Dates and times are always written as in ISO 8601, and a negative number always has a minus sign. A number in a
//! rarer format, such as a fraction, is shown in full.

use std::fmt::Write;

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

#[derive(Clone, Default)]
pub enum NumberFormat {
    #[default]
    General,
    Digits(Digits),
    Moment {
        has_date: bool,
        has_time: bool,
    },
    /// Hours that go on past 24.
    Duration,
}

#[derive(Clone, Default)]
pub struct Digits {
    before: String,
    after: String,
    /// What the number is multiplied by is ten to this power: 2 for `%`, -3 for thousands.
    exponent: i32,
    least_whole_places: usize,
    decimals: usize,
    least_decimals: usize,
    is_grouped: bool,
}

/// A format's code is read this far. Excel allows no more.
const MAX_CODE_CHARACTERS: usize = 255;

/// The characters of the first section of a format's code, each with whether it is literal text.
fn symbols(code: &str) -> Vec<(char, bool)> {
    let (mut symbols, mut rest) = (Vec::new(), code.chars().take(MAX_CODE_CHARACTERS));
    while let Some(symbol) = rest.next().filter(|&symbol| symbol != ';') {
        match symbol {
            '"' => symbols.extend(rest.by_ref().take_while(|&next| next != '"').map(|next| (next, true))),
            '\\' => symbols.extend(rest.next().map(|next| (next, true))),
            // Padding.
            '_' | '*' => drop(rest.next()),
            // A currency such as `[$€-407]`, elapsed time, a colour or a condition.
            '[' => {
                let inside: String = rest.by_ref().take_while(|&next| next != ']').collect();
                let currency = inside.strip_prefix('$').and_then(|currency| currency.split('-').next());
                symbols.extend(currency.unwrap_or_default().chars().map(|next| (next, true)));
                symbols.extend(inside.chars().all(|unit| "hmsHMS".contains(unit)).then_some(('[', false)));
            }
            _ => symbols.push((symbol, false)),
        }
    }
    symbols
}

impl NumberFormat {
    /// One of the formats that a workbook names by number only.
    pub fn built_in(id: usize) -> Self {
        Self::parse(match id {
            1 => "0",
            2 => "0.00",
            3 | 5 | 6 | 37 | 38 | 41 | 42 => "#,##0",
            4 | 7 | 8 | 39 | 40 | 43 | 44 => "#,##0.00",
            9 => "0%",
            10 => "0.00%",
            14..=17 | 27..=31 | 36 | 50..=54 | 57 | 58 => "y",
            18..=21 | 32..=35 | 45 | 47 | 55 | 56 => "h",
            22 => "y h",
            46 => "[h]",
            _ => "",
        })
    }

    pub fn parse(code: &str) -> Self {
        let symbols = symbols(code);
        let pattern: String =
            symbols.iter().filter(|symbol| !symbol.1).map(|symbol| symbol.0.to_ascii_lowercase()).collect();
        let has_time = pattern.contains(['h', 's']);
        let has_date = pattern.contains(['y', 'd']) || (pattern.contains('m') && !has_time);
        let is_digit = |symbol: &(char, bool)| matches!(symbol, ('0' | '#' | '?', false));
        match (symbols.iter().position(is_digit), symbols.iter().rposition(is_digit)) {
            _ if pattern.contains('[') => Self::Duration,
            _ if has_date || has_time => Self::Moment { has_date, has_time },
            (Some(first), Some(last)) if !pattern.contains(['e', '/']) => {
                let text = |symbols: &[(char, bool)]| {
                    symbols
                        .iter()
                        .filter(|symbol| !matches!(symbol, (',' | '.', false)))
                        .map(|symbol| symbol.0)
                        .collect()
                };
                let whole_length = pattern.find('.').unwrap_or(pattern.len());
                let (whole, fraction) = pattern.split_at(whole_length);
                let thousands =
                    symbols[last..].iter().filter(|symbol| **symbol == (',', false)).map(|_| -3).sum::<i32>();
                Self::Digits(Digits {
                    before: text(&symbols[..first]),
                    after: text(&symbols[last + 1..]),
                    exponent: thousands + if pattern.contains('%') { 2 } else { 0 },
                    least_whole_places: whole.matches('0').count(),
                    decimals: fraction.matches(['0', '#', '?']).count(),
                    least_decimals: fraction.matches('0').count(),
                    is_grouped: symbols[first..last].contains(&(',', false)),
                })
            }
            _ => Self::General,
        }
    }

    /// Adds the number that the file writes as `stored`. A date is a count of days.
    pub fn show(&self, stored: &str, counts_from_1904: bool, out: &mut String) {
        let start = out.len();
        let shown = stored.parse().ok().filter(|number: &f64| number.is_finite()).and_then(|number| match self {
            Self::General => None,
            Self::Digits(digits) => digits.show(number, out),
            Self::Moment { has_date, has_time } => {
                let moment = moment_of(number, counts_from_1904)?;
                match (has_date, has_time) {
                    (true, true) => write!(out, "{} {}", moment.date(), moment.time()),
                    (true, false) => write!(out, "{}", moment.date()),
                    (false, _) => write!(out, "{}", moment.time()),
                }
                .ok()
            }
            Self::Duration => {
                let seconds = duration_of(number)?.as_secs();
                write!(out, "{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60).ok()
            }
        });
        if shown.is_none() {
            out.truncate(start);
            show_in_full(stored, out);
        }
    }
}

/// Excel keeps 15 digits. It stores 17, of which the last two are noise: 0.30000000000000004.
fn show_in_full(stored: &str, out: &mut String) {
    let rounded = || format!("{:.14e}", stored.parse::<f64>().ok()?).parse::<f64>().ok();
    match (stored.len() > 15 || stored.contains('E')).then(rounded).flatten() {
        Some(number) if number == 0.0 || (1e-9..1e21).contains(&number.abs()) => out.push_str(&number.to_string()),
        _ => out.push_str(stored),
    }
}

fn duration_of(days: f64) -> Option<SignedDuration> {
    SignedDuration::try_from_secs_f64((days * 86_400.0).round()).ok().filter(|duration| !duration.is_negative())
}

fn moment_of(days: f64, counts_from_1904: bool) -> Option<DateTime> {
    let day_zero = match days {
        _ if counts_from_1904 => date(1904, 1, 1),
        // Excel counts a 29 February 1900 that never was.
        ..60.0 => date(1899, 12, 31),
        _ => date(1899, 12, 30),
    };
    DateTime::from(day_zero).checked_add(duration_of(days)?).ok()
}

impl Digits {
    fn show(&self, number: f64, out: &mut String) -> Option<()> {
        // A half rounds up, also where its binary form lies just below it.
        let size = number.abs() * 10_f64.powi(self.exponent) * (1.0 + 2.0 * f64::EPSILON);
        let digits = (size < 1e14).then(|| format!("{size:.*}", self.decimals))?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        out.extend([if number < 0.0 { "-" } else { "" }, &self.before]);
        out.extend(std::iter::repeat_n('0', self.least_whole_places.saturating_sub(whole.len())));
        for (index, digit) in whole.char_indices() {
            out.extend((self.is_grouped && index > 0 && (whole.len() - index) % 3 == 0).then_some(','));
            out.push(digit);
        }
        let fraction = &fraction[..fraction.trim_end_matches('0').len().max(self.least_decimals)];
        out.extend([if fraction.is_empty() { "" } else { "." }, fraction, &self.after]);
        Some(())
    }
}
