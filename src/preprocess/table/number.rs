//! Numbers and dates as people and spreadsheets write them, in NML's spelling.

/// What can stand between the groups of a number's digits, besides a point and a comma.
const GROUP_MARKS: [char; 6] = [' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’'];

pub struct Number {
    /// Digits, with a `-` and a `.` where needed.
    pub spelling: String,
    /// The decimal mark of whoever wrote it, if this number shows that.
    pub decimal: Option<char>,
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// As a spreadsheet shows it: the last digits of a calculated number are noise.
pub fn spell(number: f64) -> String {
    format!("{number:.14e}").parse().map_or(number, |rounded: f64| rounded + 0.0).to_string()
}

/// `None` for a text that is no number, and a reason for one that may be either of two.
/// `decimal` is the table's decimal mark, if that is known.
pub fn read(text: &str, decimal: Option<char>) -> Option<Result<Number, String>> {
    let (sign, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(digits) => ("-", digits),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    if is_digits(digits) {
        return Some(Ok(Number { spelling: format!("{sign}{digits}"), decimal: None }));
    }
    if !digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    if digits.contains(['e', 'E']) {
        let number = format!("{sign}{}", digits.replace(',', ".")).parse().ok().filter(|it: &f64| it.is_finite())?;
        return Some(Ok(Number { spelling: spell(number), decimal: None }));
    }
    let is_mark = |next: char| matches!(next, '.' | ',') || GROUP_MARKS.contains(&next);
    let (before, after) = digits.rsplit_once(is_mark)?;
    let last_mark = digits[before.len()..].chars().next()?;
    let as_whole = ungroup(digits).map(|whole| Number {
        spelling: format!("{sign}{whole}"),
        decimal: [('.', ','), (',', '.')].into_iter().find(|pair| pair.0 == last_mark).map(|pair| pair.1),
    });
    let whole = match before {
        _ if GROUP_MARKS.contains(&last_mark) || before.contains(last_mark) => None,
        "" if is_digits(after) => Some("0".to_owned()),
        _ if is_digits(before) => Some(before.to_owned()),
        _ => ungroup(before),
    };
    let as_fraction = whole.filter(|_| after.is_empty() || is_digits(after)).map(|whole| {
        let spelling = match after.trim_end_matches('0') {
            "" => format!("{sign}{whole}"),
            fraction => format!("{sign}{whole}.{fraction}"),
        };
        Number { spelling, decimal: (!after.is_empty()).then_some(last_mark) }
    });
    match (as_whole, as_fraction, decimal) {
        (Some(whole), Some(fraction), None) => {
            Some(Err(format!("may mean {} or {}; write `{0}` or `{text}0`", whole.spelling, fraction.spelling)))
        }
        (Some(whole), Some(_), Some(decimal)) if decimal != last_mark => Some(Ok(whole)),
        (whole, fraction, _) => fraction.or(whole).map(Ok),
    }
}

/// The digits of `1,200,000`, if one mark parts them in threes.
fn ungroup(text: &str) -> Option<String> {
    let mark = text.chars().find(|next| !next.is_ascii_digit())?;
    let (first, rest) = text.split_once(mark)?;
    let is_grouped = (matches!(mark, '.' | ',') || GROUP_MARKS.contains(&mark))
        && matches!(first.as_bytes(), [b'1'..=b'9', more @ ..] if more.len() < 3)
        && rest.split(mark).all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| text.replace(mark, ""))
}

/// `None` for a text that is not like a date, and a reason for one whose order is in doubt.
/// NML would otherwise take `1950-01-02` for a subtraction.
pub fn date(text: &str) -> Option<Result<String, String>> {
    let day = text.strip_suffix("00:00:00").and_then(|day| day.strip_suffix([' ', 'T'])).unwrap_or(text);
    let parts: Vec<&str> = day.split(['-', '/', '.', ':']).collect();
    if parts.len() < 2 || !parts.iter().all(|part| is_digits(part)) {
        return None;
    }
    let numbers: Option<Vec<u32>> = parts.iter().map(|part| part.parse().ok()).collect();
    Some(match numbers.as_deref() {
        Some([year, month, day]) if parts[0].len() == 4 => Ok(format!("date({year}, {month}, {day})")),
        _ => {
            Err("may be a date or a calculation; write a date as `1950-12-31`, or a calculation as `3 - 1`".to_owned())
        }
    })
}
