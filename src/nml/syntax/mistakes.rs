//! Syntax errors, in the author's terms rather than the parser's.

use super::lexer::{Token, tokens};
use super::scanner::Lexeme;
use super::tree::Tree;
use crate::diagnostics::{Diagnostics, closest};
use crate::source::{File, Span};
use lalrpop_util::ParseError;
use std::convert::Infallible;

/// After so many, the file is hardly NML at all.
const MAX_REPORTED: usize = 50;

pub const KEYWORDS: [&str; 41] = [
    "alternative_sprites",
    "badgetable",
    "base_graphics",
    "basecost",
    "cargotable",
    "const",
    "deactivate",
    "disable_item",
    "else",
    "engine_override",
    "error",
    "exit",
    "font_glyph",
    "graphics",
    "grf",
    "if",
    "item",
    "livery_override",
    "param",
    "produce",
    "property",
    "railtypetable",
    "random_switch",
    "recolour_sprite",
    "replace",
    "replacenew",
    "return",
    "roadtypetable",
    "snowline",
    "sort",
    "spritegroup",
    "spritelayout",
    "spriteset",
    "string",
    "switch",
    "template",
    "tilelayout",
    "town_names",
    "tramtypetable",
    "var",
    "while",
];

pub struct Mistake {
    /// `None` is the end of the file.
    pub found: Option<(Token, Span)>,
    expected: Vec<String>,
    /// What the parser gave up to get going again.
    dropped: Span,
    /// Whether it got going by supposing a `;`.
    supposed_semicolon: bool,
}

impl Mistake {
    pub fn new(error: ParseError<u32, Lexeme, Infallible>, dropped: Span, supposed_semicolon: bool) -> Mistake {
        let found = |(start, Lexeme(token, _), end)| Some((token, Span::new(start, end)));
        let (found, expected) = match error {
            ParseError::UnrecognizedToken { token, expected } => (found(token), expected),
            ParseError::UnrecognizedEof { expected, .. } => (None, expected),
            ParseError::ExtraToken { token } => (found(token), vec![]),
            ParseError::InvalidToken { .. } => (None, vec![]),
        };
        Mistake { found, expected, dropped, supposed_semicolon }
    }

    fn expects(&self, terminal: &str) -> bool {
        self.expected.iter().any(|quoted| quoted.trim_matches('"') == terminal)
    }

