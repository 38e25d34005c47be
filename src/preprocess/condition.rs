//! The arithmetic of `#if`: C's operators on 64-bit numbers.

use super::comparing::{self, Wording};
use super::preprocessor::{Preprocessor, Stop};
use super::text::Meaning;
use super::token::{Kind, Token};

const MAX_NESTING: usize = 200;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 12] = [
    &[","],
    &["?"],
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Clone, Copy, Default)]
pub struct Value {
    pub bits: i64,
    pub unsigned: bool,
    /// In a loop: the number, if it is not whole. `bits` is then 1.
    pub fraction: Option<f64>,
    /// In a loop: the index of its [`Wording`].
    pub wording: Option<usize>,
}

impl Value {
    fn whole(bits: i64, unsigned: bool) -> Value {
        Value { bits, unsigned, ..Value::default() }
    }

    pub fn truth(holds: bool) -> Value {
        Value::whole(holds.into(), false)
    }

    pub fn of(number: f64) -> Value {
        match number.fract() == 0.0 {
            true => Value::whole(number as i64, false),
            false => Value { fraction: Some(number), ..Value::truth(true) },
        }
    }

    fn number(self, unsigned: bool) -> i128 {
        if unsigned { self.bits.cast_unsigned().into() } else { self.bits.into() }
    }
}

/// A token, with its value if it is an operand.
type Term = (Token, Option<Value>);

pub type Fault = (Token, &'static str);

impl Preprocessor<'_> {
    /// Reads the rest of an `#if` line. A faulty condition is reported and does not hold.
    pub fn condition(&mut self, directive: Token) -> Result<bool, Stop> {
        self.queue_line(directive);
        let mut wordings = Vec::new();
        let terms = self.within_directive(|this| this.terms(&mut wordings))?;
        let result = terms.and_then(|terms| self.evaluate(&terms, &wordings)).map(|value| value.bits != 0);
        Ok(result.unwrap_or_else(|(token, message)| {
            self.error_at("bad-condition", &token, message);
            false
        }))
    }

    /// One end of a loop's range, which stands beside `points`. A fault is reported.
    pub fn whole_number(&mut self, tokens: &[Token], points: Token) -> Option<i64> {
        let mut wordings = Vec::new();
        let term = |&token: &Token| match token.kind {
            Kind::Name => Err((token, "a range takes numbers, macros and cells, but no names of NML")),
            _ => self.term(token, &mut wordings),
        };
        let terms: Result<Vec<_>, _> = tokens.iter().chain([&points.with(Kind::End)]).map(term).collect();
        let value = terms.and_then(|terms| self.evaluate(&terms, &wordings));
        let value = value.and_then(|value| comparing::expect_whole(value, points, &wordings).map(|()| value.bits));
        value.map_err(|(token, message)| _ = self.error_at("bad-loop", &token, message)).ok()
    }

    fn evaluate(&self, terms: &[Term], wordings: &[Wording]) -> Result<Value, Fault> {
        let mut parser = Parser { terms, wordings, bytes: &self.text.bytes, nesting: 0 };
        let value = parser.binary(0, true)?;
        match parser.terms[0].0 {
            Token { kind: Kind::End, .. } => Ok(value),
            extra => Err((extra, "an operator or the end of the line is needed here")),
        }
    }

    /// The line's tokens through its end.
    fn terms(&mut self, wordings: &mut Vec<Wording>) -> Result<Result<Vec<Term>, Fault>, Stop> {
        let mut terms = Vec::new();
        loop {
            let token = self.next_operand()?;
            let term = if token.kind == Kind::Name && self.text.of(&token) == b"defined" {
                self.defined()?.map(|value| (token, Some(value))).ok_or((token, "`defined` needs a macro's name"))
            } else {
                self.term(token, wordings)
            };
            match term {
                Ok(term) => terms.push(term),
                Err(fault) => return Ok(Err(fault)),
            }
            if token.kind == Kind::End {
                return Ok(Ok(terms));
            }
        }
    }

    fn term(&self, token: Token, wordings: &mut Vec<Wording>) -> Result<Term, Fault> {
        let (mut value, fault) = match token.kind {
            Kind::Name => (Some(Value::default()), None),
            Kind::Number => (number(self.text.of(&token)), Some("a condition can hold only whole numbers of 64 bits")),
            Kind::Character => (character(self.text.of(&token)), Some("this is not one plain character")),
            _ => (None, None),
        };
        if self.loops.is_open() {
            value = self.value_in_loop(token, value, wordings);
        }
        match (value, fault) {
            (None, Some(fault)) => Err((token, fault)),
            _ => Ok((token, value)),
        }
    }

    fn defined(&mut self) -> Result<Option<Value>, Stop> {
        let first = self.next_unexpanded()?;
        let name = if first.kind == Kind::Open { self.next_unexpanded()? } else { first };
        if first.kind == Kind::Open && self.next_unexpanded()?.kind != Kind::Close {
            return Ok(None);
        }
        if name.kind != Kind::Name {
            return Ok(self.is_filled_cell(&name).map(Value::truth));
        }
        let name = Token { value: self.text.find(self.text.of(&name)), ..name };
        Ok(Some(Value::truth(self.mention(&name) != Meaning::None)))
    }

    fn next_unexpanded(&mut self) -> Result<Token, Stop> {
        loop {
            let token = self.next()?;
            if !token.is_padding() {
                return Ok(token);
            }
        }
    }
}

