//! Turns a loop's values into tokens: as NML, as a part of a name or a string, or as an operand of a directive.

use super::items::Binding;
use super::loops::{MAX_FAULTS_A_PLACE, MORE_FAULTS};
use super::preprocessor::{Preprocessor, Stop};
use super::references::{Operand, Part, Purpose};
use super::scan::scan;
use super::table::Setting;
use super::text::Meaning;
use super::token::{INERT, Kind, Token};
use crate::source::{Span, StepKind};

/// What filling in one value counts for, in tokens, besides its text.
const WORK_A_VALUE: usize = 12;
const BYTES_A_TOKEN: usize = 4;

/// A text as it must stand between quotes in NML, or with `Purpose::Wording` after the colon of a language file.
pub fn escaped(text: &str, purpose: Purpose) -> String {
    let text = text.replace('\\', "\\\\");
    match purpose {
        Purpose::Wording => text.replace('{', "{{}").replace('\n', "{}"),
        _ => text.replace('"', "\\\"").replace('\n', "\\0D"),
    }
}

impl Preprocessor<'_> {
    /// What a token of the kind `Cell` stands for.
    pub fn operand(&self, token: &Token) -> &Operand {
        &self.loops.operands[token.value as usize]
    }

    /// The text of a string without its quotes and their escapes, or else a token's own.
    pub fn unquoted(&self, token: &Token) -> String {
        match (token.kind, self.text.of(token)) {
            (Kind::String, [b'"', inside @ .., b'"']) => {
                String::from_utf8_lossy(inside).replace("\\\"", "\"").replace("\\\\", "\\")
            }
            (_, spelling) => String::from_utf8_lossy(spelling).into_owned(),
        }
    }

    pub fn is_value(&self, token: &Token) -> bool {
        token.made && matches!(self.writer.origins.steps[token.step].kind, StepKind::Value { .. })
    }

    /// How many faults a place in a loop has had with this one.
    pub fn count_fault(&mut self, site: Span) -> usize {
        *self.loops.faults.entry(site).and_modify(|count| *count += 1).or_insert(1)
    }

    /// A result's value, or else its fault as an error at the cell.
    pub fn accept<T>(&mut self, operand: &Operand, result: Result<T, String>) -> Option<T> {
        let report = |fault: String| {
            let Binding::Cell(value) = &operand.binding else { return };
            let count = self.count_fault(operand.site);
            if count > MAX_FAULTS_A_PLACE {
                return;
            }
            let written = String::from_utf8_lossy(self.sources.bytes(operand.site)).into_owned();
            let name = value.name.map_or("this value".to_owned(), |name| format!("cell {name}"));
            let error = self.error("bad-cell", value.span(), format!("{name} {fault}"));
            error.related.clear();
            error.related(operand.site, "it is used here");
            if value.is_empty() {
                error.note(format!("`#if {written} != \"\"` leaves out the lines that need it"));
            } else if fault.starts_with("is not a number") && !written.contains('"') {
                error.note(format!("to use it as text, write `\"{{{written}}}\"`"));
            }
            if count == MAX_FAULTS_A_PLACE {
                error.note(MORE_FAULTS);
            }
        };
        result.map_err(report).ok()
    }

    /// A token with no text yet, whose place is that of a value and whose step leads to the value's use.
    fn place_of(&mut self, operand: &Operand, space: bool) -> Token {
        let (source, cell) = match &operand.binding {
            Binding::Cell(value) => (value.span(), value.name),
            Binding::Tokens(_, span) => (*span, None),
            _ => return Token { space, source: operand.site, step: operand.step, ..Token::END },
        };
        let step = self.begin_step(StepKind::Value { cell }, operand.site, operand.step);
        Token { space, source, step, ..Token::END }
    }

    /// A new token, which may name a macro but never a loop.
    fn make_filled(&mut self, kind: Kind, spelling: &[u8], place: Token) -> Token {
        let symbol = if kind == Kind::Name { self.text.find(spelling) } else { INERT };
        Token { value: self.unless_of_loop(symbol), ..self.text.make(kind, spelling, place) }
    }

    fn unless_of_loop(&self, symbol: u32) -> u32 {
        if matches!(self.text.meaning(symbol), Meaning::Loop(_)) { INERT } else { symbol }
    }

    fn spend_on_value(&mut self, bytes: usize) -> Result<(), Stop> {
        self.spend(WORK_A_VALUE + bytes / BYTES_A_TOKEN)
    }

    /// The text of a value, unescaped. After an error it is empty.
    pub fn text_of(&mut self, operand: &Operand) -> String {
        match &operand.binding {
            Binding::Cell(value) => self.accept(operand, value.text()).unwrap_or_default().into_owned(),
            Binding::Tokens(tokens, _) if tokens.len() == 1 => self.unquoted(&tokens[0]),
            Binding::Tokens(tokens, _) => self.spelled(tokens),
            Binding::Number(number) => number.to_string(),
            Binding::Row(..) => String::new(),
        }
    }

    fn spelled(&self, tokens: &[Token]) -> String {
        let pieces = tokens.iter().flat_map(|token| [&b" "[..usize::from(token.space)], self.text.of(token)]);
        String::from_utf8_lossy(pieces.collect::<Vec<_>>().concat().trim_ascii_start()).into_owned()
    }

    /// Adds a value as NML.
    pub fn push_code(
        &mut self,
        operand: &Operand,
        space: bool,
        setting: Setting,
        out: &mut Vec<Token>,
    ) -> Result<(), Stop> {
        let mut place = self.place_of(operand, space);
        let code = match &operand.binding {
            Binding::Cell(value) => {
                let following = self.text.bytes[self.cursor.at..self.cursor.end].trim_ascii_start();
                let code = value.code(setting, following);
                self.accept(operand, code).unwrap_or_else(|| "0".to_owned())
            }
            Binding::Tokens(tokens, _) => {
                for (index, token) in tokens.iter().enumerate() {
                    let space = if index == 0 { space } else { token.space };
                    let value = self.unless_of_loop(token.value);
                    out.push(Token { space, value, made: true, source: place.source, step: place.step, ..*token });
                }
                return self.spend(WORK_A_VALUE + tokens.len());
            }
            _ => self.text_of(operand),
        };
        self.spend_on_value(code.len())?;
        let mut rest = code.as_bytes();
        while !rest.is_empty() {
            let (kind, length) = scan(rest);
            if kind != Kind::Blank {
                out.push(self.make_filled(kind, &rest[..length], place));
            }
            (place.space, rest) = (kind == Kind::Blank, &rest[length..]);
        }
        Ok(())
    }

    /// Adds a value for a directive: as one token of the kind `Cell`, unless it is a calculation from the source.
    pub fn push_operand(&mut self, operand: &Operand, space: bool, out: &mut Vec<Token>) -> Result<(), Stop> {
        let text = match &operand.binding {
            Binding::Cell(value) if value.rows().is_some() => "rows".to_owned(),
            Binding::Cell(_) => self.text_of(operand),
            Binding::Tokens(tokens, _) if matches!(tokens[..], [Token { kind: Kind::Name | Kind::String, .. }]) => {
                self.text_of(operand)
            }
            _ => return self.push_code(operand, space, Setting::AmongOthers, out),
        };
        self.spend_on_value(text.len())?;
        let place = self.place_of(operand, space);
        out.push(Token {
            value: self.loops.operands.len() as u32,
            ..self.text.make(Kind::Cell, text.as_bytes(), place)
        });
        self.loops.operands.push(operand.clone());
        Ok(())
    }

    /// One name, number or string of several parts. If only one of them is a cell or an item, that is its place.
    pub fn join(&mut self, parts: &[Part], mut place: Token, is_text: bool, purpose: Purpose) -> Result<Token, Stop> {
        let mut spelling = Vec::new();
        for part in parts {
            let before = spelling.len();
            match part {
                Part::Written(token) if token.kind == Kind::String => {
                    spelling.extend_from_slice(&self.text.bytes[token.start as usize + 1..token.end as usize - 1]);
                }
                Part::Written(token) => spelling.extend_from_slice(self.text.of(token)),
                Part::Text(text) => spelling.extend_from_slice(text),
                Part::Value(operand) => spelling.extend(self.as_part(operand, is_text, purpose).into_bytes()),
            }
            self.spend_on_value(spelling.len() - before)?;
        }
        let kind = match Self::kind_of_word(&spelling) {
            _ if is_text => {
                spelling = [b"\"", &spelling[..], b"\""].concat();
                if purpose == Purpose::Wording { Kind::Wording } else { Kind::String }
            }
            Some(kind) if !spelling.is_empty() || purpose == Purpose::Definition => kind,
            _ => {
                let message = format!("`##` gives `{}`, which is not a name", String::from_utf8_lossy(&spelling));
                self.error("bad-paste", place.source, message);
                spelling = b"0".to_vec();
                Kind::Number
            }
        };
        let mut values = parts.iter().filter_map(|part| match part {
            Part::Value(operand) if !matches!(operand.binding, Binding::Number(_)) => Some(operand),
            _ => None,
        });
        if let (Some(only), None) = (values.next(), values.next()) {
            place = self.place_of(&Operand { site: place.source, ..only.clone() }, place.space);
        }
        Ok(self.make_filled(kind, &spelling, place))
    }

    pub fn as_part(&mut self, operand: &Operand, is_text: bool, purpose: Purpose) -> String {
        match &operand.binding {
            // A string that stands in the source has its escapes and codes already.
            Binding::Tokens(tokens, _) if is_text && matches!(tokens[..], [Token { kind: Kind::String, .. }]) => {
                self.inside_quotes(&tokens[0], purpose)
            }
            _ if is_text => escaped(&self.text_of(operand), purpose),
            Binding::Cell(value) => self.accept(operand, value.word()).unwrap_or_else(|| "_".to_owned()),
            _ => self.text_of(operand),
        }
    }

    /// What a string has between its quotes. In one that was made of cells, a brace must not become a code.
    pub fn inside_quotes(&self, token: &Token, purpose: Purpose) -> String {
        let spelling = String::from_utf8_lossy(self.text.of(token));
        let inside = spelling.split_once('"').and_then(|(_, rest)| rest.strip_suffix('"')).unwrap_or_default();
        let is_made_of_values = token.kind == Kind::String && self.text.is_made(token);
        if is_made_of_values && purpose == Purpose::Wording { inside.replace('{', "{{}") } else { inside.to_owned() }
    }
}
