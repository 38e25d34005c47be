//! The game's plural rules, for numbers that are known at compile time.

/// How many words a `{P}` has under each `##plural` rule.
pub const FORM_COUNTS: [usize; 15] = [2, 1, 2, 3, 5, 3, 3, 3, 4, 2, 3, 2, 4, 4, 3];

/// Which word, from 0, goes with a number.
pub fn form(rule: u8, number: i32) -> usize {
    let number = number.unsigned_abs();
    let (last, last_two) = (number % 10, number % 100);
    let ends_in_one = last == 1 && last_two != 11;
    let ends_in_few = matches!(last, 2..=4) && !matches!(last_two, 12..=14);
    // The first condition that holds picks its word; the last word serves for all other numbers.
    let conditions: &[bool] = match rule {
        0 => &[number == 1],
        2 => &[matches!(number, 0 | 1)],
        3 => &[ends_in_one, number != 0],
        4 => &[number == 1, number == 2, number < 7, matches!(number, 7..=10)],
        5 => &[ends_in_one, last >= 2 && !matches!(last_two, 12..=19)],
        6 => &[ends_in_one, ends_in_few],
        7 => &[number == 1, ends_in_few],
        8 => &[last_two == 1, last_two == 2, matches!(last_two, 3 | 4)],
        9 => &[ends_in_one],
        10 => &[number == 1, matches!(number, 2..=4)],
        11 => &[matches!(last, 0 | 1 | 3 | 6..=8)],
        12 => &[number == 1, number == 0 || matches!(last_two, 2..=10), matches!(last_two, 11..=19)],
        13 => &[matches!(number, 1 | 11), matches!(number, 2 | 12), matches!(number, 3..=19)],
        14 => &[number == 1, number == 0 || matches!(last_two, 1..=19)],
        _ => &[],
    };
    conditions.iter().position(|&holds| holds).unwrap_or(conditions.len())
}

/// The word that nmlc 0.9.0 takes, which is not always the game's.
pub fn form_of_nmlc(rule: u8, number: i32) -> usize {
    // Its remainders of a negative number count up from the hundred below.
    let number = if number < 0 { 100 + number.rem_euclid(100) } else { number };
    match (rule, number, form(rule, number)) {
        (3, _, word @ 1..) => 3 - word,
        (4, 0, _) => 4,
        (7, 0, _) => 0,
        (7, 1, _) => 2,
        (.., word) => word,
    }
}