    /// What should have come, in words.
    fn wanted(&self) -> String {
        if self.expects("switch") {
            return "a block or a statement".to_owned();
        }
        let mut words = Vec::new();
        if self.expects("integer") {
            words.push("a value".to_owned());
        } else if self.expects("name") {
            words.push("a name".to_owned());
        }
        let starts_value = |mark: &str| self.expects("integer") && matches!(mark, "(" | "[");
        let starts_call = |mark: &str| self.expects("+") && mark == "(";
        let marks = [":", ";", ",", "=", "(", "[", "{", ")", "]", "}"].into_iter();
        let marks = marks.filter(|mark| self.expects(mark) && !starts_value(mark) && !starts_call(mark));
        words.extend(marks.map(|mark| format!("`{mark}`")));
        match words.split_last() {
            Some((last, [])) => last.clone(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
            None => "something else".to_owned(),
        }
    }
}

/// Reports each mistake that does not merely follow from the one before, and marks the tree's gaps.
pub fn report(file: &File, mistakes: &[Mistake], tree: &mut Tree, diagnostics: &mut Diagnostics) {
    if mistakes.is_empty() {
        return;
    }
    let all = tokens(&file.bytes).filter(|(token, _)| !token.is_trivia());
    let context = Context { file, tokens: all.map(|(token, range)| (token, file.span(range))).collect() };
    let mut reported = 0;
    let mut nesting = Nesting::default();
    for mistake in mistakes {
        let index = match mistake.found {
            Some((_, span)) => context.index_at(span.start),
            None => context.tokens.len(),
        };
        nesting.advance(&context.tokens[..index]);
        let in_last_gap = mistake.found.zip(tree.gaps.last()).is_some_and(|((_, span), gap)| span.start < gap.end);
        // Recovery may have taken an inner `}` for the end of an outer block, which leaves that one's own over.
        let spare_brace = matches!(mistake.found, Some((Token::CloseBrace, _))) && mistake.expects("switch");
        let unclosed = mistake.found.is_none() && nesting.open.is_empty();
        let follows = in_last_gap || !tree.gaps.is_empty() && (unclosed || spare_brace && !nesting.open.is_empty());
        let lacks_semicolon = context.lacks_semicolon(mistake, index);
        if !follows && reported < MAX_REPORTED {
            reported += 1;
            context.describe(mistake, index, lacks_semicolon, &nesting, diagnostics);
        }
        if !lacks_semicolon {
            add_gap(tree, context.gap(mistake, index));
        }
    }
    for gap in &tree.gaps {
        let inside = &context.tokens[context.index_at(gap.start)..context.index_at(gap.end)];
        let names = inside.iter().filter_map(|&(_, span)| tree.names.get(&context.text(span)));
        tree.names_in_gaps.extend(names);
    }
}

fn add_gap(tree: &mut Tree, mut gap: Span) {
    while let Some(last) = tree.gaps.pop_if(|last| gap.start <= last.end) {
        gap = Span::new(last.start.min(gap.start), last.end.max(gap.end));
    }
    tree.gaps.push(gap);
}

/// The braces that are open after some tokens.
#[derive(Default)]
struct Nesting {
    seen: usize,
    open: Vec<Span>,
}

impl Nesting {
    fn advance(&mut self, tokens: &[(Token, Span)]) {
        for &(token, span) in tokens.get(self.seen..).unwrap_or_default() {
            match token {
                Token::OpenBrace => self.open.push(span),
                Token::CloseBrace => _ = self.open.pop(),
                _ => {}
            }
        }
        self.seen = self.seen.max(tokens.len());
    }
}

struct Context<'a> {
    file: &'a File,
    tokens: Vec<(Token, Span)>,
}

