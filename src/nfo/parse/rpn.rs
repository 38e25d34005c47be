//! Calculations in brackets, with each operator after its operands: `(x 8 * 2 +)`.

use super::Parser;
use super::scanner::{Fault, Scanner};
use crate::diagnostics::Code;
use rustc_hash::FxHashMap;

/// The names that `@@LET` has set.
pub type Variables = FxHashMap<String, i32>;

impl Parser<'_> {
    /// A calculation in a sprite, which is remembered so that it can be written out as a number.
    pub(super) fn computed(&mut self) -> Result<i32, Fault> {
        let start = self.scanner.at;
        if let Ok(index) = self.known.binary_search_by_key(&self.scanner.offset(), |(span, _)| span.start) {
            let (span, value) = self.known[index];
            self.scanner.at += (span.end - span.start) as usize;
            return Ok(value);
        }
        let value = evaluate(&mut self.scanner, &self.variables)?;
        self.document.computed.push((self.scanner.span(start), value));
        Ok(value)
    }
}

pub fn name<'a>(scanner: &mut Scanner<'a>) -> &'a str {
    str::from_utf8(scanner.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_')).unwrap_or_default()
}

/// Reads from an opening bracket to the closing one. Arithmetic wraps at 32 bits.
pub fn evaluate(scanner: &mut Scanner, variables: &Variables) -> Result<i32, Fault> {
    let opening = scanner.at;
    scanner.at += 1;
    let mut stack: Vec<i32> = Vec::new();
    loop {
        scanner.skip_blanks();
        let start = scanner.at;
        let value = match (scanner.peek(), scanner.ahead(1)) {
            (b'\n', _) => return Err(scanner.fault(opening, "this calculation is not closed on its line")),
            (b')', _) => {
                scanner.at += 1;
                return stack.pop().ok_or_else(|| scanner.fault(opening, "this calculation is empty"));
            }
            (b'0'..=b'9', _) => number(scanner),
            (b'-', b'0'..=b'9') => {
                scanner.at += 1;
                number(scanner).wrapping_neg()
            }
            (b'_' | b'a'..=b'z' | b'A'..=b'Z', _) => {
                let name = name(scanner);
                *variables.get(name).ok_or_else(|| {
                    let mut fault = scanner.fault(start, format!("no `@@LET` has set `{name}`"));
                    fault.code = Code::UnknownName.name();
                    fault.suggest(name, variables.keys().map(String::as_str));
                    fault
                })?
            }
            _ => operate(scanner, &mut stack)?,
        };
        stack.push(value);
    }
}

/// As in C: hexadecimal after `0x`, and octal after `0`.
fn number(scanner: &mut Scanner) -> i32 {
    let radix = if scanner.eat(b"0x") { 16 } else { 10 - 2 * u8::from(scanner.eat(b"0")) };
    scanner.digits(radix, usize::MAX).unwrap_or(0) as i32
}

fn operate(scanner: &mut Scanner, stack: &mut Vec<i32>) -> Result<i32, Fault> {
    let start = scanner.at;
    let operators = ["--", "<<", ">>", "~", "+", "-", "*", "/", "%", "&", "|", "^"];
    let Some(operator) = operators.into_iter().find(|operator| scanner.eat(operator.as_bytes())) else {
        return Err(scanner.expected("a number, a name or an operator"));
    };
    let mut operand =
        || stack.pop().ok_or_else(|| scanner.fault(start, format!("`{operator}` lacks an operand before it")));
    let right = operand()?;
    Ok(match operator {
        "--" => right.wrapping_neg(),
        "~" => !right,
        "/" | "%" if right == 0 => return Err(scanner.fault(start, "this divides by zero")),
        "/" => operand()?.wrapping_div(right),
        "%" => operand()?.wrapping_rem(right),
        "+" => operand()?.wrapping_add(right),
        "-" => operand()?.wrapping_sub(right),
        "*" => operand()?.wrapping_mul(right),
        "<<" => operand()?.wrapping_shl(right as u32),
        ">>" => operand()?.wrapping_shr(right as u32),
        "&" => operand()? & right,
        "|" => operand()? | right,
        _ => operand()? ^ right,
    })
}
