//! Reads tokens with their macros expanded: spots each use and collects its arguments.

use super::define::Macro;
use super::preprocessor::{Preprocessor, Stop};
use super::text::Meaning;
use super::token::{INERT, Kind, Token};
use crate::diagnostics::counted;
use crate::source::StepKind;
use std::ops::Range;

const MAX_DEPTH: usize = 200;

/// Ranges of the scratch stack.
#[derive(Clone)]
pub struct Argument {
    pub written: Range<usize>,
    /// Made on first need.
    pub expanded: Option<Range<usize>>,
    /// The variadic one, when not even its comma was given.
    pub omitted: bool,
}

impl Preprocessor<'_> {
    /// The next token as it is. An end that is pending stays so, for the one who put it there.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Token, Stop> {
        let mut token = match self.pending.pop() {
            Some(stretch @ Token { kind: Kind::Stretch, .. }) => self.take_first(stretch),
            Some(token) => token,
            None => self.next_in_arguments()?,
        };
        match token.kind {
            Kind::Name if self.text.symbols.get(token.value as usize).is_some_and(|symbol| symbol.busy) => {
                token.value = INERT;
            }
            Kind::Release => {
                self.text.symbols[token.value as usize].busy = false;
                token.kind = Kind::Leave;
            }
            Kind::End if self.depth > 0 => self.pending.push(token),
            _ => {}
        }
        Ok(token)
    }

    /// The first token of a stretch, whose rest becomes pending.
    #[inline(always)]
    fn take_first(&mut self, stretch: Token) -> Token {
        if stretch.range().len() > 1 {
            self.pending.push(Token { start: stretch.start + 1, ..stretch });
        }
        Token { step: stretch.step, ..self.plain[stretch.start as usize] }
    }

    /// The file's next token, where the ends of lines are blanks and directives still count.
    fn next_in_arguments(&mut self) -> Result<Token, Stop> {
        let mut token = self.lex_by_place();
        let mut at_line_start = false;
        while token.kind == Kind::Newline || at_line_start && token.kind == Kind::Hash {
            if token.kind == Kind::Hash {
                self.directive(token, true)?;
            }
            at_line_start = true;
            token = self.lex_by_place();
        }
        token.space |= at_line_start;
        if self.loops.is_open() {
            self.queue_filled(token)?;
            // A list with no items gives no token.
            return self.pending.pop().map_or_else(|| self.next_in_arguments(), Ok);
        }
        if token.kind == Kind::Name {
            self.text.intern(&mut token);
        }
        Ok(token)
    }

    /// The next token that is no macro; or padding.
    #[inline(always)]
    pub fn next_expanded(&mut self) -> Result<Token, Stop> {
        let token = self.next()?;
        if token.kind == Kind::Name && self.text.meaning(token.value) != Meaning::None {
            return self.replace(token);
        }
        Ok(token)
    }

    /// The next token that is neither a macro nor padding.
    pub fn next_operand(&mut self) -> Result<Token, Stop> {
        loop {
            let token = self.next_expanded()?;
            if !token.is_padding() {
                return Ok(token);
            }
        }
    }

    /// Lets `read` take what it wants of a directive's pending line, and drops the rest.
    pub fn within_directive<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        self.in_directive = true;
        let result = self.nested(|this| {
            let result = read(this)?;
            while this.next()?.kind != Kind::End {}
            Ok(result)
        });
        self.pending.pop();
        self.in_directive = false;
        result
    }

    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        if self.depth >= MAX_DEPTH {
            let message = format!("this is nested beyond the limit of {MAX_DEPTH} levels");
            self.error("limit", self.outermost.source, message);
            return Err(Stop);
        }
        self.depth += 1;
        let result = stacker::maybe_grow(64 << 10, 1 << 20, || inner(self));
        self.depth -= 1;
        result
    }

    /// Makes a macro's replacement pending and gives padding; or gives the name back if this is no use of it.
    fn replace(&mut self, name: Token) -> Result<Token, Stop> {
        let index = match self.text.meaning(name.value) {
            Meaning::Macro(index) => index,
            Meaning::Loop(_) => return self.replace_in_macro(name),
            _ => return Ok(self.built_in(name)),
        };
        let defined = self.macros[index as usize];
        let (first_token, first_argument) = (self.scratch.len(), self.arguments.len());
        let mut site = name.source;
        let mut complete = true;
        if defined.parameters.is_some() {
            if !self.take_open_parenthesis()? {
                return Ok(name);
            }
            match self.collect_arguments(&name, &defined)? {
                Some(close) if close.step == name.step && close.source.end > site.end => site.end = close.source.end,
                close => complete = close.is_some(),
            }
        }
        self.mention(&name);
        if complete {
            let step = self.begin_step(StepKind::Macro { name: defined.definition.name }, site, name.step);
            let replacement = self.substitute(&defined, first_argument, step)?;
            self.text.symbols[name.value as usize].busy = true;
            self.pending.push(name.with(Kind::Release));
            self.pending.extend(self.scratch[replacement..].iter().rev());
        }
        self.scratch.truncate(first_token);
        self.arguments.truncate(first_argument);
        Ok(name.with(Kind::Enter))
    }

    fn built_in(&mut self, name: Token) -> Token {
        let place = self.sources.place(self.site_in_file(&name));
        let (kind, spelling) = match self.text.meaning(name.value) {
            Meaning::File => {
                let file = place.map_or("", |place| place.file);
                (Kind::String, format!("\"{}\"", file.replace('\\', "\\\\").replace('"', "\\\"")))
            }
            Meaning::Line => (Kind::Number, place.map_or(0, |place| place.line).to_string()),
            _ => {
                self.counter += 1;
                (Kind::Number, (self.counter - 1).to_string())
            }
        };
        let made = self.text.make(kind, spelling.as_bytes(), name);
        self.pending.extend([name.with(Kind::Leave), made]);
        name.with(Kind::Enter)
    }

    fn take_open_parenthesis(&mut self) -> Result<bool, Stop> {
        let mut padding: Option<Token> = None;
        let found = loop {
            match self.pending.last().map(|token| token.kind) {
                Some(Kind::Enter | Kind::Leave | Kind::Release) => {
                    // One token must stand for all the padding that is passed: the one that decides the spacing.
                    let token = self.next()?;
                    if padding.is_none_or(|kept| kept.kind == Kind::Leave || !kept.space && token.kind == Kind::Leave) {
                        padding = Some(token);
                    }
                }
                Some(Kind::Stretch) => {
                    let first = self.pending.pop().map(|stretch| self.take_first(stretch));
                    self.pending.extend(first);
                }
                Some(kind) => break kind == Kind::Open && self.pending.pop().is_some(),
                None => {
                    let mut ahead = self.cursor;
                    let mut kinds = std::iter::repeat_with(|| self.text.token(&mut ahead).kind);
                    let found = kinds.find(|&kind| kind != Kind::Newline) == Some(Kind::Open);
                    if found {
                        self.cursor = ahead;
                    }
                    break found;
                }
            }
        };
        self.pending.extend(padding.filter(|_| !found));
        Ok(found)
    }

    /// Gives the closing parenthesis, unless the arguments are at fault.
    fn collect_arguments(&mut self, name: &Token, defined: &Macro) -> Result<Option<Token>, Stop> {
        let wanted = defined.parameters.unwrap_or(0);
        let (first_token, first) = (self.scratch.len(), self.arguments.len());
        let mut start = first_token;
        let mut open = 0;
        let close = loop {
            let token = self.next()?;
            let is_rest = defined.variadic && self.arguments.len() - first + 1 == wanted;
            match token.kind {
                Kind::End => {
                    let message = format!("the arguments of `{}` are never closed with a `)`", self.text.shown(name));
                    self.error_at("macro-arguments", name, message);
                    return Ok(None);
                }
                Kind::Close | Kind::Comma if open == 0 && (token.kind == Kind::Close || !is_rest) => {
                    while self.scratch[start..].last().is_some_and(Token::is_padding) {
                        self.scratch.pop();
                    }
                    self.arguments.push(Argument {
                        written: start..self.scratch.len(),
                        expanded: None,
                        omitted: false,
                    });
                    start = self.scratch.len();
                    if token.kind == Kind::Close {
                        break token;
                    }
                    continue;
                }
                Kind::Enter | Kind::Leave if self.scratch.len() == start => continue,
                Kind::Open => open += 1,
                Kind::Close => open -= 1,
                _ => {}
            }
            self.scratch.push(token);
        };
        self.spend(start - first_token)?;

        // `F()` gives no argument or one empty argument, whichever fits.
        if self.arguments.len() == first + 1 && start == first_token && wanted == usize::from(defined.variadic) {
            self.arguments.pop();
        }
        let given = self.arguments.len() - first;
        if defined.variadic && given + 1 == wanted {
            self.arguments.push(Argument { written: start..start, expanded: None, omitted: true });
        } else if given != wanted {
            let (shown, least) = (self.text.shown(name), if defined.variadic { "at least " } else { "" });
            let wanted = counted(wanted - usize::from(defined.variadic), "argument");
            let error =
                self.error_at("macro-arguments", name, format!("`{shown}` takes {least}{wanted}, but has {given}"));
            error.related(defined.definition.name, "defined here");
            return Ok(None);
        }
        Ok(Some(close))
    }

    /// Expands an argument by itself, as if nothing followed it, onto the top of the scratch stack.
    pub fn expand_argument(&mut self, index: usize) -> Result<(), Stop> {
        let Argument { written, expanded: None, .. } = self.arguments[index].clone() else { return Ok(()) };
        let is_macro = |token: &Token| token.kind == Kind::Name && self.text.meaning(token.value) != Meaning::None;
        let mut expanded = written.clone();
        if self.scratch[written.clone()].iter().any(is_macro) {
            self.pending.push(Token::END);
            self.pending.extend(self.scratch[written].iter().rev());
            expanded.start = self.scratch.len();
            self.nested(|this| {
                loop {
                    match this.next_expanded()? {
                        Token { kind: Kind::End, .. } => return Ok(()),
                        token if token.is_padding() && this.in_directive => {}
                        token => this.scratch.push(token),
                    }
                }
            })?;
            self.pending.pop();
            expanded.end = self.scratch.len();
        }
        self.arguments[index].expanded = Some(expanded);
        Ok(())
    }
}
