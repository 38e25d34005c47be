//! Finds the uses of the open loops' names, such as `row.power`, `STR_##row.id` and `"gfx/{row.id}.png"`.
//!
//! They are filled in as the file is read, before any macro sees them, so that a macro's `#` and `##` get the values.

use super::items::Binding;
use super::preprocessor::{Preprocessor, Stop};
use super::scan::{reference_length, scan};
use super::table::{Setting, Table};
use super::text::{Cursor, Meaning};
use super::token::{Kind, Token};
use crate::source::{Id, Span, Step};

/// What a value is filled in for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Code,
    /// The name after `#define` or `#undef`, and the body after that. A `##` in the body is the macro's own.
    Definition,
    /// A directive that works with the value itself, which it gets as one token of the kind `Cell`.
    Directive,
    /// The same for `#string`, whose quoted texts are in the notation of language files.
    Wording,
}

/// A value where it is used.
#[derive(Clone)]
pub struct Operand {
    /// Never a whole row.
    pub binding: Binding,
    pub site: Span,
    /// The step that holds `site`.
    pub step: Id<Step>,
}

/// What stands between the `##` of a chain, or between the braces of a string.
pub enum Part {
    Written(Token),
    /// Of a string, without quotes.
    Text(Vec<u8>),
    Value(Operand),
}

/// In a loop, a number ends where a name is joined to it: `0..row.last`, `0x0E+n`.
fn number_length(spelling: &[u8]) -> usize {
    let is_joint = |at: &usize| match spelling[*at..] {
        [b'.', b'.', next, ..] | [b'+' | b'-', next, ..] => next.is_ascii_alphabetic() || next == b'_',
        _ => false,
    };
    (1..spelling.len()).find(is_joint).unwrap_or(spelling.len())
}

/// Whether a token at the start of `text` may need filling in, even if it is no loop's name.
pub fn may_start_reference(text: &[u8], kind: Kind, length: usize) -> bool {
    match kind {
        Kind::String if text[..length].contains(&b'{') => true,
        Kind::Number if number_length(&text[..length]) < length => true,
        Kind::Name | Kind::Number | Kind::String => reference_length(text) > length,
        _ => false,
    }
}

