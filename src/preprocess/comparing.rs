//! Cells, texts and fractions in the conditions within a loop, where C has only whole numbers.

use super::condition::{Fault, Value};
use super::items::Binding;
use super::preprocessor::Preprocessor;
use super::token::{Kind, Token};
use crate::source::StepKind;

/// What an operand is besides a whole number.
pub struct Wording {
    token: Token,
    /// As [`folded`] gives it.
    text: String,
    sort: Sort,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    /// A string, or a cell that is no number.
    Text,
    /// A cell that is a number, or empty.
    NumberCell,
    /// A name that is no macro, which C takes for 0.
    Name,
    /// A number that a macro gave. The text is the macro's name, which a cell may hold.
    Macro,
}

impl Preprocessor<'_> {
    /// The value of an operand in a loop, where `plain` is the one that C gives it.
    pub fn value_in_loop(&self, token: Token, plain: Option<Value>, wordings: &mut Vec<Wording>) -> Option<Value> {
        let mut text = self.unquoted(&token);
        let (value, sort) = match (token.kind, self.writer.origins.steps[token.step].kind) {
            (Kind::Cell, _) if let Some(number) = self.number_in(&token) => (Value::of(number), Sort::NumberCell),
            // A dash is how people write that a cell has nothing.
            (Kind::Cell | Kind::String, _) => (Value::truth(!matches!(&*text, "" | "-" | "–" | "—")), Sort::Text),
            (Kind::Name, _) => (plain?, Sort::Name),
            (Kind::Number, StepKind::Macro { name }) if plain.is_some() => {
                text = String::from_utf8_lossy(self.sources.bytes(name)).into_owned();
                (plain?, Sort::Macro)
            }
            (Kind::Number, _) if text.contains('.') => return text.parse().ok().map(Value::of),
            _ => return plain,
        };
        wordings.push(Wording { token, text: folded(&text), sort });
        Some(Value { wording: Some(wordings.len() - 1), ..value })
    }

    /// A number in doubt counts as text, and so is refused only where it is calculated with.
    fn number_in(&self, token: &Token) -> Option<f64> {
        let Binding::Cell(value) = &self.operand(token).binding else { return None };
        value.number()?.ok()
    }

    /// Whether a token is a table's cell, and if so whether that holds anything.
    pub fn is_filled_cell(&self, token: &Token) -> Option<bool> {
        match (token.kind == Kind::Cell).then(|| &self.operand(token).binding)? {
            Binding::Cell(value) => Some(!value.is_empty()),
            _ => None,
        }
    }
}

/// Without what spreadsheets and keyboards change by themselves: the letter case, wide letters, and a last full stop.
fn folded(text: &str) -> String {
    let narrow = |next: char| match next {
        '！'..='～' => char::from((u32::from(next) - u32::from('！')) as u8 + b'!'),
        _ => next,
    };
    let text = text.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(text);
    text.chars().map(narrow).flat_map(char::to_lowercase).collect()
}

pub fn expect_number(value: Value, wordings: &[Wording]) -> Result<(), Fault> {
    match value.wording.map(|index| &wordings[index]) {
        Some(Wording { token, sort: Sort::Text, .. }) => {
            Err((*token, "this is not clearly a number, so it can only be compared with a text, by `==` or `!=`"))
        }
        _ => Ok(()),
    }
}

pub fn expect_whole(value: Value, operator: Token, wordings: &[Wording]) -> Result<(), Fault> {
    expect_number(value, wordings)?;
    let token = value.wording.map_or(operator, |index| wordings[index].token);
    value.fraction.map_or(Ok(()), |_| Err((token, "a whole number is needed here; a fraction can only be compared")))
}

/// The result of an operator, unless it is the one that C gives.
pub fn apply(operator: Token, sign: &str, pair: [Value; 2], wordings: &[Wording]) -> Result<Option<Value>, Fault> {
    if matches!(sign, "&&" | "||" | ",") {
        return Ok(None);
    }
    if let ("==" | "!=", [Some(one), Some(other)]) = (sign, pair.map(|value| Some(&wordings[value.wording?]))) {
        let has = |sort| one.sort == sort || other.sort == sort;
        if has(Sort::Text) || has(Sort::NumberCell) && has(Sort::Name) {
            return Ok(Some(Value::truth((one.text == other.text) == (sign == "=="))));
        }
    }
    let [one, other] = pair.map(|value| value.fraction.unwrap_or(value.bits as f64));
    let holds = match sign {
        "==" => one == other,
        "!=" => one != other,
        "<" => one < other,
        ">" => one > other,
        "<=" => one <= other,
        ">=" => one >= other,
        _ => return pair.into_iter().try_for_each(|value| expect_whole(value, operator, wordings)).map(|()| None),
    };
    pair.into_iter().try_for_each(|value| expect_number(value, wordings))?;
    Ok(pair.iter().any(|value| value.fraction.is_some()).then(|| Value::truth(holds)))
}
