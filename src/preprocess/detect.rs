//! Tells whether a source uses the preprocessor.

use super::scan::{scan, word_end};

const OPENING_DIRECTIVES: [&[u8]; 9] =
    [b"include", b"define", b"undef", b"if", b"ifdef", b"ifndef", b"error", b"warning", b"pragma"];

/// Whether a text has a directive other than a line marker, outside comments and strings.
pub fn is_needed(bytes: &[u8]) -> bool {
    // Comments and strings are only traced as far as the last line that looks like a directive.
    let mut traced = 0;
    memchr::memchr_iter(b'#', bytes).filter(|&hash| looks_like_directive(bytes, hash)).any(|hash| {
        while let Some(next) = bytes.get(traced..hash).and_then(|rest| memchr::memchr3(b'/', b'"', b'\'', rest)) {
            traced += next + scan(&bytes[traced + next..]).1;
        }
        traced <= hash
    })
}

fn looks_like_directive(bytes: &[u8], hash: usize) -> bool {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    if !matches!(bytes[..hash].iter().rfind(|byte| !is_blank(byte)), None | Some(b'\n' | b'\r')) {
        return false;
    }
    let start = hash + 1 + bytes[hash + 1..].iter().take_while(is_blank).count();
    let end = word_end(bytes, start);
    // NFO has comments that start with `#`, such as `# define the cargo table`.
    let is_prose =
        start > hash + 1 && bytes[end..].iter().find(|byte| !is_blank(byte)).is_some_and(u8::is_ascii_lowercase);
    let line = bytes[end..].split(|&byte| byte == b'\n').next().unwrap_or_default();
    match &bytes[start..end] {
        // These are common words, so the rest of the line must fit too.
        b"for" if !is_prose => super::names(line).skip(1).take(2).any(|word| word == b"in"),
        b"string" => start == hash + 1 && line.contains(&b'"'),
        b"endfor" => true,
        word => OPENING_DIRECTIVES.contains(&word) && !is_prose,
    }
}
