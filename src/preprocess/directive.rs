//! Lines that start with `#`, and the groups that `#if` and its kin leave out.

use super::preprocessor::{Preprocessor, Stop};
use super::references::Purpose;
use super::text::Meaning;
use super::token::{Kind, Token};
use crate::diagnostics::Severity;
use crate::source::{Span, StepKind};

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Define,
    Undefine,
    Include,
    If(Test),
    ElseIf(Test),
    Else,
    EndIf,
    Message(Severity),
    Pragma,
    Line,
    For,
    EndFor,
    String,
}

#[derive(Clone, Copy, PartialEq)]
enum Test {
    Expression,
    Defined,
    NotDefined,
}

const DIRECTIVES: [(&str, Directive); 18] = [
    ("define", Directive::Define),
    ("undef", Directive::Undefine),
    ("include", Directive::Include),
    ("if", Directive::If(Test::Expression)),
    ("ifdef", Directive::If(Test::Defined)),
    ("ifndef", Directive::If(Test::NotDefined)),
    ("endif", Directive::EndIf),
    ("else", Directive::Else),
    ("elif", Directive::ElseIf(Test::Expression)),
    ("elifdef", Directive::ElseIf(Test::Defined)),
    ("elifndef", Directive::ElseIf(Test::NotDefined)),
    ("error", Directive::Message(Severity::Error)),
    ("warning", Directive::Message(Severity::Warning)),
    ("pragma", Directive::Pragma),
    ("line", Directive::Line),
    ("for", Directive::For),
    ("endfor", Directive::EndFor),
    ("string", Directive::String),
];

/// An `#if` whose `#endif` is yet to come.
pub struct Conditional {
    pub span: Span,
    /// One of its groups has been chosen.
    taken: bool,
    else_span: Option<Span>,
}

