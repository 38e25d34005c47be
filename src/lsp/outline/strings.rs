//! The outline of a language file.

use super::{Context, Definition, Kind, Mention, Outline, Plain, Role, is_word_byte};

pub fn of_strings(text: &[u8]) -> Outline {
    let mut outline = Outline::default();
    let mut next = 0;
    for line in text.split(|byte| matches!(byte, b'\n' | b'\r')) {
        let end = next + line.len();
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii_start();
        let start = end - line.len();
        next = end + 1;
        let word_at = |at: usize| at..at + text[at..end].iter().take_while(|&&byte| is_word_byte(byte)).count();
        let mut mention = |range, role| outline.mentions.push(Mention { range, role, context: Context::default() });
        match line {
            [] => {}
            [b'#', b'#', ..] => outline.plain.push((Plain::Keyword, start..word_at(start + 2).end)),
            [b'#', ..] => outline.plain.push((Plain::Comment, start..end)),
            _ => {
                let name = start..start + line.iter().take_while(|byte| !b":. \t".contains(byte)).count();
                if name.is_empty() {
                    continue;
                }
                let is_case = text[name.end..end].starts_with(b".");
                mention(name.clone(), if is_case { Role::String } else { Role::Defines(Kind::String) });
                for brace in memchr::memchr_iter(b'{', &text[name.end..end]).map(|at| name.end + at + 1) {
                    // `{1:COMMA}` says which argument is meant.
                    let first = word_at(brace);
                    let code = if text[first.end..end].starts_with(b":") { word_at(first.end + 1) } else { first };
                    if !code.is_empty() {
                        mention(code, Role::Code);
                    }
                }
                if !is_case {
                    outline.definitions.push(Definition::new(Kind::String, name, start..end));
                }
            }
        }
    }
    outline
}
