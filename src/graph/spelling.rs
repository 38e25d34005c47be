//! Load-time expressions as text, with NML's names for the game's variables.

use super::values::{Cause, Guard, Guards, Moment, Relation, Status, Value, ValueId, Values};
use crate::diagnostics::counted;
use crate::spec::{Feature, GLOBALS, Operation, Resource, Sort, Source, parameter};
use std::fmt::{self, Display, Write};

/// Only the latest so many skips are spelled out. The others are an aside.
const MOST_GUARDS: usize = 16;

/// What belongs to the meaning of an expression, but is no part of its short text. Each comes after what it is about.
#[derive(Clone, Copy, Debug)]
pub enum Aside {
    /// What a parameter holds, which it got at the moment `since`.
    Holds { number: u8, holds: ValueId, since: Moment },
    /// A value that stands here, and is too long to be written here.
    Rest(ValueId),
    /// Further conditions.
    OuterGuards(ValueId),
    /// The conditions without which a skip does not run.
    Reached(ValueId),
    /// When a parameter is read whose number is not known.
    ReadAt(Moment),
    /// How many like requests came before.
    Repeats(u32),
    /// How many bytes are written or compared.
    Bytes(u8),
}

impl Aside {
    /// Its words, given the name of the value that it is about, if it is about one.
    pub fn words(self, name: &str) -> String {
        match self {
            Aside::Holds { .. } => format!(" ({name})"),
            Aside::Rest(_) => name.to_owned(),
            Aside::OuterGuards(_) => format!(" && {name}"),
            Aside::Reached(_) => format!(" (skip needs {name})"),
            Aside::ReadAt(at) => format!(" (after {})", counted(at.0 as usize, "change")),
            Aside::Repeats(repeats) => format!(" (request {})", repeats + 1),
            Aside::Bytes(bytes) => format!(" ({})", counted(bytes.into(), "byte")),
        }
    }
}

/// Takes the text of an expression, and decides what becomes of the asides.
pub trait Page: Write {
    fn aside(&mut self, aside: Aside) -> fmt::Result;
}

impl Page for String {
    fn aside(&mut self, _: Aside) -> fmt::Result {
        Ok(())
    }
}

/// Small numbers in decimal, and those that are likely to be masks or ids in hexadecimal.
#[derive(Clone, Copy)]
pub struct Number(pub u32);

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            value @ ..0x8000 => value.fmt(out),
            value @ 0xFFFF_8000.. => (value as i32).fmt(out),
            value => write!(out, "0x{value:X}"),
        }
    }
}

/// Four characters as NML writes them.
pub fn label(value: u32) -> String {
    let mut text = String::with_capacity(6) + "\"";
    for byte in value.to_le_bytes() {
        match byte {
            b' '..=b'~' if !b"\"\\".contains(&byte) => text.push(byte.into()),
            _ => text += &format!("\\{byte:02X}"),
        }
    }
    text + "\""
}

/// A parameter or a variable by its name.
#[derive(Clone, Copy)]
pub struct Name(pub u8);

impl Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_whole = |source| matches!(source, Source::Dword(read) | Source::Byte(read) | Source::SignedByte(read) if read == self.0);
        match self.0 {
            number @ ..parameter::FIRST_VARIABLE => write!(out, "param[{number}]"),
            parameter::ALL_ONES => out.write_str("-1"),
            number => match global(is_whole) {
                Some(name) => out.write_str(name),
                None => write!(out, "var[0x{number:02X}]"),
            },
        }
    }
}

fn global(is_wanted: impl Fn(Source) -> bool) -> Option<&'static str> {
    GLOBALS.iter().find(|global| is_wanted(global.source)).map(|global| global.name)
}

/// The sign of an operation that stands between its operands.
fn sign(operation: u8) -> Option<&'static str> {
    let spelling = Operation::from_number(operation.into())?.spelling();
    (!spelling.starts_with(char::is_alphabetic)).then_some(spelling)
}

impl Values {
    pub fn write(&self, value: Value, page: &mut dyn Page) -> fmt::Result {
        Writer { values: self, page }.value(value)
    }

    /// The short text, without asides.
    pub fn text(&self, value: Value) -> String {
        let mut text = String::new();
        self.write(value, &mut text).expect("a string takes any text");
        text
    }

    /// Whether one of the guards is an Action 7, other than one that only repeats the Action 9 before it.
    pub fn has_late_guard(&self, guards: Guards) -> bool {
        self.guards(guards).any(|guard| !guard.early && !self.repeats_outer(guard))
    }

    fn repeats_outer(&self, guard: Guard) -> bool {
        self.guards(guard.outer).next().is_some_and(|outer| self.are_same(outer.runs, guard.runs))
    }
}

struct Writer<'w> {
    values: &'w Values,
    page: &'w mut dyn Page,
}

