//! One cell as text, as a part of a name, as a list or as a value of NML. In none of these can it be more than that.

use super::{Cell, Content, Table, number};
use crate::preprocess::scan::scan;
use crate::preprocess::token::Kind;
use crate::source::{CellName, Span};
use crate::spec::UNITS;
use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

/// In lower case. The foreign ones are what spreadsheets in those languages save for a ticked box and an unticked one.
const TRUE_WORDS: [&str; 9] = ["true", "yes", "wahr", "vrai", "verdadero", "vero", "waar", "prawda", "истина"];
const FALSE_WORDS: [&str; 8] = ["false", "no", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь"];

const OPERATORS: [&str; 20] =
    ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "&&", "||", "==", "!=", "<", ">", "<=", ">=", "?", ":"];

/// A cell that a loop has picked, or one item of the list in it.
#[derive(Clone)]
pub struct Value {
    cell: Cell,
    pub name: Option<CellName>,
    decimal: Option<char>,
}

/// What stands around the use of a cell. Only a cell that has a pair of brackets to itself may be a list.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    AmongOthers,
    InParentheses,
    InBrackets,
}

/// The end of a sentence that starts with the cell's name.
type Fault = String;

impl Value {
    pub(super) fn new(cell: Cell, name: Option<CellName>, decimal: Option<char>) -> Value {
        Value { cell, name, decimal }
    }

    pub fn span(&self) -> Span {
        self.cell.span
    }

    pub fn is_empty(&self) -> bool {
        self.cell.content.is_empty()
    }

    /// The rows of an array of tables that stands within a row.
    pub fn rows(&self) -> Option<(Rc<Table>, Range<usize>)> {
        if let Content::Rows(table, rows) = &self.cell.content { Some((table.clone(), rows.clone())) } else { None }
    }

    /// Its lines end in `\n`, and it has no other character that the game would take for a code.
    pub fn text(&self) -> Result<Cow<'_, str>, Fault> {
        let text = match &self.cell.content {
            Content::Empty => "",
            Content::Typed(text) | Content::Number(text) => text,
            Content::List(_) => return self.joined(|item| item.text().map(Cow::into_owned)).map(Cow::Owned),
            Content::Rows(..) => return Err("holds rows, which only a `#for` can go over".to_owned()),
            Content::Fault(fault) => return Err((*fault).to_owned()),
        };
        let is_code = |next: char| next.is_control() || ('\u{E000}'..='\u{E2FF}').contains(&next);
        if !text.contains(is_code) {
            return Ok(text.into());
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        match text.chars().find(|&next| next != '\n' && is_code(next)) {
            Some(code) => Err(format!("has the character U+{:04X}, which the game would not show", u32::from(code))),
            None => Ok(text.into()),
        }
    }

    /// For `##`.
    pub fn word(&self) -> Result<String, Fault> {
        let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let text = self.text()?;
        let word = if is_word(&text) { Some(text.into_owned()) } else { self.plain_number().transpose()? };
        word.filter(|word| is_word(word))
            .ok_or_else(|| "cannot be a part of a name, which has only `a` to `z`, digits and `_`".to_owned())
    }

    fn plain_number(&self) -> Option<Result<String, Fault>> {
        match &self.cell.content {
            Content::Number(spelling) => Some(Ok(spelling.to_string())),
            Content::Typed(text) => match number::read(text, self.decimal) {
                Some(number) => Some(number.map(|number| number.spelling)),
                None => truth(text).map(|holds| Ok(u8::from(holds).to_string())),
            },
            _ => None,
        }
    }

    /// For `#if`, to which an empty cell is 0.
    pub fn number(&self) -> Option<Result<f64, Fault>> {
        if let Some(digits) = self.cell.content.text().and_then(|text| text.strip_prefix("0x")) {
            return u32::from_str_radix(digits, 16).ok().map(|number| Ok(number.into()));
        }
        match self.plain_number() {
            Some(Ok(spelling)) => spelling.parse().ok().map(Ok),
            Some(Err(fault)) => Some(Err(fault)),
            None => self.is_empty().then_some(Ok(0.0)),
        }
    }

    /// The items between its semicolons or line breaks, or else between its commas.
    pub fn items(&self) -> Result<Vec<Value>, Fault> {
        let with = |cell| Value { cell, ..*self };
        match &self.cell.content {
            Content::List(cells) => return Ok(cells.iter().cloned().map(with).collect()),
            Content::Number(_) => return Ok(vec![self.clone()]),
            _ => {}
        }
        let text = self.text()?;
        if self.decimal == Some(',') && text.matches(',').count() == 1 && self.plain_number().is_some() {
            return Err(
                "may be one number or a list of two; end it with `;` for one, or add a blank for two".to_owned()
            );
        }
        let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let list = inside.filter(|inside| !inside.contains(['[', ']'])).unwrap_or(&text);
        let marks: &[char] =
            if list.contains(';') || list.contains('\n') && !list.contains(',') { &[';', '\n'] } else { &[',', '\n'] };
        let mut depth = 0;
        let parts = list.split(|next| {
            depth += i32::from(matches!(next, '(' | '[')) - i32::from(matches!(next, ')' | ']'));
            depth <= 0 && marks.contains(&next)
        });
        let contents = parts.map(Content::typed).filter(|content| !content.is_empty());
        Ok(contents.map(|content| with(Cell { span: self.cell.span, content })).collect())
    }

