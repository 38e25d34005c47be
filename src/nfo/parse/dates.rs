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

/// Since the first day of year 0, which is a leap year.
fn days(year: i64, month: i64, day: i64) -> Option<i64> {
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let lengths = [31, 28 + i64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let month = usize::try_from(month - 1).ok()?;
    let leap_days = (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
    (year >= 0 && (1..=*lengths.get(month)?).contains(&day))
        .then(|| 365 * year + leap_days + lengths[..month].iter().sum::<i64>() + day - 1)
}
