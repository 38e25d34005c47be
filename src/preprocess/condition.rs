//! The arithmetic of `#if`: C's operators on 64-bit numbers.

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
struct Value {
    bits: i64,
    unsigned: bool,
}

impl Value {
    fn truth(holds: bool) -> Value {
        Value { bits: holds.into(), unsigned: false }
    }

    fn number(self, unsigned: bool) -> i128 {
        if unsigned { self.bits.cast_unsigned().into() } else { self.bits.into() }
    }
}

/// A token, with its value if it is an operand.
type Term = (Token, Option<Value>);

type Fault = (Token, &'static str);

impl Preprocessor<'_> {
    /// Reads the rest of an `#if` line. A faulty condition is reported and does not hold.
    pub fn condition(&mut self, directive: Token) -> Result<bool, Stop> {
        self.queue_line(directive);
        let terms = self.within_directive(Self::terms)?;
        let result = terms.and_then(|terms| {
            let mut parser = Parser { terms: &terms, bytes: &self.text.bytes, nesting: 0 };
            let value = parser.binary(0, true)?;
            match parser.terms[0].0 {
                Token { kind: Kind::End, .. } => Ok(value.bits != 0),
                extra => Err((extra, "an operator or the end of the line is needed here")),
            }
        });
        Ok(result.unwrap_or_else(|(token, message)| {
            self.error_at("bad-condition", &token, message);
            false
        }))
    }

    /// The line's tokens through its end.
    fn terms(&mut self) -> Result<Result<Vec<Term>, Fault>, Stop> {
        let mut terms = Vec::new();
        loop {
            let token = self.next_operand()?;
            let value = match token.kind {
                Kind::Name if self.text.of(&token) == b"defined" => {
                    self.defined()?.ok_or("`defined` needs a macro's name")
                }
                Kind::Name => Ok(Value::default()),
                Kind::Number => {
                    number(self.text.of(&token)).ok_or("a condition can hold only whole numbers of 64 bits")
                }
                Kind::Character => character(self.text.of(&token)).ok_or("this is not one plain character"),
                _ => {
                    terms.push((token, None));
                    if token.kind == Kind::End {
                        return Ok(Ok(terms));
                    }
                    continue;
                }
            };
            match value {
                Ok(value) => terms.push((token, Some(value))),
                Err(message) => return Ok(Err((token, message))),
            }
        }
    }

    fn defined(&mut self) -> Result<Option<Value>, Stop> {
        let first = self.next_unexpanded()?;
        let name = if first.kind == Kind::Open { self.next_unexpanded()? } else { first };
        if name.kind != Kind::Name || first.kind == Kind::Open && self.next_unexpanded()?.kind != Kind::Close {
            return Ok(None);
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
    Some(Value { bits, unsigned: unsigned || bits < 0 })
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
    Some(Value { bits: byte.cast_signed().into(), unsigned: false })
}

struct Parser<'a> {
    /// Never empty: the end stays.
    terms: &'a [Term],
    bytes: &'a [u8],
    nesting: usize,
}

impl Parser<'_> {
    fn take(&mut self, spelling: &str) -> bool {
        let token = &self.terms[0].0;
        let found = token.kind != Kind::End && self.bytes[token.range()] == *spelling.as_bytes();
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
                Value { bits: if holds { yes.bits } else { no.bits }, unsigned: yes.unsigned || no.unsigned }
            } else {
                let decided = sign == if holds { "||" } else { "&&" };
                let right = self.binary(level + 1, live && !decided)?;
                if live && right.bits == 0 && matches!(sign, "/" | "%") {
                    return Err((token, "this divides by zero"));
                }
                apply(sign, left, right)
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
            "(" => self.expect(")", "a `)` is needed here").map(|()| value),
            "!" => Ok(Value::truth(value.bits == 0)),
            "~" => Ok(Value { bits: !value.bits, ..value }),
            "-" => Ok(Value { bits: value.bits.wrapping_neg(), ..value }),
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
    Value { bits: result as i64, unsigned }
}
