//! Expressions as text.

use super::{Expr, ExprList, FIRST_HELPER, Node, Op};
use crate::graph::spelling::Number;
use crate::inspect::dump::bitmask;
use crate::inspect::recover::Recovery;
use crate::inspect::recover::names::quoted_label;
use crate::nml::model::{USER_PARAMETERS, mask};
use crate::spec::parameter::{FIRST_VARIABLE, FLAGS};
use crate::spec::{self, Builtin, Date, FIRST_OWN_SOUND, Family, GLOBALS, Global, Scope, Sort, Source, Table};
use std::fmt::Write;

/// Where an expression stands.
#[derive(Clone, Copy)]
pub struct At {
    pub node: usize,
    pub scope: Option<Scope>,
    /// If it is a part of what `STORE_TEMP` stores: whether that is for the text stack.
    pub stored: Option<bool>,
}

impl At {
    pub fn node(node: usize) -> At {
        At { node, scope: None, stored: None }
    }
}

/// How tightly an operator binds. An operand of a looser one gets brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Any,
    Or,
    And,
    Bits,
    Comparison,
    Shift,
    Sum,
    Product,
    Atom,
}

/// The sign of an operator with its level, or else the name of its function.
fn spelling(op: Op) -> Result<(&'static str, Level), &'static str> {
    Ok(match op {
        Op::Add => ("+", Level::Sum),
        Op::Subtract => ("-", Level::Sum),
        Op::Multiply => ("*", Level::Product),
        Op::Divide => ("/", Level::Product),
        Op::Remainder => ("%", Level::Product),
        Op::And => ("&", Level::Bits),
        Op::Or => ("|", Level::Bits),
        Op::Xor => ("^", Level::Bits),
        Op::ShiftLeft => ("<<", Level::Shift),
        Op::ShiftRight => (">>", Level::Shift),
        Op::ShiftRightUnsigned => (">>>", Level::Shift),
        Op::Equal => ("==", Level::Comparison),
        Op::NotEqual => ("!=", Level::Comparison),
        Op::Less => ("<", Level::Comparison),
        Op::AtMost => ("<=", Level::Comparison),
        Op::Greater => (">", Level::Comparison),
        Op::AtLeast => (">=", Level::Comparison),
        Op::Min => return Err("min"),
        Op::Max => return Err("max"),
        Op::Rotate => return Err("rotate"),
        Op::CompareUnsigned => return Err("UCMP"),
        Op::HasBit => return Err("hasbit"),
        Op::LacksBit => return Err("!hasbit"),
        _ => return Err("CMP"),
    })
}

pub fn global(source: Source) -> Option<&'static Global> {
    GLOBALS.iter().find(|global| global.source == source)
}

pub fn date(days: u32) -> String {
    match Date::from_days(days.into()) {
        Date { year: year @ 1..=Date::LAST_YEAR, month, day } => format!("date({year}, {month}, {day})"),
        _ => Number(days).to_string(),
    }
}

/// What `version_openttd` makes this number of.
fn release(number: u32) -> Option<String> {
    const IS_RELEASE: u32 = 1 << 19;
    let (major, minor, revision, build) = (number >> 28, number >> 24 & 15, number >> 20 & 15, number & 0xF_FFFF);
    match (number >> 24, build) {
        (0x1C..0x80, 0) => Some(format!("version_openttd({}, {revision})", (number >> 24) - 16)),
        (1..0x1C, IS_RELEASE) => Some(format!("version_openttd({major}, {minor}, {revision})")),
        (1..0x1C, _) => Some(format!("version_openttd({major}, {minor}, {revision}, {build})")),
        _ => None,
    }
}