impl Preprocessor<'_> {
    /// The file's next token, by the rule for numbers in loops.
    pub fn lex_in_loop(&mut self) -> Token {
        let before = self.cursor;
        let token = self.lex();
        if token.kind != Kind::Number {
            return token;
        }
        self.cursor = Cursor { end: token.start as usize + number_length(self.text.of(&token)), ..before };
        let token = self.lex();
        self.cursor.end = before.end;
        token
    }

    /// Reads the rest of a directive's line, and leaves it for [`lex`](Self::lex) with the loops' names filled in.
    pub fn fill_line(&mut self, directive: Token, purpose: Purpose) -> Result<(), Stop> {
        self.begin_use(directive);
        self.loops.operands.clear();
        let mut line = Vec::new();
        while !line.last().is_some_and(Token::ends_line) {
            let token = self.lex_in_loop();
            self.fill_in(token, purpose, &mut line)?;
        }
        line.reverse();
        self.loops.line = line;
        Ok(())
    }

    /// Makes pending what a token of the file comes to, with whatever is joined to it.
    pub fn queue_filled(&mut self, first: Token) -> Result<(), Stop> {
        let mut tokens = Vec::new();
        self.fill_in(first, Purpose::Code, &mut tokens)?;
        for token in tokens.iter_mut().filter(|token| token.kind == Kind::Name && !token.made) {
            self.text.intern(token);
        }
        self.pending.extend(tokens.into_iter().rev());
        Ok(())
    }

    fn fill_in(&mut self, first: Token, purpose: Purpose, out: &mut Vec<Token>) -> Result<(), Stop> {
        if !matches!(first.kind, Kind::Name | Kind::Number | Kind::String) {
            out.push(first);
            return Ok(());
        }
        let is_body = purpose == Purpose::Definition && !out.is_empty();
        let (mut parts, mut next, mut site, mut is_text) = (Vec::new(), Some(first), first.source, false);
        while let Some(token) = next {
            is_text |= token.kind == Kind::String;
            site = site.to(self.add_parts(token, &mut parts));
            next = if is_body { None } else { self.take_joined() };
        }
        let place = Token { source: site, ..first };
        let before = self.text.bytes[..first.start as usize].trim_ascii_end();
        let after = self.text.bytes[self.cursor.at..self.cursor.end].trim_ascii_start();
        let setting = match (before.last(), after.first()) {
            (Some(b'('), Some(b')')) => Setting::InParentheses,
            (Some(b'['), Some(b']')) => Setting::InBrackets,
            _ => Setting::AmongOthers,
        };
        // A macro's name and the operands of its `##` must lie in the text of its definition.
        let is_part_of_macro =
            purpose == Purpose::Definition && (!is_body || before.ends_with(b"##") || after.starts_with(b"##"));
        match &parts[..] {
            [Part::Written(token)] => out.push(*token),
            _ if is_part_of_macro => {
                let joined = self.join(&parts, place, is_text, purpose)?;
                out.push(Token { source: site, step: first.step, ..joined });
            }
            [Part::Value(operand)] if !is_text => match purpose {
                Purpose::Code | Purpose::Definition => self.push_code(operand, first.space, setting, out)?,
                Purpose::Directive | Purpose::Wording => self.push_operand(operand, first.space, out)?,
            },
            _ => out.push(self.join(&parts, place, is_text, purpose)?),
        }
        Ok(())
    }

    /// The token after a `##`, if these come next.
    fn take_joined(&mut self) -> Option<Token> {
        let mut ahead = self.cursor;
        if self.text.token(&mut ahead).kind != Kind::Paste {
            return None;
        }
        let operand = self.text.token(&mut { ahead });
        matches!(operand.kind, Kind::Name | Kind::Number | Kind::String).then(|| {
            self.cursor = ahead;
            self.lex_in_loop()
        })
    }

    pub fn binding(&self, name: &[u8]) -> Option<&Binding> {
        let Meaning::Loop(index) = self.text.meaning(self.text.find(name)) else { return None };
        self.loops.bindings.get(index as usize)
    }

    /// Reads what starts with a token, and gives the span of that.
    fn add_parts(&mut self, token: Token, parts: &mut Vec<Part>) -> Span {
        if token.kind == Kind::String {
            self.add_parts_of_string(token, parts);
            return token.source;
        }
        let mut site = token.source;
        let binding = match self.binding(self.text.of(&token)).cloned() {
            Some(Binding::Row(table, row)) => self.take_column().map(|(column, span)| {
                site = site.to(span);
                self.cell(&table, row, &column, site)
            }),
            other => other,
        };
        parts.push(
            binding.map_or(Part::Written(token), |binding| Part::Value(Operand { binding, site, step: token.step })),
        );
        site
    }

    /// The word after a point, if these come next.
    fn take_column(&mut self) -> Option<(String, Span)> {
        let rest = self.text.bytes[self.cursor.at..self.cursor.end].strip_prefix(b".")?;
        let word = &rest[..super::scan::word_end(rest, 0)];
        let (column, end) = (String::from_utf8_lossy(word).into_owned(), self.cursor.at + 1 + word.len());
        let mut span = None;
        while self.cursor.at < end && !column.is_empty() {
            span = Some(self.text.advance(&mut self.cursor, end));
        }
        Some((column, span?))
    }

    /// Braces with anything but a loop's name in them stay as they are.
    fn add_parts_of_string(&mut self, token: Token, parts: &mut Vec<Part>) {
        let spelling = self.text.of(&token).to_vec();
        let [b'"', inside @ .., b'"'] = &spelling[..] else { return parts.push(Part::Written(token)) };
        let mut copied = 0;
        for open in memchr::memchr_iter(b'{', inside) {
            let rest = &inside[open + 1..];
            let length = memchr::memchr2(b'{', b'}', rest).filter(|&length| rest[length] == b'}');
            let Some(reference) = length.and_then(|length| str::from_utf8(&rest[..length]).ok()) else { continue };
            let (name, column) = reference.split_once('.').unwrap_or((reference, ""));
            let binding = match self.binding(name.as_bytes()).cloned() {
                Some(Binding::Row(table, row)) => self.cell(&table, row, column, token.source),
                Some(binding) if name == reference => binding,
                _ => continue,
            };
            parts.push(Part::Text(inside[copied..open].to_vec()));
            parts.push(Part::Value(Operand { binding, site: token.source, step: token.step }));
            copied = open + reference.len() + 2;
        }
        parts.push(if copied == 0 { Part::Written(token) } else { Part::Text(inside[copied..].to_vec()) });
    }

    /// After an error it is 0.
    fn cell(&mut self, table: &Table, row: usize, column: &str, site: Span) -> Binding {
        let columns = &table.columns;
        if let [only] = *columns.find(column) {
            return Binding::Cell(table.value(row, only));
        }
        if self.count_fault(site) > 1 {
            return Binding::Number(0);
        }
        let found = columns.find(column);
        let how_many = if found.is_empty() { "no" } else { "more than one" };
        let error = self.error("unknown-column", site, format!("the table has {how_many} column `{column}`"));
        error.related.clear();
        found.iter().take(2).for_each(|&index| _ = error.related(columns.headings[index].1, "it may be this one"));
        if let ([], Some(&(_, first))) = (found, columns.headings.first()) {
            error.suggest(column, columns.names().iter().map(String::as_str));
            error
                .related(first, "grfc reads this row as the names of the columns")
                .note(format!("it has {}", columns.listed()));
        }
        Binding::Number(0)
    }

    /// As [`replace`](Self::replace), for a loop's name that a macro's body has brought.
    pub fn replace_in_macro(&mut self, name: Token) -> Result<Token, Stop> {
        let mut site = name.source;
        let binding = match self.binding(self.text.of(&name)).cloned() {
            Some(Binding::Row(table, row)) => {
                let Some(column) = self.take_pending_column()? else { return Ok(name) };
                if column.step == name.step && column.source.start == site.end + 1 {
                    site = site.to(column.source);
                }
                self.cell(&table, row, &self.text.shown(&column), site)
            }
            Some(binding) => binding,
            None => return Ok(name),
        };
        let (operand, mut tokens) = (Operand { binding, site, step: name.step }, Vec::new());
        match self.in_directive {
            true => self.push_operand(&operand, false, &mut tokens)?,
            false => self.push_code(&operand, false, Setting::AmongOthers, &mut tokens)?,
        }
        self.pending.push(name.with(Kind::Leave));
        self.pending.extend(tokens.into_iter().rev());
        Ok(name.with(Kind::Enter))
    }

    /// The name after a point, if these are pending.
    fn take_pending_column(&mut self) -> Result<Option<Token>, Stop> {
        let (mut taken, mut has_point) = (Vec::new(), false);
        while self.pending.last().is_some_and(|top| top.kind != Kind::End) {
            let token = self.next()?;
            if has_point && token.kind == Kind::Name {
                return Ok(Some(token));
            }
            taken.push(token);
            if !token.is_padding() && (std::mem::replace(&mut has_point, true) || self.text.of(&token) != b".") {
                break;
            }
        }
        self.pending.extend(taken.into_iter().rev());
        Ok(None)
    }

    /// Whether a word is one token, and of which kind.
    pub fn kind_of_word(word: &[u8]) -> Option<Kind> {
        let (kind, length) = if word.is_empty() { (Kind::Name, 0) } else { scan(word) };
        (length == word.len() && matches!(kind, Kind::Name | Kind::Number)).then_some(kind)
    }
}
