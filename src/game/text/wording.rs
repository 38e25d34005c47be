//! How the game itself words numbers, dates and amounts in English.

use crate::game::strings::*;
use crate::spec::originals::{CARGO_WORDS, INDUSTRIES, Measure, house};
use crate::spec::{Date, Unit};

const MONTHS: &str = "January February March April May June July August September October November December";

/// `-12,345`
pub fn number(number: i64) -> String {
    let mut text = number.unsigned_abs().to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if number < 0 { format!("-{text}") } else { text }
}

pub fn money(pounds: i64) -> String {
    let text = number(pounds);
    text.strip_prefix('-').map_or_else(|| format!("£{text}"), |amount| format!("-£{amount}"))
}

pub fn with_unit(amount: i64, unit: &str) -> String {
    format!("{}\u{A0}{unit}", number(amount))
}

pub fn counted(amount: i64, noun: &str) -> String {
    with_unit(amount, noun) + if amount == 1 { "" } else { "s" }
}

pub fn speed(internal: i64) -> String {
    with_unit(Unit::KILOMETRES_AN_HOUR.shown_speed(internal), Unit::KILOMETRES_AN_HOUR.name)
}

/// The game counts in imperial horsepower and shows metric.
pub fn power(internal: i64) -> String {
    with_unit((internal as f64 * 1.01387).round() as i64, "hp")
}

fn month_name(date: Date) -> &'static str {
    MONTHS.split(' ').nth(date.month as usize - 1).unwrap_or_default()
}

/// `March 1950`
pub fn month(days: i64) -> String {
    let date = Date::from_days(days);
    format!("{} {}", month_name(date), date.year)
}

/// `2nd Mar 1950`
pub fn day(days: i64) -> String {
    let date = Date::from_days(days);
    let ending = match date.day {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    format!("{}{ending} {:.3} {}", date.day, month_name(date), date.year)
}

/// One of the game's own strings. The model has those about cargos, industries and houses; others show as their id.
pub fn game_string(id: u16, amount: impl FnOnce() -> i64) -> String {
    let cargo = |first: u16| CARGO_WORDS.get(usize::from(id.checked_sub(first)?));
    if let Some(words) = cargo(CARGO_UNITS).or(cargo(CARGO_QUANTITIES)) {
        let (amount, singular) = (amount(), words.singular.to_lowercase());
        let units = match words.measure {
            Measure::Tonnes => counted(amount, "tonne"),
            Measure::Litres => counted(1000 * amount, "litre"),
            Measure::Bags => counted(amount, "bag"),
            Measure::Crates => counted(amount, "crate"),
            Measure::Items => counted(amount, "item"),
            Measure::Count => {
                return with_unit(amount, &if amount == 1 { singular } else { words.plural.to_lowercase() });
            }
        };
        return if id < CARGO_QUANTITIES { units } else { format!("{units} of {}", words.plural.to_lowercase()) };
    }
    let industry = id.checked_sub(INDUSTRY_NAMES).and_then(|index| INDUSTRIES.get(usize::from(index)));
    let known = (cargo(CARGO_PLURALS).map(|words| words.plural))
        .or(cargo(CARGO_SINGULARS).map(|words| words.singular))
        .or(cargo(CARGO_ABBREVIATIONS).map(|words| words.abbreviation))
        .or(industry.map(|industry| industry.name))
        .or(house::name(id))
        .or((id < CARGO_PLURALS).then_some(""));
    known.map_or_else(|| format!("(the game's string 0x{id:04X})"), str::to_owned)
}