impl Recovery<'_> {
    pub fn text(&mut self, expr: Expr, at: At) -> String {
        let mut out = String::new();
        self.write(&mut out, expr, at, Level::Any);
        out
    }

    /// A number by the names of what it stands for.
    pub fn sorted(&self, sort: Option<Sort>, value: u32) -> String {
        let named = match sort {
            Some(Sort::One(Family::Cargo)) if value < 0xFF => Some(self.names.label(Table::Cargo, value)),
            Some(Sort::One(Family::Sound)) if value >= FIRST_OWN_SOUND => {
                self.names.sounds.get((value - FIRST_OWN_SOUND) as usize).cloned()
            }
            // The names of these would hide a plain number.
            Some(Sort::One(Family::Length | Family::TrackType | Family::Industry | Family::Object)) => None,
            Some(Sort::One(family)) => self.names.constant(family, value).map(str::to_owned),
            Some(Sort::Mask(family)) => {
                let mut masks =
                    spec::constants().filter(|it| it.sort() == Sort::Mask(family) && it.replaced_by.is_none());
                let is_common =
                    matches!(family, Family::Climate | Family::TownZone | Family::Corner | Family::CargoClass);
                let whole = is_common.then(|| masks.find(|constant| constant.value as u32 == value)).flatten();
                let bits = || bitmask(value, |bit| self.names.constant(family, bit));
                whole.map(|constant| constant.name.to_owned()).or_else(|| (value != 0).then(bits))
            }
            Some(Sort::Date) => Some(date(value)),
            Some(Sort::Year) | None => None,
        };
        named.unwrap_or_else(|| Number(value).to_string())
    }

    /// Whether a constant that is compared with an expression is written as a name.
    pub fn is_named_value(&self, value: Expr, with: Expr, at: At) -> bool {
        self.compared(value, with, at).is_some_and(|text| !text.starts_with(|it: char| it.is_ascii_digit()))
    }

    fn compared(&self, value: Expr, with: Expr, at: At) -> Option<String> {
        self.exprs.constant(value).and_then(|number| match self.exprs[with] {
            Node::Parameter(variable @ ..FIRST_HELPER, _) => {
                let row =
                    [Source::Byte, Source::Dword].into_iter().find_map(|source| global(source(variable as u8)))?;
                if row.name == "openttd_version" { release(number) } else { Some(self.sorted(row.sort, number)) }
            }
            Node::Variable(read) => self.value_of_variable(read, number, at.scope),
            _ => None,
        })
    }

    /// A value that is compared with an expression.
    pub fn write_compared(&mut self, out: &mut String, value: Expr, with: Expr, at: At) {
        match self.compared(value, with, at) {
            Some(name) => out.push_str(&name),
            None => self.write(out, value, at, Level::Sum),
        }
    }

    /// For a place where anything but 0 counts as 1.
    pub fn write_condition(&mut self, out: &mut String, expr: Expr, at: At, level: Level) {
        match self.exprs[expr] {
            Node::Truth(value) if self.exprs.operands(value, Op::Or).is_none() => {
                self.write(out, value, at, Level::Atom)
            }
            _ => self.write(out, expr, at, level),
        }
    }

    pub fn write_arguments(&mut self, out: &mut String, arguments: ExprList, at: At) {
        let arguments = self.exprs[arguments].to_vec();
        self.write_call(out, "", &arguments, at);
    }

    pub fn write_call(&mut self, out: &mut String, name: &str, arguments: &[Expr], at: At) {
        out.extend([name, "("]);
        for (index, &argument) in arguments.iter().enumerate() {
            out.push_str(if index > 0 { ", " } else { "" });
            self.write(out, argument, at, Level::Any);
        }
        out.push(')');
    }

    pub fn write(&mut self, out: &mut String, expr: Expr, at: At, level: Level) {
        let start = out.len();
        if crate::nml::with_stack(|| self.write_bare(out, expr, at)) < level {
            out.insert(start, '(');
            out.push(')');
        }
    }

    /// Gives the level of what it has written.
    fn write_bare(&mut self, out: &mut String, expr: Expr, at: At) -> Level {
        if let Some(level) = self.write_named(out, expr, at) {
            return level;
        }
        match self.exprs[expr] {
            Node::Number(number) => {
                self.texts.note_number(number, at.scope.is_some());
                let _ = write!(out, "{}", Number(number));
            }
            Node::Binary(op, left, right) => return self.write_binary(out, op, [left, right], at),
            Node::Truth(value) if let Some((left, right)) = self.exprs.operands(value, Op::Or) => {
                self.write(out, left, at, Level::Comparison);
                out.push_str(" || ");
                self.write(out, right, at, Level::Comparison);
                return Level::Or;
            }
            Node::Truth(value) => {
                self.write(out, value, at, Level::Sum);
                out.push_str(" != 0");
                return Level::Comparison;
            }
            Node::Not(both)
                if let Some((left, right)) =
                    self.exprs.operands(both, Op::And).filter(|it| self.are_conditions(*it)) =>
            {
                let (left, right) = (self.exprs.not(left), self.exprs.not(right));
                if self.exprs.facts(both).is_load_time {
                    return self.write_binary(out, Op::Or, [left, right], at);
                }
                out.push('!');
                self.write(out, both, at, Level::Atom);
            }
            Node::Not(condition) => {
                out.push('!');
                self.write_condition(out, condition, at, Level::Atom);
            }
            Node::Choice(condition, then, otherwise) => {
                self.write_condition(out, condition, at, Level::Or);
                out.push_str(" ? ");
                self.write(out, then, at, Level::Or);
                out.push_str(" : ");
                self.write(out, otherwise, at, Level::Any);
                return Level::Any;
            }
            Node::Parameter(number, version) => out.push_str(&self.parameter(number, version, at.node)),
            Node::ParameterAt(number) => _ = write!(out, "param[{}]", self.text(number, at)),
            Node::Foreign(grf, number) => _ = write!(out, "param[{}, {}]", quoted_label(grf), self.text(number, at)),
            Node::Flag(bit) => {
                match global(Source::Flag(bit)).filter(|it| crate::inspect::recover::names::is_word(it.name)) {
                    Some(row) => out.push_str(row.name),
                    None => _ = write!(out, "hasbit(param[0x{FLAGS:X}], 0x{bit:02X})"),
                }
            }
            Node::HasLabel(table, label) => {
                let function = spec::FUNCTIONS.iter().find(|function| function.builtin == Builtin::Available(table));
                let _ = write!(out, "{}({})", function.map_or("", |function| function.name), quoted_label(label));
            }
            Node::Status(function, grf, mask) => {
                let labels: Vec<String> = [grf].into_iter().chain(mask).map(quoted_label).collect();
                let _ = write!(out, "{function}({})", labels.join(", "));
            }
            Node::Reserve(count) => _ = write!(out, "reserve_sprites({count})"),
            Node::PatchVariable(_) | Node::Loop(_) => {
                self.fail(at.node, "it reads a setting of the game that NML cannot")
            }
            Node::Text(id) => out.push_str(&self.texts.in_expression(id, at.stored, &mut self.names)),
            Node::Variable(read) => return self.write_variable(out, read, at),
            Node::Argument(register) => _ = write!(out, "arg_{}", register - 0x7F),
            Node::Store { is_permanent, value, register, .. } => {
                let is_for_text = self.exprs.constant(register).is_some_and(|register| register >= 0x100);
                out.push_str(if is_permanent { "STORE_PERM(" } else { "STORE_TEMP(" });
                let stored = if is_permanent { at.stored } else { Some(is_for_text) };
                self.write(out, value, At { stored, ..at }, Level::Any);
                out.push_str(", ");
                match self.exprs.constant(register) {
                    Some(register @ 0x100..) => _ = write!(out, "0x{register:X}"),
                    _ => self.write(out, register, at, Level::Any),
                }
                out.push(')');
            }
            Node::Call(block, arguments, _) => {
                out.push_str(&self.names.blocks[block.0 as usize]);
                self.write_arguments(out, arguments, at);
            }
        }
        Level::Atom
    }

    fn are_conditions(&self, (left, right): (Expr, Expr)) -> bool {
        [left, right].into_iter().all(|side| self.exprs.is_condition(side) && self.exprs.constant(side).is_none())
    }

    fn write_binary(&mut self, out: &mut String, op: Op, [left, right]: [Expr; 2], at: At) -> Level {
        let (sign, level) = match spelling(op) {
            Ok(_) if matches!(op, Op::And | Op::Or) && self.are_conditions((left, right)) => {
                let (sign, level) = if op == Op::And { (" && ", Level::And) } else { (" || ", Level::Or) };
                let is_run = op == Op::And || !matches!(self.exprs[left], Node::Binary(Op::And, ..));
                self.write_condition(out, left, at, if is_run { level } else { Level::Bits });
                out.push_str(sign);
                self.write_condition(out, right, at, Level::Bits);
                return level;
            }
            Ok(spelling) => spelling,
            Err(function) => {
                self.write_call(out, function, &[left, right], at);
                return Level::Atom;
            }
        };
        let is_text = |side| matches!(self.exprs[side], Node::Text(_));
        let is_constant = |side| self.exprs.constant(side).is_some();
        // A sum with a string's id means another string.
        if level == Level::Sum && (is_text(left) || is_text(right)) {
            let is_shifted = |side| self.exprs.applied(side, Op::ShiftLeft, 16).is_some();
            self.texts.is_pinned |= ![left, right].into_iter().any(|side| is_constant(side) || is_shifted(side));
        }
        // Few remember how the operators on bits rank, so their operands get brackets unless they are a run of one.
        let is_run = self.exprs.operands(left, op).is_some_and(|inner| !self.are_conditions(inner));
        let (first, second) = match level {
            Level::Bits => (if is_run { Level::Bits } else { Level::Atom }, Level::Atom),
            Level::Comparison => (Level::Sum, Level::Sum),
            Level::Shift => (Level::Atom, Level::Atom),
            Level::Sum => (Level::Sum, Level::Product),
            _ => (Level::Product, Level::Atom),
        };
        self.write(out, left, at, first);
        out.extend([" ", sign, " "]);
        match (level, self.exprs.constant(right)) {
            (Level::Comparison, _) => self.write_compared(out, right, left, at),
            (Level::Bits, Some(bits @ 10..)) => {
                self.texts.note_number(bits, at.scope.is_some() && op != Op::And);
                let _ = write!(out, "0x{bits:X}");
            }
            // This makes a result of a string's id, whichever that is.
            (Level::Sum, Some(spec::FIRST_OWN_STRING)) if op == Op::Subtract => out.push_str("0xD000"),
            // In NML a minus sign applies to the whole product after it, so `a / -2 * b` means `a / -(2 * b)`.
            (Level::Product, Some(0x8000_0000..)) => {
                out.push('(');
                self.write(out, right, at, Level::Any);
                out.push(')');
            }
            _ => self.write(out, right, at, second),
        }
        level
    }

    /// Writes an expression that NML has one name for.
    fn write_named(&mut self, out: &mut String, expr: Expr, at: At) -> Option<Level> {
        let exprs = &self.exprs;
        match exprs[expr] {
            Node::Binary(op @ (Op::HasBit | Op::LacksBit), bits, bit) => {
                let (Node::Parameter(number, version), bit) = (exprs[bits], exprs.constant(bit)?) else { return None };
                let of_game = u8::try_from(number).ok().and_then(|number| global(Source::Bit(number, bit as u8)));
                let name = self.names.bits.get(&(number, bit)).map(String::as_str).or(of_game.map(|row| row.name));
                let name = name.filter(|_| version == self.loading.version(number, at.node))?;
                out.extend([if op == Op::HasBit { "" } else { "!" }, name]);
            }
            Node::Binary(Op::Multiply, sign, value)
                if exprs.applied(sign, Op::Subtract, 1).and_then(|it| exprs.applied(it, Op::Compare, 0))
                    == Some(value) =>
            {
                self.write_call(out, "abs", &[value], at)
            }
            Node::Binary(..) | Node::PatchVariable(_) if exprs.facts(expr).is_load_time => {
                return self.write_patch_variable(out, expr);
            }
            Node::Binary(..) | Node::Not(_) => self.write_reading(out, expr, at)?,
            _ => return None,
        }
        Some(Level::Atom)
    }

    fn write_patch_variable(&self, out: &mut String, expr: Expr) -> Option<Level> {
        let exprs = &self.exprs;
        let power = exprs.operands(expr, Op::ShiftLeft).filter(|&(base, _)| exprs.constant(base) == Some(1));
        let mut rest = power.map_or(expr, |(_, exponent)| exponent);
        let mut peel = |op, absent| {
            let peeled = exprs.operands(rest, op).and_then(|(left, right)| Some((left, exprs.constant(right)?)));
            peeled.inspect(|peeled| rest = peeled.0).map_or(absent, |peeled| peeled.1)
        };
        let (added, field, shift) = (peel(Op::Add, 0), peel(Op::And, u32::MAX), peel(Op::ShiftRight, 0));
        let Node::PatchVariable(asked) = exprs[rest] else { return None };
        GLOBALS.iter().find_map(|global| {
            let Source::Patch { number, first_bit, bits, plus, exponent } = global.source else { return None };
            if (number, u32::from(first_bit), mask(bits) as u32, exponent) != (asked, shift, field, power.is_some()) {
                None
            } else if plus as u32 == added {
                out.push_str(global.name);
                Some(Level::Atom)
            } else {
                (added == 0 && !exponent).then(|| write!(out, "{} - {plus}", global.name)).map(|_| Level::Sum)
            }
        })
    }

    /// What a parameter held after so many changes, as a node names it.
    fn parameter(&mut self, number: u16, version: u32, node: usize) -> String {
        let (now, name) = (self.loading.version(number, node), self.parameter_name(number));
        if !self.bridge_sets.is_empty()
            && self.bridge_sets.contains_key(&self.exprs.add(Node::Parameter(number, version)))
        {
            self.lessons.numbered_sprites.insert((number, version));
        }
        if version > now {
            self.fail(node, "a switch depends on the round of a loop");
        }
        if version >= now {
            return name;
        }
        let known = self.names.copies.get(&(number, version)).cloned();
        let stem = name.replace('[', "_").replace(']', "");
        let copy = known.unwrap_or_else(|| self.names.unique(&format!("earlier_{stem}"), ""));
        self.names.copies.insert((number, version), copy.clone());
        copy
    }

    pub fn parameter_name(&mut self, number: u16) -> String {
        if let Some(name) = self.names.parameters.get(&number) {
            return name.clone();
        }
        let wanted = match u8::try_from(number) {
            Ok(number @ ..USER_PARAMETERS) => return format!("param[{number}]"),
            Ok(number @ FIRST_VARIABLE..) => {
                let row = [Source::Byte, Source::Dword].into_iter().find_map(|source| global(source(number)));
                return row.map_or_else(|| format!("param[0x{number:02X}]"), |row| row.name.to_owned());
            }
            // NML knows a name only from an assignment to it.
            Ok(_) if !self.loading.changes.contains_key(&number) => return "0".to_owned(),
            Ok(_) => "value",
            Err(_) => self.loading.helpers[usize::from(number - FIRST_HELPER)],
        };
        let name = self.names.unique(wanted, "");
        self.names.parameters.insert(number, name.clone());
        name
    }
}
