//! Puts arguments into a macro's body, and carries out `#` and `##`.

use super::define::Macro;
use super::items::Binding;
use super::preprocessor::{BYTES_A_TOKEN, Preprocessor, Stop};
use super::scan::scan;
use super::token::{INERT, Kind, Spacing, Token};
use crate::source::{Id, Span, Step};
use std::ops::Range;

/// One use of a macro.
#[derive(Clone, Copy)]
struct Use {
    first_argument: usize,
    /// The index in `arguments` of the variadic one.
    rest: Option<usize>,
    step: Id<Step>,
}

impl Preprocessor<'_> {
    /// Builds the replacement on top of the scratch stack, and gives its start.
    pub fn substitute(&mut self, defined: &Macro, first_argument: usize, step: Id<Step>) -> Result<usize, Stop> {
        self.spend(defined.size + 2)?;
        let rest = defined.variadic.then(|| self.arguments.len() - 1);
        let body = defined.body.range();
        // Expanding an argument uses the scratch stack too, so that comes first.
        for index in body.clone().filter(|_| defined.parameters.is_some()) {
            let item = &self.bodies[Id::new(index)];
            match (item.kind, rest) {
                (Kind::Parameter, _) if !item.joined && !self.is_joined(index + 1, &body) => {
                    self.expand_argument(first_argument + item.value as usize)?;
                }
                (Kind::Optional, Some(rest)) => self.expand_argument(rest)?,
                _ => {}
            }
        }
        let start = self.scratch.len();
        self.fill(body, Use { first_argument, rest, step })?;
        Ok(start)
    }

    fn is_joined(&self, index: usize, body: &Range<usize>) -> bool {
        index < body.end && self.bodies[Id::new(index)].joined
    }

    fn fill(&mut self, body: Range<usize>, used: Use) -> Result<(), Stop> {
        // Where the present chain of `##` began: on the scratch stack, and in the body.
        let mut chain = (0, Span::NONE);
        let mut index = body.start;
        while index < body.end {
            let item = self.bodies[Id::new(index)];
            // A cell that was put into the definition keeps its way back to the table.
            let item = if self.is_value(&item) { item } else { Token { step: used.step, ..item } };
            let is_first = index == body.start;
            let inner = index + 1..index + 1 + if item.kind == Kind::Optional { item.value as usize } else { 0 };
            index = inner.end;
            let is_replaced = matches!(item.kind, Kind::Parameter | Kind::Quoted | Kind::Optional);
            if !item.joined {
                if is_replaced && !is_first {
                    self.scratch.push(item.with(Kind::Enter));
                }
                chain = (self.scratch.len(), item.source);
            }
            let start = self.scratch.len();
            let mut joins = item.joined && start > chain.0;
            if is_replaced {
                let continues = self.is_joined(index, &body);
                joins &= self.insert(Token { joined: joins, ..item }, inner, item.joined || continues, used)?;
            } else {
                self.scratch.push(item);
            }
            if joins && self.scratch.len() > start && !self.scratch[start - 1..=start].iter().any(Token::is_padding) {
                self.paste(start, Token { source: chain.1.to(item.source), ..item })?;
            }
            if is_replaced && !self.in_directive && !self.is_joined(index, &body) {
                self.scratch.push(item.with(Kind::Leave));
            }
        }
        Ok(())
    }

    /// Pushes what replaces a parameter or a `__VA_OPT__`. Tells whether a `##` before it still joins.
    ///
    /// `item.joined` here means that the `##` has a token on its left.
    fn insert(&mut self, item: Token, inner: Range<usize>, is_operand: bool, used: Use) -> Result<bool, Stop> {
        if item.kind == Kind::Optional {
            self.insert_optional(inner, is_operand, used)?;
            return Ok(true);
        }
        let index = used.first_argument + item.value as usize;
        let argument = self.arguments[index].clone();
        let tokens = argument.expanded.filter(|_| !is_operand && item.kind != Kind::Quoted).unwrap_or(argument.written);
        self.spend(tokens.len())?;
        if item.kind == Kind::Quoted {
            let quoted = self.quote(tokens, item)?;
            self.scratch.push(quoted);
            return Ok(true);
        }
        // gcc's `, ## __VA_ARGS__` joins nothing, and drops the comma if no such argument was given.
        let after_comma =
            item.joined && used.rest == Some(index) && self.scratch.last().is_some_and(|last| last.kind == Kind::Comma);
        if after_comma && argument.omitted {
            self.scratch.pop();
        }
        self.scratch.extend_from_within(tokens);
        Ok(!after_comma)
    }

    fn insert_optional(&mut self, inner: Range<usize>, is_operand: bool, used: Use) -> Result<(), Stop> {
        if inner.is_empty() || used.rest.is_none_or(|rest| self.came_to_nothing(rest)) {
            return Ok(());
        }
        let start = self.scratch.len();
        self.fill(inner.clone(), used)?;
        // Padding keeps `##` from joining, so it stays only at an edge whose argument came to nothing.
        let [trim_start, trim_end] = [inner.start, inner.end - 1].map(|edge| {
            let item = self.bodies[Id::new(edge)];
            is_operand
                && !(item.kind == Kind::Parameter && self.came_to_nothing(used.first_argument + item.value as usize))
        });
        while trim_end && self.scratch[start..].last().is_some_and(Token::is_padding) {
            self.scratch.pop();
        }
        let leading = self.scratch[start..].iter().take_while(|token| trim_start && token.is_padding()).count();
        self.scratch.drain(start..start + leading);
        Ok(())
    }

    fn came_to_nothing(&self, argument: usize) -> bool {
        self.arguments[argument]
            .expanded
            .clone()
            .is_some_and(|tokens| self.scratch[tokens].iter().all(Token::is_padding))
    }

    fn quote(&mut self, tokens: Range<usize>, place: Token) -> Result<Token, Stop> {
        self.spend(
            self.scratch[tokens.clone()].iter().map(|token| token.range().len()).sum::<usize>() / BYTES_A_TOKEN,
        )?;
        let mut spelling = vec![b'"'];
        let mut spacing = Spacing::default();
        for token in &self.scratch[tokens] {
            if token.is_padding() {
                spacing.pad(token);
                continue;
            }
            if std::mem::take(&mut spacing).wants_space(token) && spelling.len() > 1 {
                spelling.push(b' ');
            }
            for &byte in self.text.of(token) {
                if matches!(token.kind, Kind::String | Kind::Character | Kind::Cell) && matches!(byte, b'"' | b'\\') {
                    spelling.push(b'\\');
                }
                spelling.push(byte);
            }
        }
        // A last lone backslash would escape the closing quote.
        if spelling.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            spelling.pop();
        }
        spelling.push(b'"');
        Ok(self.text.make(Kind::String, &spelling, Token { space: false, ..place }))
    }

    /// Joins the token at an index of the scratch stack to the one before it.
    fn paste(&mut self, index: usize, place: Token) -> Result<(), Stop> {
        let (left, right) = (self.scratch[index - 1], self.scratch[index]);
        if self.loops.is_open() && matches!(self.binding(self.text.of(&right)), Some(Binding::Row(..))) {
            let error = self.error_at("bad-paste", &place, "`##` cannot join a cell in a macro from outside the loop");
            error.note("give the cell to the macro as an argument");
        }
        self.spend((left.range().len() + right.range().len()) / BYTES_A_TOKEN)?;
        let bytes = &mut self.text.bytes;
        // In a chain, the left side is the latest text and can simply grow.
        let start = if left.end as usize == bytes.len() { left.start } else { bytes.len() as u32 };
        if start != left.start {
            bytes.extend_from_within(left.range());
        }
        bytes.extend_from_within(right.range());
        let (end, spelling) = (bytes.len() as u32, &self.text.bytes[start as usize..]);
        let (kind, length) = match (left.kind, right.kind) {
            (Kind::Name, Kind::Name) => (Kind::Name, spelling.len()),
            _ => scan(spelling),
        };
        if length < spelling.len() || matches!(kind, Kind::Comment | Kind::UnclosedComment) {
            let (left, right) = (self.text.shown(&left), self.text.shown(&right));
            let message = format!("`##` cannot join `{left}` and `{right}` into one token");
            self.error_at("bad-paste", &place, message).note("without the `##`, they stand side by side");
            return Ok(());
        }
        let value = if kind == Kind::Name { self.text.find(spelling) } else { INERT };
        self.scratch[index - 1] = Token { kind, space: left.space, made: true, value, start, end, ..place };
        self.scratch.remove(index);
        Ok(())
    }
}