    fn joined(&self, spell: impl Fn(&Value) -> Result<String, Fault>) -> Result<String, Fault> {
        Ok(self.items()?.iter().map(spell).collect::<Result<Vec<_>, _>>()?.join(", "))
    }

    /// As NML. `following` is the source after the use, so that a unit which both give is written once.
    pub fn code(&self, setting: Setting, following: &[u8]) -> Result<String, Fault> {
        let list = || self.joined(|item| item.single(b""));
        match (setting, &self.cell.content) {
            (Setting::AmongOthers, Content::List(_)) => Ok(format!("[{}]", list()?)),
            (Setting::AmongOthers, _) => self.single(following),
            (Setting::InParentheses, _) => self.plain_number().unwrap_or_else(list),
            (Setting::InBrackets, _) => list(),
        }
    }

    fn single(&self, following: &[u8]) -> Result<String, Fault> {
        if let Content::List(_) = self.cell.content {
            return self.code(Setting::AmongOthers, following);
        }
        if let Some(number) = self.plain_number() {
            return number;
        }
        let text = self.text()?;
        if text.is_empty() {
            return Err("is empty, but a value is needed".to_owned());
        }
        let mut with_unit = UNITS.iter().filter_map(|unit| {
            let amount = number::read(text.strip_suffix(unit.name)?.trim_end(), self.decimal)?;
            let after = following.strip_prefix(unit.name.as_bytes());
            let is_repeated = after.is_some_and(|after| !after.first().is_some_and(u8::is_ascii_alphanumeric));
            Some(amount.map(|it| if is_repeated { it.spelling } else { format!("{} {}", it.spelling, unit.name) }))
        });
        let in_brackets = text.strip_prefix('(').and_then(|rest| number::read(rest.strip_suffix(')')?, None));
        if in_brackets.is_some() {
            return Err("may be a negative number or not; write it without the brackets".to_owned());
        }
        let other = || expression(&text).ok_or_else(|| "is not a number, a name or a calculation".to_owned());
        with_unit.next().or_else(|| number::date(&text)).unwrap_or_else(other)
    }
}

fn truth(text: &str) -> Option<bool> {
    let word = (text.len() <= 16).then(|| text.to_lowercase())?;
    [(true, &TRUE_WORDS[..]), (false, &FALSE_WORDS)].into_iter().find(|it| it.1.contains(&&*word)).map(|it| it.0)
}

/// The text if it is one expression, in parentheses if what stands beside it could bind more tightly.
fn expression(text: &str) -> Option<String> {
    let (mut rest, mut closers) = (text.as_bytes(), Vec::new());
    let (mut wants_operand, mut is_loose, mut last) = (true, false, Kind::Blank);
    while !rest.is_empty() {
        let (kind, length) = scan(rest);
        let token = rest.split_off(..length)?;
        match (kind, token, wants_operand) {
            (Kind::Blank | Kind::Newline, ..) => continue,
            (Kind::Name, _, true) if token.is_ascii() => wants_operand = false,
            (Kind::Number, _, true) if token.is_ascii() => {
                // To C, `0x0E+1` is one number.
                is_loose |= closers.is_empty() && token.iter().any(|byte| b"+-".contains(byte));
                wants_operand = false;
            }
            (Kind::String, [b'"', ..], true) if !token.contains(&b'\\') => wants_operand = false,
            (_, b"-" | b"!" | b"~", true) => {}
            (_, b"(" | b"[", _) if wants_operand || last == Kind::Name => {
                closers.push(if token == b"(" { b')' } else { b']' });
                wants_operand = true;
            }
            (_, [closer], _) if closers.last() == Some(closer) => {
                closers.pop();
                wants_operand = false;
            }
            (Kind::Comma, _, false) if !closers.is_empty() => wants_operand = true,
            (Kind::Punctuator, _, false) if OPERATORS.iter().any(|operator| operator.as_bytes() == token) => {
                is_loose |= closers.is_empty();
                wants_operand = true;
            }
            _ => return None,
        }
        last = kind;
    }
    let text = text.replace('\n', " ");
    (closers.is_empty() && !wants_operand).then(|| if is_loose { format!("({text})") } else { text })
}
