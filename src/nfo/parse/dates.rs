//! Dates in escapes, which may be written with the year or the day first.

/// The year from which bytes and words count.
pub const FIRST_YEAR: i64 = 1920;

/// Years of two digits are those from 1932 to 2000.
pub fn since_1920(first: i64, month: i64, last: i64) -> Option<i64> {
    let (year, day) = if matches!(last, 0 | 32..100 | FIRST_YEAR..) { (last, first) } else { (first, last) };
    let year = match year {
        0 => 2000,
        32..100 => year + 1900,
        _ => year,
    };
    Some(days(year, month, day)? - days(FIRST_YEAR, 1, 1)?)
}

pub fn since_year_zero(first: i64, month: i64, last: i64) -> Option<i64> {
    if last > 31 { days(last, month, first) } else { days(first, month, last) }
}

fn days(year: i64, month: i64, day: i64) -> Option<i64> {
    crate::spec::Date { year, month, day }.days()
}
