//! Where C's tokens begin and end. They are not NML's: `0..N` and `0x0E+N` are one number each.

use super::token::Kind;

const IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte: u8 = 0;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

/// The kind and length of what `text`, which is not empty, starts with.
#[inline(always)]
pub fn scan(text: &[u8]) -> (Kind, usize) {
    match text {
        [b' ' | b'\t' | b'\r' | b'\x0B' | b'\x0C' | 0, rest @ ..] => (Kind::Blank, 1 + blanks(rest)),
        [b'\n', ..] => (Kind::Newline, 1),
        [b'(', ..] => (Kind::Open, 1),
        [b')', ..] => (Kind::Close, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b';' | b'{' | b'}' | b'[' | b']' | b'?' | b'~', ..] => (Kind::Punctuator, 1),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number(text)),
        [b'"' | b'\'', ..] => quoted(text, 0),
        [b'L' | b'U' | b'u', b'"' | b'\'', ..] => quoted(text, 1),
        [b'u', b'8', b'"', ..] => quoted(text, 2),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', ..] => (Kind::Name, word_end(text, 1)),
        _ => symbol(text),
    }
}

/// The length of the token that `text`, which is not empty, starts with.
pub fn token_length(text: &[u8]) -> usize {
    scan(text).1
}

/// As [`token_length`], but with all that a loop reads together with that token: `row.id`, `STR_ ## row.id`.
pub fn reference_length(text: &[u8]) -> usize {
    let past_blanks = |at: usize| at + text[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let operand_end = |at: usize| match (at < text.len()).then(|| scan(&text[at..]))? {
        (Kind::Name, length) if text.get(at + length) == Some(&b'.') => {
            Some(word_end(text, at + length + 1)).filter(|&end| end > at + length + 1).or(Some(at + length))
        }
        (Kind::Name | Kind::Number | Kind::String, length) => Some(at + length),
        _ => None,
    };
    let Some(mut end) = operand_end(0) else { return token_length(text) };
    while text[past_blanks(end)..].starts_with(b"##")
        && let Some(next) = operand_end(past_blanks(past_blanks(end) + 2))
    {
        end = next;
    }
    end
}

/// The name before the point that a text ends in: `row` for `power: row.`.
pub fn name_before_point(text: &[u8]) -> Option<&[u8]> {
    let before = text.strip_suffix(b".")?;
    let name = &before[before.iter().rposition(|&byte| !IS_WORD[usize::from(byte)]).map_or(0, |other| other + 1)..];
    name.first().is_some_and(|first| !first.is_ascii_digit()).then_some(name)
}

/// How far it is to the first line break that no backslash or comment hides.
pub fn logical_line_length(text: &[u8]) -> usize {
    let mut at = 0;
    while at < text.len() {
        let last_mark = || text[..at].iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | b'\r'));
        if text[at] == b'\n' && last_mark() != Some(&b'\\') {
            break;
        }
        at += token_length(&text[at..]);
    }
    at
}

/// Continued lines are often padded to a column, so spaces are passed eight at a time.
#[inline(always)]
fn blanks(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(&chunk) = text[length..].first_chunk() {
        let others = u64::from_le_bytes(chunk) ^ u64::from_le_bytes([b' '; 8]);
        length += others.trailing_zeros() as usize / 8;
        if others != 0 {
            break;
        }
    }
    length
}

fn symbol(text: &[u8]) -> (Kind, usize) {
    match text {
        [b'/', b'/', ..] => (Kind::Comment, memchr::memchr(b'\n', text).unwrap_or(text.len())),
        [b'/', b'*', rest @ ..] => match memchr::memchr_iter(b'/', rest).find(|&at| rest[..at].ends_with(b"*")) {
            Some(at) => (Kind::Comment, at + 3),
            None => (Kind::UnclosedComment, text.len()),
        },
        [b'#', b'#', ..] => (Kind::Paste, 2),
        [b'#', ..] => (Kind::Hash, 1),
        [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => (Kind::Punctuator, 3),
        [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^', b'=', ..]
        | [b'-' | b':' | b'%', b'>', ..]
        | [b'<', b':' | b'%', ..] => (Kind::Punctuator, 2),
        [first @ (b'<' | b'>' | b'+' | b'-' | b'&' | b'|' | b':'), second, ..] if first == second => {
            (Kind::Punctuator, 2)
        }
        [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b':' | b'.', ..] => {
            (Kind::Punctuator, 1)
        }
        _ => match word_end(text, 0) {
            0 => (Kind::Other, first_character(text).map_or(1, char::len_utf8)),
            end => (Kind::Name, end),
        },
    }
}

fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

#[inline(always)]
pub fn word_end(text: &[u8], mut at: usize) -> usize {
    loop {
        at += text[at..].iter().take_while(|&&byte| IS_WORD[usize::from(byte)]).count();
        if text.get(at).is_none_or(u8::is_ascii) {
            return at;
        }
        match first_character(&text[at..]) {
            Some(letter) if letter.is_alphanumeric() => at += letter.len_utf8(),
            _ => return at,
        }
    }
}

fn number(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at = word_end(text, at + 1);
        match text[at - 1..] {
            [_, b'.', ..] | [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] => {}
            _ => return at,
        }
    }
}

fn quoted(text: &[u8], open: usize) -> (Kind, usize) {
    let quote = text[open];
    let mut at = open + 1;
    loop {
        match text[at..] {
            [] | [b'\n' | b'\r', ..] => return (Kind::Other, at),
            [b'\\', escaped, ..] if escaped != b'\n' => at += 2,
            [byte, ..] if byte == quote => return (if quote == b'"' { Kind::String } else { Kind::Character }, at + 1),
            _ => at += 1,
        }
    }
}

/// Whether two tokens that a macro made neighbours get a blank between them, lest they read as one.
///
/// NML and NFO split text in other places than C, so this takes exactly gcc's pairs, not just the necessary ones.
pub fn need_parting((left_kind, left): (Kind, &[u8]), (right_kind, right): (Kind, &[u8])) -> bool {
    let sign = matches!(right_kind, Kind::Punctuator | Kind::Hash | Kind::Paste).then(|| right[0]);
    let plain_quote = matches!(right_kind, Kind::String | Kind::Character) && matches!(right[0], b'"' | b'\'');
    let followers: &[u8] = match (left_kind, left) {
        (Kind::Name, _) if right_kind == Kind::Number => return word_end(right, 0) == right.len(),
        (Kind::Name, _) => return right_kind == Kind::Name || plain_quote,
        (Kind::Number, _) if matches!(right_kind, Kind::Number | Kind::Name) || plain_quote && right[0] == b'\'' => {
            return true;
        }
        (Kind::Number, _) => b".+-",
        (Kind::Other, b"\\") => return right_kind == Kind::Name,
        (_, b".") if right_kind == Kind::Number => return true,
        (_, b".") => b".%",
        (_, b"=" | b"!" | b"*" | b"^" | b"<<" | b">>") => b"=",
        (_, b">") => b"=>",
        (_, b"<") => b"=<%:",
        (_, b"<=") => b">",
        (_, b"+") => b"=+",
        (_, b"-") => b"=->",
        (_, b"/") => b"=/*",
        (_, b"%") => b"=:%",
        (_, b"&") => b"=&",
        (_, b"|") => b"=|",
        (_, b":") => b":>",
        (_, b"->") => b"*",
        (_, b"#") => b"#%",
        _ => b"",
    };
    sign.is_some_and(|sign| followers.contains(&sign))
}
