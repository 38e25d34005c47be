//! `format_string`, which takes printf's directives.

use super::Checker;
use crate::nml::model::{Located, Value};
use crate::source::Span;

/// Literal strings are paths and labels; a template that doubles one must not fill the memory.
pub const MAX_TEXT: usize = 4096;

pub fn too_long() -> String {
    format!("this string grows past the limit of {MAX_TEXT} bytes")
}

enum Operand {
    Text(String),
    Whole(i32),
    Fraction(f64),
}

impl Checker<'_> {
    pub(super) fn format_string(&mut self, given: &[Located], span: Span) -> Option<Value> {
        let format = self.as_text(given[0], "a format")?;
        let operands = given[1..].iter().map(|&operand| match operand.value {
            Value::Text(text) => Some(Operand::Text(self.model.values.texts[text].to_owned())),
            Value::Int(number) => Some(Operand::Whole(number)),
            _ => self.as_number(operand).map(Operand::Fraction),
        });
        let operands = operands.collect::<Option<Vec<_>>>()?;
        Some(match fill(&self.model.values.texts[format], &operands) {
            Ok(text) => Value::Text(self.model.values.texts.intern(text.as_bytes())),
            Err(message) => self.invalid("bad-format", span, message),
        })
    }
}

fn fill(mut format: &str, operands: &[Operand]) -> Result<String, String> {
    let mut operands = operands.iter();
    let mut text = String::new();
    while let Some((before, rest)) = format.split_once('%') {
        text += before;
        let (options, rest) = rest.split_at(rest.find(|c| !"#0- +.123456789".contains(c)).unwrap_or(rest.len()));
        let mut rest = rest.chars();
        text += &match rest.next().ok_or("the format ends in the middle of a `%` directive")? {
            '%' => "%".to_owned(),
            kind => directive(options, kind, operands.next().ok_or("the format needs more values than it is given")?)?,
        };
        format = rest.as_str();
        if text.len() > MAX_TEXT {
            return Err(too_long());
        }
    }
    if operands.next().is_some() {
        Err("the format is given more values than it uses".to_owned())
    } else {
        Ok(text + format)
    }
}

fn directive(options: &str, kind: char, operand: &Operand) -> Result<String, String> {
    let (flags, sizes) = options.split_at(options.find(|c| !"#0- +".contains(c)).unwrap_or(options.len()));
    let size = |digits: &str| match digits {
        "" => Ok(0),
        _ => digits.parse().ok().filter(|&size| size <= MAX_TEXT).ok_or(format!("`%{options}{kind}` has a bad width")),
    };
    let (width, precision) = match sizes.split_once('.') {
        Some((width, precision)) => (size(width)?, Some(size(precision)?)),
        None => (size(sizes)?, None),
    };
    let (lead, body) = match (kind, operand) {
        ('s', Operand::Text(text)) => (None, text.chars().take(precision.unwrap_or(usize::MAX)).collect()),
        ('s', Operand::Whole(number)) => (None, number.to_string()),
        ('s', Operand::Fraction(number)) => (None, format!("{number:?}")),
        ('c', &Operand::Whole(code)) => (None, char::from_u32(code as u32).ok_or("`%c` needs a character")?.into()),
        (_, Operand::Text(_)) => return Err(format!("`%{kind}` is given a string")),
        (_, &Operand::Whole(number)) => digits(flags, precision, kind, number.into())?,
        (_, &Operand::Fraction(number)) => digits(flags, precision, kind, number)?,
    };
    Ok(match lead {
        Some(lead) if flags.contains('0') && !flags.contains('-') => {
            format!("{lead}{body:0>rest$}", rest = width.saturating_sub(lead.len()))
        }
        _ if flags.contains('-') => format!("{:<width$}", lead.unwrap_or_default() + &body),
        _ => format!("{:>width$}", lead.unwrap_or_default() + &body),
    })
}

/// A number's sign and base mark, and its digits.
fn digits(flags: &str, precision: Option<usize>, kind: char, number: f64) -> Result<(Option<String>, String), String> {
    let (whole, least) = (number.abs() as u64, precision.unwrap_or(0));
    let body = match kind {
        'd' | 'i' | 'u' => format!("{whole:0least$}"),
        'x' => format!("{whole:0least$x}"),
        'X' => format!("{whole:0least$X}"),
        'o' => format!("{whole:0least$o}"),
        'f' | 'F' => format!("{:.*}", precision.unwrap_or(6), number.abs()),
        _ => return Err(format!("`%{kind}` is not a directive; they are %d, %x, %X, %o, %f, %s and %c")),
    };
    let sign = if number < 0.0 { Some('-') } else { ['+', ' '].into_iter().find(|&flag| flags.contains(flag)) };
    let base = if flags.contains('#') && "xXo".contains(kind) { format!("0{kind}") } else { String::new() };
    Ok((Some(sign.into_iter().chain(base.chars()).collect()), body))
}