impl Writer<'_> {
    fn put(&mut self, text: impl Display) -> fmt::Result {
        write!(self.page, "{text}")
    }

    fn id(&mut self, id: ValueId) -> fmt::Result {
        if self.values.apart.contains(&id) { self.page.aside(Aside::Rest(id)) } else { self.value(self.values[id]) }
    }

    fn condition_of(&mut self, id: ValueId, holds: bool) -> fmt::Result {
        if !self.values.apart.contains(&id) {
            return self.condition(self.values[id], holds);
        }
        self.between(if holds { "" } else { "!" }, id, "")
    }

    fn between(&mut self, before: impl Display, id: ValueId, after: &str) -> fmt::Result {
        self.put(before)?;
        self.id(id)?;
        self.put(after)
    }

    fn operand(&mut self, id: ValueId) -> fmt::Result {
        match self.values[id] {
            _ if self.values.apart.contains(&id) => self.id(id),
            Value::Operation(operation, ..) if sign(operation).is_some() => self.between("(", id, ")"),
            Value::Either { .. } | Value::Compare { .. } | Value::Reached { .. } => self.between("(", id, ")"),
            Value::Not(opposite) if matches!(self.values[opposite], Value::Compare { .. } | Value::Reached { .. }) => {
                self.between("(", id, ")")
            }
            _ => self.id(id),
        }
    }

    fn call(&mut self, function: impl Display, left: ValueId, right: ValueId) -> fmt::Result {
        self.between(format_args!("{function}("), left, ", ")?;
        self.between("", right, ")")
    }

    /// What a parameter held before, whose own history can be of any length.
    fn earlier(&mut self, id: ValueId) -> fmt::Result {
        match self.values[id] {
            Value::Either { .. } | Value::Unsettled { .. } => self.page.aside(Aside::Rest(id)),
            _ => self.id(id),
        }
    }

    fn value(&mut self, value: Value) -> fmt::Result {
        match value {
            Value::Number(number) => self.put(Number(number)),
            Value::Label(characters) => self.put(label(characters)),
            Value::Given(number) => self.put(format_args!("{} as given", Name(number))),
            Value::Parameter { number, holds, since } => {
                match self.values.names.get(&value) {
                    Some(name) => self.put(name),
                    None => self.put(Name(number)),
                }?;
                self.page.aside(Aside::Holds { number, holds, since })
            }
            Value::Indirect { number, at } => {
                self.between("param[", number, "]")?;
                self.page.aside(Aside::ReadAt(at))
            }
            Value::Filled { kept, with, bytes } => {
                if kept == 0 {
                    self.operand(with)?;
                } else {
                    self.put(format_args!("({} + ", Number(kept)))?;
                    self.operand(with)?;
                    self.put(")")?;
                }
                self.page.aside(Aside::Bytes(bytes))
            }
            Value::Operation(operation, left, right) => {
                match (sign(operation), Operation::from_number(operation.into())) {
                    (Some(sign), _) => {
                        self.operand(left)?;
                        self.put(format_args!(" {sign} "))?;
                        self.operand(right)
                    }
                    (_, Some(known)) => self.call(known.spelling(), left, right),
                    (_, None) => self.call(format_args!("operation_{operation}"), left, right),
                }
            }
            Value::PatchVariable(variable) => {
                let is_whole = |source| matches!(source, Source::Patch { number, bits: 32, plus: 0, .. } if self.values[variable] == Value::Number(number.into()));
                match global(is_whole) {
                    Some(name) => self.put(name),
                    None => self.between("patch_var[", variable, "]"),
                }
            }
            Value::Request { kind, feature, count, repeats } => {
                self.put(Resource::from_number(kind.into()).map_or("unknown_request", Resource::spelling))?;
                match Feature::from_number(feature) {
                    Some(Feature::Globals) => self.put("(sprites"),
                    Some(feature) => self.put(format_args!("({}", feature.info().name)),
                    None => self.put(format_args!("({feature}")),
                }?;
                self.between(", ", count, ")")?;
                self.page.aside(Aside::Repeats(repeats))
            }
            Value::OtherVersion(grf) => self.between("version_of(", grf, ")"),
            Value::OtherParameter { grf, number } => {
                self.between("param[", grf, ", ")?;
                self.between("", number, "]")
            }
            Value::Either { when, then, otherwise } => {
                if matches!(self.values[then], Value::Either { .. }) { self.operand(then) } else { self.id(then) }?;
                self.between(" if ", when, ", else ")?;
                self.earlier(otherwise)
            }
            Value::Unsettled { before, cause, ordinal } => {
                self.earlier(before)?;
                match cause {
                    Cause::Looping => self.put(format_args!(", or what loop {ordinal} has made of it so far")),
                    Cause::Looped => self.put(format_args!(", in the last round of loop {ordinal}")),
                    Cause::Indirect => {
                        self.put(format_args!(", or what indirect assignments up to number {ordinal} leave"))
                    }
                }
            }
            Value::Guards { runs, early, outer } => {
                let all = std::iter::once(Guard { runs, early, outer }).chain(self.values.guards(outer));
                let shown: Vec<Guard> = all.take(MOST_GUARDS).collect();
                let others = shown.last().and_then(|earliest| earliest.outer);
                for (index, &guard) in shown.iter().rev().enumerate() {
                    if index == 0 || !self.values.repeats_outer(guard) {
                        self.between(if index == 0 { "" } else { " && " }, guard.runs, "")?;
                    }
                }
                others.map_or(Ok(()), |others| self.page.aside(Aside::OuterGuards(others)))
            }
            condition => self.condition(condition, true),
        }
    }

    /// The name of a number that one of the game's variables is compared with.
    fn constant(&self, variable: ValueId, value: ValueId) -> Option<&'static str> {
        let (Value::Parameter { number, .. }, Value::Number(value)) = (self.values[variable], self.values[value])
        else {
            return None;
        };
        let global =
            GLOBALS.iter().find(|it| it.source == Source::Dword(number) || it.source == Source::Byte(number))?;
        let Some(Sort::One(family)) = global.sort else { return None };
        family.members().find(|constant| constant.value as u32 == value).map(|constant| constant.name)
    }

    /// A condition, or its opposite.
    fn condition(&mut self, condition: Value, holds: bool) -> fmt::Result {
        match condition {
            Value::Not(opposite) => self.condition_of(opposite, !holds),
            Value::Both(first, second) => {
                self.put("(")?;
                self.condition_of(first, holds)?;
                self.put(if holds { " && " } else { " || " })?;
                self.condition_of(second, holds)?;
                self.put(")")
            }
            Value::Reached { skips, when } => {
                self.condition_of(skips, holds)?;
                self.page.aside(Aside::Reached(when))
            }
            Value::Compare { relation: Relation::Less, left, mask: None, right, size: 4, .. }
                if self.values.is_for_people
                    && self.values[right] == Value::Number(0)
                    && let Value::Operation(operation, first, second) = self.values[left]
                    && operation == Operation::Subtract as u8 =>
            {
                let is_turned = matches!(self.values[first], Value::Number(_));
                self.operand(if is_turned { second } else { first })?;
                self.put([[" >= ", " < "], [" <= ", " > "]][usize::from(is_turned)][usize::from(holds)])?;
                self.operand(if is_turned { first } else { second })
            }
            test @ Value::Compare { relation, left, mask, right, size, is_variable }
                if !self.values.names.contains_key(&test) =>
            {
                // The game's variables are tested at their own size, so that needs no mention.
                let is_masked = mask.is_some() || size < 4 && !is_variable;
                self.put(if is_masked { "(" } else { "" })?;
                self.operand(left)?;
                match mask {
                    Some(mask) => self.between(" & ", mask, ")")?,
                    None if is_masked => self.put(format_args!(" & 0x{:X})", (1u32 << (8 * size)) - 1))?,
                    None => {}
                }
                let signs = match relation {
                    Relation::Equal => [" != ", " == "],
                    Relation::Less => [" >= ", " < "],
                    Relation::Greater => [" <= ", " > "],
                };
                self.put(signs[usize::from(holds)])?;
                match self.constant(left, right).filter(|_| self.values.is_for_people && mask.is_none()) {
                    Some(name) => self.put(name),
                    None if self.values[right].is_condition() => self.operand(right),
                    None if matches!(self.values[right], Value::Either { .. }) => self.operand(right),
                    None => self.id(right),
                }?;
                self.page.aside(Aside::Bytes(size))
            }
            test => {
                self.put(if holds { "" } else { "!" })?;
                self.test(test)
            }
        }
    }

    /// A condition whose opposite has no words of its own.
    fn test(&mut self, test: Value) -> fmt::Result {
        match test {
            _ if let Some(name) = self.values.names.get(&test) => self.put(name),
            Value::Always => self.put("true"),
            Value::IsUnset(parameter) => self.between("is_unset(", parameter, ")"),
            Value::Bit { of, bit, is_variable } => {
                if let (Value::Parameter { number, holds, since }, Value::Number(bit @ ..256), true) =
                    (self.values[of], self.values[bit], is_variable)
                    && let Some(name) = global(|source| {
                        source == Source::Bit(number, bit as u8)
                            || (number, source) == (parameter::FLAGS, Source::Flag(bit as u8))
                    })
                {
                    self.put(name)?;
                    return self.page.aside(Aside::Holds { number, holds, since });
                }
                self.call("hasbit", of, bit)
            }
            Value::HasLabel(table, label) => {
                self.between(format_args!("{}_available(", table.info().noun.replace(' ', "")), label, ")")
            }
            Value::Status { status, grf, mask } => {
                let function = match status {
                    Status::Active => "grf_active(",
                    Status::ActiveLater => "grf_active_later(",
                    Status::ActiveEver => "grf_active_ever(",
                    Status::NeverActive => "grf_never_active(",
                };
                self.between(function, grf, "")?;
                mask.map_or(Ok(()), |mask| self.put(format_args!(", {}", label(mask))))?;
                self.put(")")
            }
            Value::UnknownTest(number, left, right) => self.call(format_args!("condition_{number}"), left, right),
            _ => unreachable!("only a condition is denied"),
        }
    }
}