fn number(spelling: &[u8]) -> Option<Value> {
    let spelling = str::from_utf8(spelling).ok()?.to_ascii_lowercase();
    let digits = spelling.trim_end_matches(['u', 'l']);
    let unsigned = spelling[digits.len()..].contains('u');
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    let bits = u64::from_str_radix(digits, radix).ok()?.cast_signed();
    Some(Value::whole(bits, unsigned || bits < 0))
}

fn character(spelling: &[u8]) -> Option<Value> {
    let byte = match *spelling.strip_prefix(b"'")?.strip_suffix(b"'")? {
        [byte] | [b'\\', byte @ (b'\\' | b'\'' | b'"')] => byte,
        [b'\\', b'n'] => b'\n',
        [b'\\', b'r'] => b'\r',
        [b'\\', b't'] => b'\t',
        [b'\\', b'x', ref digits @ ..] => u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?,
        [b'\\', ref digits @ ..] => u8::from_str_radix(str::from_utf8(digits).ok()?, 8).ok()?,
        _ => return None,
    };
    Some(Value::whole(byte.cast_signed().into(), false))
}

struct Parser<'a> {
    /// Never empty: the end stays.
    terms: &'a [Term],
    wordings: &'a [Wording],
    bytes: &'a [u8],
    nesting: usize,
}

impl Parser<'_> {
    fn take(&mut self, spelling: &str) -> bool {
        let token = &self.terms[0].0;
        let found = !matches!(token.kind, Kind::End | Kind::Cell) && self.bytes[token.range()] == *spelling.as_bytes();
        self.terms = &self.terms[usize::from(found)..];
        found
    }

    fn expect(&mut self, spelling: &str, message: &'static str) -> Result<(), Fault> {
        if self.take(spelling) { Ok(()) } else { Err((self.terms[0].0, message)) }
    }

    /// Operators from one level up. An operand that is not `live` has no effect, so it may divide by zero.
    fn binary(&mut self, lowest: usize, live: bool) -> Result<Value, Fault> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err((self.terms[0].0, "this is nested beyond the limit of 200 levels"));
        }
        let mut left = self.operand(live)?;
        let operators = (lowest..LEVELS.len()).flat_map(|level| LEVELS[level].iter().map(move |&sign| (level, sign)));
        loop {
            let token = self.terms[0].0;
            let Some((level, sign)) = operators.clone().find(|(_, sign)| self.take(sign)) else { break };
            let holds = left.bits != 0;
            left = if sign == "?" {
                let yes = self.binary(0, live && holds)?;
                self.expect(":", "the `:` of the `?` is needed here")?;
                let no = self.binary(level, live && !holds)?;
                Value { unsigned: yes.unsigned || no.unsigned, ..if holds { yes } else { no } }
            } else {
                let decided = sign == if holds { "||" } else { "&&" };
                let right = self.binary(level + 1, live && !decided)?;
                if live && right.bits == 0 && matches!(sign, "/" | "%") {
                    return Err((token, "this divides by zero"));
                }
                let special = if live { comparing::apply(token, sign, [left, right], self.wordings)? } else { None };
                special.unwrap_or_else(|| apply(sign, left, right))
            };
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self, live: bool) -> Result<Value, Fault> {
        let (token, value) = self.terms[0];
        if let Some(value) = value {
            self.terms = &self.terms[1..];
            return Ok(value);
        }
        let sign = ["(", "!", "~", "-", "+"].into_iter().find(|sign| self.take(sign));
        let sign = sign.ok_or((token, "a number, a name or a `(` is needed here"))?;
        let value = self.binary(if sign == "(" { 0 } else { LEVELS.len() }, live)?;
        match sign {
            "-" if live => comparing::expect_number(value, self.wordings)?,
            "~" if live => comparing::expect_whole(value, token, self.wordings)?,
            _ => {}
        }
        match sign {
            "(" => self.expect(")", "a `)` is needed here").map(|()| value),
            "!" => Ok(Value::truth(value.bits == 0)),
            "~" => Ok(Value::whole(!value.bits, value.unsigned)),
            "-" if let Some(fraction) = value.fraction => Ok(Value::of(-fraction)),
            "-" => Ok(Value::whole(value.bits.wrapping_neg(), value.unsigned)),
            _ => Ok(value),
        }
    }
}

fn apply(sign: &str, left: Value, right: Value) -> Value {
    let is_shift = matches!(sign, "<<" | ">>");
    let unsigned = left.unsigned || right.unsigned && !is_shift;
    let (one, other) = (left.number(unsigned), right.number(if is_shift { right.unsigned } else { unsigned }));
    let result = match sign {
        "," => return right,
        "||" => return Value::truth(one != 0 || other != 0),
        "&&" => return Value::truth(one != 0 && other != 0),
        "==" => return Value::truth(one == other),
        "!=" => return Value::truth(one != other),
        "<" => return Value::truth(one < other),
        ">" => return Value::truth(one > other),
        "<=" => return Value::truth(one <= other),
        ">=" => return Value::truth(one >= other),
        "|" => one | other,
        "^" => one ^ other,
        "&" => one & other,
        "+" => one + other,
        "-" => one - other,
        "*" => one.wrapping_mul(other),
        "/" => one.checked_div(other).unwrap_or(0),
        "%" => one.checked_rem(other).unwrap_or(0),
        // A negative distance shifts the other way.
        _ if (sign == "<<") == (other >= 0) => one << other.abs().min(64),
        _ => one >> other.abs().min(64),
    };
    Value::whole(result as i64, unsigned)
}
