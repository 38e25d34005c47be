//! Expressions: their types, and what each place accepts.

use super::Checker;
use super::names::{Context, Meaning};
use crate::diagnostics::counted;
use crate::lang;
use crate::nml::model::{BlockKind, DWORD, Located, Node, Op, USER_PARAMETERS, Unary, Value, fitting};
use crate::nml::syntax::tree::{Arguments, Bracket, Expr, ExprId, ExprKind, Infix, Name, Prefix};
use crate::nml::with_stack;
use crate::source::{List, Span};
use crate::spec::{self, Feature, parameter};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Some functions repeat their argument, so nesting them multiplies the work.
const MAX_STEPS: u32 = 500_000;

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn value(&mut self, expr: ExprId, context: &Context) -> Value {
        let Expr { kind, span } = self.tree.exprs[expr];
        match kind {
            ExprKind::Integer(Some(number)) => Value::Int(number as i32),
            ExprKind::Name(symbol) => self.look_up(Name { symbol, span }, context),
            ExprKind::Measured(..) => self.measured(expr, context).unwrap_or(Value::Invalid),
            _ => with_stack(|| self.compound(kind, span, context)),
        }
    }

    pub(super) fn located(&mut self, expr: ExprId, context: &Context) -> Located {
        Located { value: self.value(expr, context), span: self.tree.span(expr) }
    }

    /// A value that knows only the names of the whole file.
    pub(super) fn plain(&mut self, expr: ExprId) -> Located {
        self.located(expr, &Context::default())
    }

    fn compound(&mut self, kind: ExprKind, span: Span, context: &Context) -> Value {
        match kind {
            ExprKind::Integer(_) => self.invalid("out-of-range", span, "this number does not fit in 32 bits"),
            ExprKind::Float => {
                let number = String::from_utf8_lossy(self.sources.bytes(span)).parse().unwrap_or(f64::INFINITY);
                self.model.values.add(Node::Float(number))
            }
            ExprKind::Text => self
                .quoted(span)
                .map_or(Value::Invalid, |text| Value::Text(self.model.values.texts.intern(text.as_bytes()))),
            ExprKind::Name(symbol) => self.look_up(Name { symbol, span }, context),
            ExprKind::Parenthesised(inner) => self.value(inner, context),
            ExprKind::Call(symbol, arguments) => {
                let name =
                    Name { symbol, span: Span::new(span.start, span.start + self.tree.names[symbol].len() as u32) };
                self.call(name, arguments, span, context)
            }
            ExprKind::Bracketed(Bracket::Array, elements) => {
                let elements = self.list(elements, context);
                self.model.values.add(Node::Array(elements))
            }
            ExprKind::Bracketed(Bracket::String, arguments) => self.string(arguments, span, context),
            ExprKind::Bracketed(Bracket::Parameter, parts) => {
                self.parameter(parts, span, context).unwrap_or(Value::Invalid)
            }
            ExprKind::Bracketed(Bracket::Variable, parts) => {
                self.raw_variable(parts, span, context).unwrap_or(Value::Invalid)
            }
            ExprKind::Prefix(Prefix::Minus, operand) => {
                let operand = self.located(operand, context);
                self.combine(Op::Subtract, Located { value: Value::Int(0), span }, operand)
            }
            ExprKind::Prefix(Prefix::Not, operand) => {
                let truth = self.truth(operand, context);
                self.model.values.unary(Unary::Not, truth)
            }
            ExprKind::Prefix(Prefix::Complement, operand) => {
                let operand = self.integer(operand, context);
                self.model.values.unary(Unary::Complement, operand)
            }
            ExprKind::Infix(infix @ (Infix::LogicalAnd | Infix::LogicalOr), left, right) => {
                let (left, right) = (self.truth(left, context), self.truth(right, context));
                self.model.values.binary(operator(infix), left, right)
            }
            ExprKind::Infix(infix, left, right) => {
                let (left, right) = (self.located(left, context), self.located(right, context));
                // The places of sprites are never computed by the game, so there is nothing to differ from.
                if matches!(infix, Infix::Divide | Infix::Remainder) && context.words != spec::SPRITE_FLAGS {
                    self.warn_if_floored(operator(infix), left.value, right.value, span);
                }
                self.combine(operator(infix), left, right)
            }
            ExprKind::Ternary(condition, then, otherwise) => {
                let condition = self.integer(condition, context);
                let branches = [then, otherwise].map(|branch| self.located(branch, context));
                // A constant condition may choose between strings or blocks too.
                let decided = matches!(condition, Value::Int(_) | Value::Invalid);
                let [then, otherwise] =
                    branches.map(|branch| if decided { branch.value } else { self.as_integer(branch) });
                self.model.values.ternary(condition, then, otherwise)
            }
            ExprKind::Bracketed(Bracket::TownNames, _)
            | ExprKind::Range(..)
            | ExprKind::Map(_)
            | ExprKind::Measured(..) => self.invalid("wrong-type", span, "expected a single value"),
        }
    }

    fn warn_if_floored(&mut self, op: Op, left: Value, right: Value, span: Span) {
        let (Value::Int(a), Value::Int(b)) = (left, right) else { return };
        let Some(in_game) = (if op == Op::Divide { a.checked_div(b) } else { a.checked_rem(b) }) else { return };
        if let Some(folded) = self.model.values.binary(op, a, b).int().filter(|&folded| folded != in_game) {
            self.out
                .warning("floored-division", span, format!("this is {folded}, where the game would compute {in_game}"))
                .note("a division of constants rounds down, and the game's rounds towards zero");
        }
    }

    #[cold]
    pub(super) fn invalid(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> Value {
        self.out.error(code, span, message);
        Value::Invalid
    }

    /// What stands between a literal's quotes.
    pub(super) fn quoted(&mut self, span: Span) -> Option<&'a str> {
        let text = str::from_utf8(self.sources.bytes(Span::new(span.start + 1, span.end - 1)));
        self.out.accept(
            text.map_err(|_| "this string is not UTF-8 text; save the file as UTF-8".to_owned()),
            "encoding",
            span,
        )
    }

    pub(super) fn list(&mut self, exprs: Arguments, context: &Context) -> List<Value> {
        let start = self.stack.len();
        for &expr in &self.tree.arguments[exprs] {
            let value = self.value(expr, context);
            self.stack.push(value);
        }
        self.model.values.lists.extend(self.stack.drain(start..))
    }

    fn truth(&mut self, expr: ExprId, context: &Context) -> Value {
        let value = self.integer(expr, context);
        self.model.values.unary(Unary::Truth, value)
    }

    pub(super) fn integer(&mut self, expr: ExprId, context: &Context) -> Value {
        let located = self.located(expr, context);
        self.as_integer(located)
    }

    /// Refuses what can never be a whole number.
    #[inline]
    pub(super) fn as_integer(&mut self, Located { value, span }: Located) -> Value {
        let found = match (value, self.model.values.node(value)) {
            (Value::Text(_), _) => "a literal string",
            (Value::Fail, _) => "`CB_FAILED`, which can only be a result",
            (Value::Block(block), _) => match self.model.blocks[block].kind {
                BlockKind::Switch(_) | BlockKind::RandomSwitch(_) => "a switch; add `()` to call it",
                BlockKind::Invalid => return Value::Invalid,
                _ => "a block",
            },
            (_, Some(Node::Float(_))) => "a fraction",
            (_, Some(Node::Array(_))) => "an array",
            _ => return value,
        };
        self.invalid("wrong-type", span, format!("expected a whole number, but this is {found}"))
    }

    /// Applies an operator to operands of any type.
    #[inline]
    pub(super) fn combine(&mut self, op: Op, left: Located, right: Located) -> Value {
        use Op::*;
        let (values, whole) = (&mut self.model.values, left.span.to(right.span));
        match (op, left.value, right.value) {
            (Add | Subtract | Multiply, Value::Int(a), Value::Int(b)) => {
                let product = (op == Multiply).then(|| f64::from(a) * f64::from(b));
                if product.is_some_and(|product| fitting(&mut self.out, product, DWORD, whole).is_none()) {
                    return Value::Invalid;
                }
                return values.binary(op, left.value, right.value);
            }
            (_, Value::Invalid, _) | (_, _, Value::Invalid) => return Value::Invalid,
            (Add, Value::Text(a), Value::Text(b)) => {
                let joined = [&values.texts[a], &values.texts[b]].concat();
                if joined.len() > super::format::MAX_TEXT {
                    return self.invalid("limit", whole, super::format::too_long());
                }
                return Value::Text(values.texts.intern(joined.as_bytes()));
            }
            (Divide | Remainder, ..) if values.number(right.value) == Some(0.0) => {
                return self.invalid("out-of-range", right.span, "this divides by zero");
            }
            (ShiftLeft | ShiftRight | ShiftRightUnsigned | HasBit, _, Value::Int(..0)) => {
                return self.invalid("out-of-range", right.span, "a bit number or shift cannot be negative");
            }
            (ShiftLeft, Value::Int(a @ 0..), Value::Int(b)) => {
                if fitting(&mut self.out, f64::from(a) * 2f64.powi(b.min(64)), DWORD, whole).is_none() {
                    return Value::Invalid;
                }
            }
            (_, Value::Int(_), Value::Int(_)) => {}
            // The game takes five bits of the number; only its table of flags has more than 32.
            (ShiftLeft | ShiftRight | ShiftRightUnsigned | HasBit, _, Value::Int(32..))
                if values.parameter_number(left.value) != Some(parameter::FLAGS.into()) =>
            {
                return self.invalid("out-of-range", right.span, "a bit number or shift can be at most 31");
            }
            _ => {
                let numbers = values.number(left.value).zip(values.number(right.value));
                if let Some(result) = numbers.and_then(|(a, b)| compute_fraction(op, a, b)) {
                    return values.add(Node::Float(result));
                }
            }
        }
        let (left, right) = (self.as_integer(left), self.as_integer(right));
        self.model.values.binary(op, left, right)
    }

    fn call(&mut self, name: Name, arguments: Arguments, span: Span, context: &Context) -> Value {
        let is_free = self.names.meaning(name.symbol).is_none();
        let function = self.names.function(name.symbol);
        if let Some(function) = function.or_else(|| is_free.then(|| self.patchpack_function(name))?) {
            let value = self.call_builtin(function, arguments, span, context).unwrap_or(Value::Invalid);
            if self.model.values.steps(value) > MAX_STEPS {
                return self.invalid(
                    "limit",
                    name.span,
                    format!("computing this takes more than the limit of {MAX_STEPS} steps"),
                );
            }
            return value;
        }
        let variable = self.names.variable(context.scope, name.symbol);
        if let Some(variable) = variable.or_else(|| is_free.then(|| self.patchpack_variable(context.scope, name))?) {
            let arguments = self.settled_arguments(arguments, context);
            return self.read_variable(variable, Some(&arguments), span);
        }
        if context.station_layout && matches!(self.spelling(name), "DEFAULT" | "CUSTOM") {
            return self.station_sprite(name, arguments, span, context).unwrap_or(Value::Invalid);
        }
        self.note_lookup(name, None);
        match self.names.meaning(name.symbol) {
            Some(Meaning::Value(Value::Block(block))) => {
                let is_set = matches!(self.model.blocks[block].kind, BlockKind::SpriteSet(_));
                let arguments = self.list(arguments, &Context { labels: is_set.then_some(block), ..*context });
                self.model.values.add(Node::Call(block, arguments))
            }
            Some(Meaning::Value(value @ (Value::Fail | Value::Invalid))) => value,
            Some(_) => self.invalid("wrong-type", name.span, format!("`{}` is not a function", self.spelling(name))),
            None => self.unknown_name(name, context),
        }
    }

    pub(super) fn settled_arguments(&mut self, arguments: Arguments, context: &Context) -> Vec<Located> {
        let exprs = &self.tree.arguments[arguments];
        let each = |&expr| {
            let Located { value, span } = self.located(expr, context);
            Located { value: self.model.values.settle(value), span }
        };
        exprs.iter().map(each).collect()
    }

    pub(super) fn check_arity(
        &mut self,
        name: &str,
        given: usize,
        wanted: RangeInclusive<usize>,
        span: Span,
    ) -> Option<()> {
        let (least, most) = (*wanted.start(), *wanted.end());
        let wanted = match most {
            _ if wanted.contains(&given) => return Some(()),
            _ if least == most => counted(most, "argument"),
            usize::MAX => format!("at least {}", counted(least, "argument")),
            _ => format!("{least} to {most} arguments"),
        };
        self.out.error("argument-count", span, format!("`{name}` takes {wanted}, not {given}"));
        None
    }

    fn string(&mut self, arguments: Arguments, span: Span, context: &Context) -> Value {
        let Some(name) = self.tree.arguments[arguments].first().and_then(|&first| self.tree.name(first)) else {
            return self.invalid("wrong-type", span, "`string` needs the name of a string from the language files");
        };
        let rest = self.list(List::new(arguments.range().start + 1..arguments.range().end), context);
        let id = self.languages.find(self.spelling(name));
        self.model.values.add(Node::String { name: name.symbol, id, arguments: rest, span: name.span })
    }

    fn parameter(&mut self, parts: Arguments, span: Span, context: &Context) -> Option<Value> {
        self.check_arity("param", parts.len(), 1..=2, span)?;
        let (&number, grfid) = self.tree.arguments[parts].split_last()?;
        let grfid = grfid.first().map(|&grfid| self.located(grfid, context));
        let number = self.located(number, context);
        let number = self.within_if_constant(number, "a parameter's number", 0..=0xFF)?;
        let node = match grfid {
            Some(given) => {
                let grfid = self.as_label(given)?;
                // The game would take it for a question about itself, or for a reservation.
                if grfid & 0xFF == 0xFF {
                    let message = "the parameters of a NewGRF whose id starts with FF cannot be read";
                    return Some(self.invalid("bad-label", given.span, message));
                }
                Node::ForeignParameter { grfid, number }
            }
            None => {
                if number.int() >= Some(USER_PARAMETERS.into()) {
                    let message = format!(
                        "the parameters from {USER_PARAMETERS} up are reserved, and should not be used by number"
                    );
                    self.out.warning("reserved-parameter", span, message).note("give it a name instead");
                }
                Node::Parameter(number)
            }
        };
        Some(self.model.values.add(node))
    }

    /// A number that must be known now.
    #[inline]
    pub(super) fn as_constant(&mut self, located: Located) -> Option<i32> {
        match self.as_integer(located) {
            Value::Int(number) => return Some(number),
            Value::Invalid => {}
            _ => _ = self.out.error("not-constant", located.span, "this must be a number that is known when compiling"),
        }
        None
    }

    #[inline]
    pub(super) fn within(&mut self, located: Located, what: impl Display, range: RangeInclusive<i32>) -> Option<i32> {
        let number = self.as_constant(located)?;
        if !range.contains(&number) {
            let message = format!("{what} must be from {} to {}, but this is {number}", range.start(), range.end());
            self.out.error("out-of-range", located.span, message);
            return None;
        }
        Some(number)
    }

    pub(super) fn within_if_constant(
        &mut self,
        located: Located,
        what: impl Display,
        range: RangeInclusive<i32>,
    ) -> Option<Value> {
        match self.as_integer(located) {
            Value::Int(_) => self.within(located, what, range).map(Value::Int),
            Value::Invalid => None,
            value => Some(value),
        }
    }

    pub(super) fn constant(&mut self, expr: ExprId) -> Option<i32> {
        let located = self.plain(expr);
        self.as_constant(located)
    }

    pub(super) fn constant_within(&mut self, expr: ExprId, what: &str, range: RangeInclusive<i32>) -> Option<i32> {
        let located = self.plain(expr);
        self.within(located, what, range)
    }

    pub(super) fn as_text(&mut self, located: Located, what: &str) -> Option<crate::nml::syntax::Symbol> {
        match located.value {
            Value::Text(text) => return Some(text),
            Value::Invalid => {}
            _ => _ = self.out.error("wrong-type", located.span, format!("expected {what} in quotes")),
        }
        None
    }

    /// A GRF id or another label of four bytes.
    pub(super) fn as_label(&mut self, located: Located) -> Option<u32> {
        let text = self.as_text(located, "a label of four characters")?;
        let label = lang::label(&self.model.values.texts[text]);
        self.out.accept(label, "bad-label", located.span)
    }

    pub(super) fn as_string(&mut self, located: Located) -> Option<Located> {
        match (located.value, self.model.values.node(located.value)) {
            (_, Some(Node::String { .. })) => return Some(located),
            (Value::Invalid, _) => {}
            _ => _ = self.out.error("wrong-type", located.span, "expected `string(NAME)`, from the language files"),
        }
        None
    }

    pub(super) fn feature(&mut self, expr: ExprId) -> Option<Feature> {
        match self.tree.name(expr).filter(|name| self.names.meaning(name.symbol).is_none()) {
            Some(name) => {
                let found = Feature::ALL.into_iter().find(|feature| feature.info().name == self.spelling(name));
                found.or_else(|| {
                    self.choice(expr, "a feature", &Feature::ALL.map(|feature| (feature.info().name, feature)))
                })
            }
            None => {
                let number = self.plain(expr);
                let is_meant = |feature: &Feature| number.value == Value::Int(feature.number().into());
                let found = Feature::ALL.into_iter().find(is_meant);
                if found.is_none() {
                    self.within(number, "a feature", 0..=Feature::Badges.number().into());
                }
                found
            }
        }
    }
}

