//! Finds the end of an `nfo { ... }` block, and the NML expressions in it. All else in it is for the parser of NFO.

use std::ops::Range;

/// `text` starts after the block's opening brace. Calls `link` for each expression with its braces, and gives the
/// length up to and including the closing brace, if there is one.
pub fn scan(text: &[u8], mut link: impl FnMut(Range<usize>)) -> Option<usize> {
    let mut at = 0;
    loop {
        let rest = &text[at..];
        at += match rest {
            [] => return None,
            [b'}', ..] => return Some(at + 1),
            [b'{', ..] => {
                let length = memchr::memchr(b'}', rest)? + 1;
                link(at..at + length);
                length
            }
            [b'/', b'/', ..] | [b'#' | b';', ..] => memchr::memchr(b'\n', rest)?,
            [b'"', ..] => string_length(rest),
            _ => 1,
        };
    }
}

/// A string that is left open ends with its line.
fn string_length(text: &[u8]) -> usize {
    let mut length = 1;
    loop {
        match text[length..] {
            [] | [b'\n', ..] => return length,
            [b'"', ..] => return length + 1,
            [b'\\', b'"' | b'\\', ..] => length += 2,
            _ => length += 1,
        }
    }
}
