//! `// grfc: allow(rule)` for what follows, and `// grfc: allow-file(rule)`.

use super::Rule;
use crate::diagnostics::{Diagnostics, Severity};
use crate::nml::syntax::lexer::{self, Token};
use crate::source::{File, Sources, Span};
use rustc_hash::FxHashMap;

const MARK: &[u8] = b"grfc:";

/// The stretches of one file in which each rule, or `all`, is allowed; in order and without overlap.
#[derive(Default)]
struct Allowances(FxHashMap<&'static str, Vec<Span>>);

/// Drops the warnings that a comment allows. Only the files that have a warning are searched.
pub fn apply(diagnostics: &mut Diagnostics, sources: &Sources) {
    let mut by_file = FxHashMap::default();
    let mut faulty = Diagnostics::default();
    diagnostics.0.retain(|said| {
        let span = said.primary.span;
        let uses = sources.trail(span).into_iter().map(|step| step.site);
        let mut is_allowed = |place: Span| {
            sources.file_at(place).is_some_and(|file| {
                let allowances = by_file.entry(file.start()).or_insert_with(|| Allowances::find(file, &mut faulty));
                allowances.covers(said.code, place.start) || allowances.covers("all", place.start)
            })
        };
        said.severity == Severity::Error || !std::iter::once(sources.origin(span)).chain(uses).any(&mut is_allowed)
    });
    diagnostics.append(faulty);
}

impl Allowances {
    fn find(file: &File, faulty: &mut Diagnostics) -> Allowances {
        let (bytes, mut allowances) = (&file.bytes[..], Allowances::default());
        for at in memchr::memmem::find_iter(bytes, MARK) {
            let before = bytes[..at].trim_ascii_end();
            let Some(code) = ["//", "/*", "#"].iter().find_map(|opener| before.strip_suffix(opener.as_bytes())) else {
                continue;
            };
            let line = memchr::memrchr(b'\n', code).map_or(0, |end| end + 1)..line_end(bytes, at);
            let comment = file.span(at..line.end);
            let text = String::from_utf8_lossy(&bytes[at + MARK.len()..line.end]);
            let parts = text.split_once('(').and_then(|(verb, rest)| Some((verb.trim(), rest.split_once(')')?.0)));
            let (reach, names) = match parts {
                Some(("allow-file", names)) => (0..bytes.len(), names),
                Some(("allow", names)) => {
                    // After code, a comment is about its own line.
                    let from = if code[line.start..].trim_ascii().is_empty() { code.len() } else { line.start };
                    (line.start..statement_end(file, from, line.end).max(line.end), names)
                }
                _ => {
                    faulty.warning("unknown-rule", comment, "expected `allow(rule)` or `allow-file(rule)`");
                    continue;
                }
            };
            for name in names.split(',').map(str::trim) {
                match Rule::selector(name) {
                    Ok(name) => allowances.add(name, file.span(reach.clone())),
                    Err(message) => _ = faulty.warning("unknown-rule", comment, message),
                }
            }
        }
        allowances
    }

    fn add(&mut self, rule: &'static str, mut reach: Span) {
        let spans = self.0.entry(rule).or_default();
        while let Some(earlier) = spans.pop_if(|earlier| earlier.end >= reach.start) {
            reach = Span::new(earlier.start.min(reach.start), earlier.end.max(reach.end));
        }
        spans.push(reach);
    }

    fn covers(&self, rule: &str, offset: u32) -> bool {
        let next = |spans: &Vec<Span>| spans.get(spans.partition_point(|span| span.end < offset)).copied();
        self.0.get(rule).and_then(next).is_some_and(|span| span.start <= offset)
    }
}

fn line_end(bytes: &[u8], from: usize) -> usize {
    memchr::memchr(b'\n', &bytes[from..]).map_or(bytes.len(), |length| from + length)
}

/// Where the block, statement or line that starts at `from` ends. Files other than NML go by lines.
fn statement_end(file: &File, from: usize, comment_end: usize) -> usize {
    let (bytes, name) = (&file.bytes[..], file.name.to_ascii_lowercase());
    let next = bytes.len() - bytes[comment_end..].trim_ascii_start().len();
    if ["lng", "nfo", "txt"].iter().any(|ending| name.ends_with(ending)) || bytes[next..].starts_with(b"#") {
        return line_end(bytes, next);
    }
    let mut tokens = lexer::tokens(&bytes[from..]).filter(|(token, _)| !token.is_trivia()).peekable();
    let mut depth = 0;
    while let Some((token, range)) = tokens.next() {
        let end = from + range.end;
        match token {
            Token::OpenParen | Token::OpenBracket | Token::OpenBrace => depth += 1,
            Token::CloseParen | Token::CloseBracket | Token::CloseBrace => depth -= 1,
            _ => {}
        }
        let mut following = || tokens.peek().map_or(&b""[..], |(_, range)| &bytes[from + range.start..]);
        let is_last = match bytes[end - 1] {
            _ if depth != 0 => depth < 0,
            b';' | b',' => true,
            b'}' => !following().starts_with(b"else"),
            // A sprite, a `produce` and the use of a template end with their bracket.
            b')' | b']' => following().first().is_some_and(|&next| next.is_ascii_alphabetic() || b"[_".contains(&next)),
            _ => false,
        };
        if is_last {
            return end - 1;
        }
    }
    bytes.len()
}