fn operator(infix: Infix) -> Op {
    match infix {
        Infix::LogicalOr | Infix::Or => Op::Or,
        Infix::LogicalAnd | Infix::And => Op::And,
        Infix::Xor => Op::Xor,
        Infix::Equal => Op::Equal,
        Infix::NotEqual => Op::NotEqual,
        Infix::Less => Op::Less,
        Infix::AtMost => Op::AtMost,
        Infix::Greater => Op::Greater,
        Infix::AtLeast => Op::AtLeast,
        Infix::ShiftLeft => Op::ShiftLeft,
        Infix::ShiftRight => Op::ShiftRight,
        Infix::ShiftRightUnsigned => Op::ShiftRightUnsigned,
        Infix::Add => Op::Add,
        Infix::Subtract => Op::Subtract,
        Infix::Multiply => Op::Multiply,
        Infix::Divide => Op::Divide,
        Infix::Remainder => Op::Remainder,
    }
}

fn compute_fraction(op: Op, a: f64, b: f64) -> Option<f64> {
    Some(match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => a * b,
        Op::Divide => a / b,
        Op::Remainder if (a < 0.0) != (b < 0.0) && a % b != 0.0 => a % b + b,
        Op::Remainder => a % b,
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        Op::Equal => (a == b).into(),
        Op::NotEqual => (a != b).into(),
        Op::Less => (a < b).into(),
        Op::AtMost => (a <= b).into(),
        Op::Greater => (a > b).into(),
        Op::AtLeast => (a >= b).into(),
        _ => return None,
    })
}