impl Context<'_> {
    fn index_at(&self, offset: u32) -> usize {
        self.tokens.partition_point(|(_, span)| span.start < offset)
    }

    fn bytes(&self, span: Span) -> &[u8] {
        &self.file.bytes[(span.start - self.file.start()) as usize..(span.end - self.file.start()) as usize]
    }

    fn text(&self, span: Span) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(span))
    }

    fn starts_line(&self, index: usize) -> bool {
        match (index.checked_sub(1), self.tokens.get(index)) {
            (Some(before), Some((_, span))) => {
                self.bytes(Span::new(self.tokens[before].1.end, span.start)).contains(&b'\n')
            }
            _ => true,
        }
    }

    fn lacks_semicolon(&self, mistake: &Mistake, index: usize) -> bool {
        let token = |index: usize| self.tokens.get(index).map(|&(token, _)| token);
        let ends_entry = self.starts_line(index)
            || token(index) == Some(Token::CloseBrace)
            || token(index + 1) == Some(Token::Colon);
        let nothing_dropped = mistake.found.is_none_or(|(_, span)| mistake.dropped.end <= span.start);
        mistake.supposed_semicolon && mistake.expects(";") && nothing_dropped && ends_entry
    }

    /// From the start of the entry with the mistake to its end.
    fn gap(&self, mistake: &Mistake, index: usize) -> Span {
        let is_border =
            |at: &usize| matches!(self.tokens[*at].0, Token::Semicolon | Token::OpenBrace | Token::CloseBrace);
        let first =
            (0..index).rev().take_while(|at| !is_border(at) && !self.starts_line(at + 1)).last().unwrap_or(index);
        let last = (index..self.tokens.len()).find(|at| is_border(at) || self.starts_line(at + 1));
        let start = self.tokens.get(first).map_or(u32::MAX, |(_, span)| span.start).min(mistake.dropped.start);
        Span::new(start, last.map_or(0, |last| self.tokens[last].1.end).max(mistake.dropped.end).max(start))
    }

    fn describe(
        &self,
        mistake: &Mistake,
        index: usize,
        lacks_semicolon: bool,
        nesting: &Nesting,
        out: &mut Diagnostics,
    ) {
        let previous = index.checked_sub(1).map_or(self.file.span(0..0), |before| self.tokens[before].1);
        let after_previous = Span::new(previous.end, previous.end);
        if lacks_semicolon {
            out.error("syntax", after_previous, "this line needs a `;` at its end").fix("add `;`", after_previous, ";");
            return;
        }
        let Some((token, span)) = mistake.found else {
            match nesting.open.last() {
                Some(&open) => out.error("syntax", open, "this `{` is never closed"),
                None => out.error(
                    "syntax",
                    after_previous,
                    format!("the file ends where {} should follow", mistake.wanted()),
                ),
            };
            return;
        };
        if token == Token::Invalid {
            return self.describe_invalid(span, out);
        }
        let text = self.text(span);
        let is_keyword = KEYWORDS.contains(&&*text);
        if let Some(&open) =
            nesting.open.last().filter(|_| is_keyword && mistake.expects("}") && self.starts_line(index))
        {
            let message = format!("a `}}` is missing before this `{text}`");
            out.error("syntax", span, message).related(open, "this block is still open");
        } else if let Some(label) = self.label_with_digit(index) {
            let quoted = format!("\"{}\"", self.text(label));
            let error = out.error("syntax", label, "a label that starts with a digit must be in quotes");
            error.fix(format!("write `{quoted}`"), label, quoted);
        } else if let Some((word, meant)) = self.misspelt_keyword(mistake) {
            out.error("syntax", word, format!("there is no `{}` statement", self.text(word)))
                .guess(&self.text(word), meant);
        } else if token == Token::CloseBrace && nesting.open.is_empty() {
            out.error("syntax", span, "this `}` closes nothing");
        } else {
            let shown: String = text.chars().take(40).collect();
            let error = out.error("syntax", span, format!("expected {}, but found `{shown}`", mistake.wanted()));
            if (is_keyword || token == Token::Unit) && mistake.expects("name") && !mistake.expects("switch") {
                error.label("this word is reserved, and cannot be a name");
            } else if token == Token::Name && mistake.expects("unit") {
                error.suggest(&text, crate::spec::UNITS.iter().map(|unit| unit.name));
            }
        }
    }

    /// A word such as `3RDR` or `750V`, which reads as a number and a name, if a token is either half of one.
    fn label_with_digit(&self, index: usize) -> Option<Span> {
        (index.saturating_sub(1)..=index).find_map(|first| match *self.tokens.get(first..first + 2)? {
            [(Token::Integer, digits), (Token::Name, letters)] if digits.end == letters.start => {
                let word = self.bytes(digits.to(letters));
                (word.len() == 4 && word.iter().any(u8::is_ascii_uppercase)).then(|| digits.to(letters))
            }
            _ => None,
        })
    }

    /// A statement that starts with a name is read as an assignment, until its `=` fails to come.
    fn misspelt_keyword(&self, mistake: &Mistake) -> Option<(Span, &'static str)> {
        let &(_, word) = self.tokens.get(self.index_at(mistake.dropped.start)).filter(|_| mistake.expects("="))?;
        Some((word, closest(&self.text(word), KEYWORDS)?))
    }

    fn describe_invalid(&self, span: Span, out: &mut Diagnostics) {
        let end = self.file.span(0..self.file.bytes.len()).end;
        let rest = self.bytes(Span::new(span.start, end.min(span.start + 4)));
        let character = rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        let message = match character {
            Some('"') => "this string has no closing `\"` on its line".to_owned(),
            Some('/') => "this comment is never closed".to_owned(),
            Some('#') => "`#` does not start a comment in NML; use `//`".to_owned(),
            Some('“' | '”' | '„' | '\'' | '‘' | '’') => {
                "a string must be between plain `\"` quotes".to_owned()
            }
            Some('\u{A0}') => "this is a no-break space; use a plain one".to_owned(),
            Some(other) => format!("the character {other:?} has no meaning here"),
            None => "this byte is not UTF-8 text; save the file as UTF-8".to_owned(),
        };
        let length = character.map_or(1, char::len_utf8) as u32;
        out.error("syntax", Span::new(span.start, span.start + length), message);
    }
}