impl Preprocessor<'_> {
    /// Follows the directive after a `#`, and moves to the start of the next line that counts.
    pub fn directive(&mut self, hash: Token, among_arguments: bool) -> Result<(), Stop> {
        let name = self.lex();
        let span = hash.source.to(name.source);
        let (directive, whole) = (self.recognise(&name), Token { source: span, ..name });
        match directive.filter(|_| self.loops.is_open()) {
            Some(Directive::Define | Directive::Undefine) => self.fill_line(whole, Purpose::Definition)?,
            Some(Directive::Include | Directive::Message(_)) => self.fill_line(whole, Purpose::Directive)?,
            _ => {}
        }
        match directive {
            Some(Directive::Define) => self.define(),
            Some(Directive::Undefine) => {
                if let Some(name) = self.macro_name() {
                    self.mention(&name);
                    self.text.symbols[name.value as usize].meaning = Meaning::None;
                    self.pass_line(name);
                }
            }
            Some(Directive::Include | Directive::For | Directive::EndFor) if among_arguments => {
                let message = format!("`#{}` cannot stand among a macro's arguments", self.text.shown(&name));
                self.error("bad-directive", span, message);
                self.pass_line(name);
            }
            Some(Directive::Include) => self.include(whole)?,
            Some(Directive::For) => self.repeat(whole)?,
            Some(Directive::EndFor) => {
                self.error("bad-loop", span, "this has no `#for` before it in its file");
                self.pass_line(name);
            }
            Some(Directive::String) => self.string(whole)?,
            Some(directive @ (Directive::If(_) | Directive::ElseIf(_) | Directive::Else | Directive::EndIf)) => {
                if !self.branch(directive, whole)? {
                    self.pass_groups()?;
                }
            }
            Some(Directive::Message(severity)) => self.message(severity, span),
            Some(Directive::Pragma) => {
                let word = self.lex();
                if self.text.of(&word) == b"once" {
                    self.includes.seal_current();
                }
                self.pass_line(word);
            }
            // `Sources` follows line markers by itself.
            Some(Directive::Line) => self.pass_line(name),
            None if name.kind == Kind::Number || name.ends_line() => self.pass_line(name),
            None => {
                let shown = self.text.shown(&name);
                let error = self.error("bad-directive", span, format!("`#{shown}` is not a directive"));
                error.suggest(&shown, DIRECTIVES.map(|(name, _)| name));
                self.pass_line(name);
            }
        }
        Ok(())
    }

    fn recognise(&self, name: &Token) -> Option<Directive> {
        DIRECTIVES.iter().find(|(known, _)| known.as_bytes() == self.text.of(name)).map(|&(_, directive)| directive)
    }

    /// Moves past the end of the line that holds `token`, the last one read.
    pub fn pass_line(&mut self, mut token: Token) {
        while !token.ends_line() {
            token = self.lex();
        }
    }

    /// Makes the rest of the line, and an end after it, the pending tokens. Gives the span of those tokens.
    pub fn queue_line(&mut self, directive: Token) -> Span {
        self.begin_use(directive);
        let start = self.pending.len();
        let mut span = None;
        loop {
            let mut token = self.lex();
            if token.ends_line() {
                let source = span.unwrap_or(directive.source);
                self.pending.push(Token { kind: Kind::End, source: Span::new(source.end, source.end), ..token });
                self.pending[start..].reverse();
                return source;
            }
            if token.kind == Kind::Name {
                token.value = self.text.find(self.text.of(&token));
            }
            let written = if token.made { self.site_in_file(&token) } else { token.source };
            span = Some(span.unwrap_or(written).to(written));
            self.pending.push(token);
        }
    }

    fn message(&mut self, severity: Severity, span: Span) {
        let mut words = Vec::new();
        while let Some(token) = Some(self.lex()).filter(|token| !token.ends_line()) {
            words.extend(token.space.then_some(b' '));
            words.extend_from_slice(self.text.of(&token));
        }
        let words = String::from_utf8_lossy(&words);
        let (code, name) = match severity {
            Severity::Error => ("error-directive", "#error"),
            Severity::Warning => ("warning-directive", "#warning"),
        };
        let message = if words.is_empty() { format!("`{name}` was reached") } else { words.trim().to_owned() };
        let mut steps = self.writer.origins.ancestry(self.cursor.step);
        let site = steps.find(|step| matches!(step.kind, StepKind::File { .. })).map(|step| step.site);
        drop(steps);
        let diagnostic = self.report(severity, code, span, message);
        if let Some(site) = site {
            diagnostic.related(site, "in the file included here");
        }
    }

    /// Follows one line of a conditional, and tells whether the lines after it count.
    fn branch(&mut self, directive: Directive, name: Token) -> Result<bool, Stop> {
        if let Directive::If(_) = directive {
            self.conditionals.push(Conditional { span: name.source, taken: false, else_span: None });
        }
        let Some(mut conditional) = self.conditionals.pop() else {
            let message = format!("this has no `#if` before it in its {}", self.extent());
            self.error("unbalanced-conditional", name.source, message);
            self.pass_line(name);
            return Ok(true);
        };
        if let Some(else_span) = conditional.else_span.filter(|_| directive != Directive::EndIf) {
            let error = self.error("unbalanced-conditional", name.source, "only `#endif` can follow an `#else`");
            error.related(else_span, "the `#else`");
        }
        let counts = match directive {
            Directive::If(test) | Directive::ElseIf(test) if !conditional.taken => self.test(test, name)?,
            _ => {
                self.pass_line(name);
                directive == Directive::EndIf || !conditional.taken
            }
        };
        conditional.taken |= counts;
        if directive == Directive::Else {
            conditional.else_span = Some(name.source);
        }
        if directive != Directive::EndIf {
            self.conditionals.push(conditional);
        }
        Ok(counts)
    }

    fn test(&mut self, test: Test, directive: Token) -> Result<bool, Stop> {
        if self.loops.is_open() {
            self.fill_line(directive, Purpose::Directive)?;
        }
        if test == Test::Expression {
            return self.condition(directive);
        }
        if let Some(is_filled) = self.loops.line.last().and_then(|first| self.is_filled_cell(first)) {
            self.pass_line(directive);
            return Ok(is_filled == (test == Test::Defined));
        }
        let Some(name) = self.macro_name() else { return Ok(false) };
        self.pass_line(name);
        Ok((self.mention(&name) != Meaning::None) == (test == Test::Defined))
    }

    /// Moves on to the group of the innermost conditional that counts, or past its `#endif`.
    fn pass_groups(&mut self) -> Result<(), Stop> {
        let mut nested = 0;
        while let Some(first) = Some(self.lex()).filter(|first| first.kind != Kind::End) {
            let name = if first.kind == Kind::Hash { self.lex() } else { first };
            match self.recognise(&name).filter(|_| first.kind == Kind::Hash) {
                Some(Directive::If(_)) => nested += 1,
                Some(Directive::EndIf) if nested > 0 => nested -= 1,
                Some(directive @ (Directive::ElseIf(_) | Directive::Else | Directive::EndIf)) if nested == 0 => {
                    if self.branch(directive, Token { source: first.source.to(name.source), ..name })? {
                        break;
                    }
                    continue;
                }
                _ => {}
            }
            self.pass_line(name);
        }
        Ok(())
    }
}
