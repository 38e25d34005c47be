//! The variables of switches by their names: the spec's rows, read backwards.

use super::print::{At, Level};
use super::{Expr, Node, Op, Read};
use crate::graph::spelling::Number;
use crate::inspect::recover::Recovery;
use crate::inspect::recover::names::quoted_label;
use crate::nml::model::mask;
use crate::spec::{Arguments, Family, Feature, HOUSE_ID_BIT, Reading, Scope, Table, Variable, special, with_sign};
use std::fmt::Write;

/// As a GRF id in register 100 (hexadecimal).
const THIS_GRF: u32 = u32::MAX;
/// In register 101, it limits a count to one town.
const IN_TOWN: u32 = 0x100;
/// The variable with a vehicle's id.
const VEHICLE_ID: u8 = 0xC6;

/// One argument of a variable.
enum Argument {
    Value(Expr),
    /// So many bits of a value, from this one up.
    Bits(Expr, u8, u8),
    Text(String),
}

fn bits_of(row: &Variable) -> u32 {
    match row.arguments {
        // The other parts of a house's register end where its id starts.
        Arguments::Fixed(_) if row.number == special::TEMPORARY && row.first_bit < HOUSE_ID_BIT => {
            mask(row.bits.min(HOUSE_ID_BIT - row.first_bit)) as u32
        }
        _ => mask(row.bits) as u32,
    }
}

fn is_exactly(row: &Variable, read: Read) -> bool {
    let wanted = if let Reading::Masked(kept) = row.reading { bits_of(row) & kept as u32 } else { bits_of(row) };
    (row.first_bit, wanted & u32::MAX >> row.first_bit) == (read.shift, read.mask)
}

impl Recovery<'_> {
    fn rows(&self, scope: Option<Scope>, number: u8) -> &[&'static Variable] {
        scope.and_then(|scope| self.names.variables.get(&(scope, number))).map_or(&[], Vec::as_slice)
    }

    /// In how many registers NML hands a variable further arguments.
    pub fn input_count(&self, scope: Option<Scope>, read: Read) -> usize {
        let count = |row: &&Variable| match row.arguments {
            Arguments::Type | Arguments::NearbyCargo => 1,
            Arguments::TypeAndLayout | Arguments::TypeInTown => 2,
            _ => 0,
        };
        let of_town = (scope, read.number) == (Some(Scope::Towns), special::PERSISTENT);
        self.rows(scope, read.number).iter().map(count).max().unwrap_or(of_town.into())
    }

    pub fn has_name(&self, scope: Option<Scope>, read: Read) -> bool {
        self.containing(scope, read).is_some() || self.storage_name(scope, read).is_some()
    }

    /// The row that has just these bits, or else one that has them among others; and its arguments.
    fn containing(&self, scope: Option<Scope>, read: Read) -> Option<(&'static Variable, Vec<Argument>)> {
        let rows = self.rows(scope, read.number).iter().copied();
        let exact = rows
            .clone()
            .filter(|row| matches!(row.reading, Reading::Plain | Reading::Masked(_)) && is_exactly(row, read));
        let wider = rows.filter(|row| {
            let is_within =
                read.shift >= row.first_bit && read.mask << read.shift & !(bits_of(row) << row.first_bit) == 0;
            is_within && (row.reading == Reading::Plain || row.reading == Reading::Signed && read.parameter.is_some())
        });
        exact.chain(wider).find_map(|row| Some((row, self.arguments_of(row, read)?)))
    }

    fn arguments_of(&self, row: &Variable, read: Read) -> Option<Vec<Argument>> {
        use Argument::*;
        let (exprs, inputs) = (&self.exprs, &self.exprs[read.inputs]);
        let constant = read.parameter.and_then(|parameter| exprs.constant(parameter));
        let signed = |number: u32, bits: u32| Text(((number << (32 - bits)) as i32 >> (32 - bits)).to_string());
        let grfid = |grfid: Expr| match exprs.constant(grfid) {
            Some(THIS_GRF) => None,
            Some(label @ 1..) => Some(Text(format!("str2number({})", quoted_label(label)))),
            _ => Some(Value(grfid)),
        };
        let counted = || Some(Text(constant.filter(|&id| id <= 0xFF)?.to_string()));
        Some(match (row.arguments, inputs) {
            (Arguments::None, []) if read.parameter.is_none() => Vec::new(),
            (Arguments::Fixed(wanted), []) if constant == Some(wanted.into()) => Vec::new(),
            (Arguments::Platform(numbers), []) if read.parameter.is_none() => {
                let kind = numbers.iter().position(|&number| number == read.number)?;
                vec![Text(self.names.constant(Family::PlatformExtent, kind as u32)?.to_owned())]
            }
            (Arguments::Number, []) => vec![Value(read.parameter?)],
            (Arguments::SignedByte, []) => {
                let parameter = read.parameter?;
                vec![
                    constant.map_or(Value(exprs.applied(parameter, Op::And, 0xFF).unwrap_or(parameter)), |it| {
                        signed(it, 8)
                    }),
                ]
            }
            (Arguments::SignedOffset | Arguments::UnsignedOffset, []) => {
                let parameter = read.parameter.filter(|&parameter| !exprs.facts(parameter).stores)?;
                let offset = |first: u8| match constant.map(|both| both >> first & 15) {
                    Some(offset) if row.arguments == Arguments::SignedOffset => signed(offset, 4),
                    Some(offset) => Text(offset.to_string()),
                    None => Bits(parameter, first, 4),
                };
                vec![offset(0), offset(4)]
            }
            (Arguments::Label(table), []) => vec![Text(self.names.label_in_quotes(table, constant?)?)],
            (Arguments::HouseSearch, []) => {
                let (radius, way) = constant.map(|both| (both & 0x3F, both >> 6)).filter(|&(radius, _)| radius > 0)?;
                vec![Text(radius.to_string()), Text(self.names.constant(Family::HouseSearch, way)?.to_owned())]
            }
            (Arguments::NearbyCargo, &[place]) => {
                let place = exprs.constant(place).filter(|&place| place <= 0xFFFF)?;
                let offsets = [place, place >> 8].map(|offset| Text(with_sign(offset, 1).to_string()));
                [Text(self.names.label(Table::Cargo, constant?))].into_iter().chain(offsets).collect()
            }
            (Arguments::Type, &[owner]) => [counted()?].into_iter().chain(grfid(owner)).collect(),
            (Arguments::TypeInTown, &[owner, filter]) if exprs.constant(filter) == Some(IN_TOWN) => {
                [counted()?].into_iter().chain(grfid(owner)).collect()
            }
            (Arguments::TypeAndLayout, &[owner, layout]) if exprs.facts(layout).most <= 0xFF => {
                [counted()?, Value(layout)].into_iter().chain(grfid(owner)).collect()
            }
            _ => return None,
        })
    }

    /// `LOAD_TEMP` or `LOAD_PERM`, with its arguments.
    fn storage_name(&self, scope: Option<Scope>, read: Read) -> Option<String> {
        let register = self.exprs.constant(read.parameter?).filter(|&register| register <= 0xFF)?;
        let owner = self.exprs[read.inputs].first().map(|&owner| self.exprs.constant(owner));
        match (read.number, scope?, owner) {
            (special::TEMPORARY, _, None) if register < 0x80 => Some(format!("LOAD_TEMP({register})")),
            (special::PERSISTENT, Scope::Industries | Scope::Airports, None)
            | (special::PERSISTENT, Scope::Towns, Some(Some(THIS_GRF))) => Some(format!("LOAD_PERM({register})")),
            (special::PERSISTENT, Scope::Towns, Some(Some(grf))) => {
                Some(format!("LOAD_PERM({register}, {})", quoted_label(grf)))
            }
            _ => None,
        }
    }

    fn write_row(&mut self, out: &mut String, row: &Variable, arguments: Vec<Argument>, at: At) {
        out.push_str(row.name);
        let count = arguments.len();
        for (index, argument) in arguments.into_iter().enumerate() {
            out.push_str(if index == 0 { "(" } else { ", " });
            match argument {
                Argument::Value(value) => self.write(out, value, at, Level::Any),
                Argument::Bits(value, first, bits) => {
                    _ = write!(out, "getbits({}, {first}, {bits})", self.text(value, at))
                }
                Argument::Text(text) => out.push_str(&text),
            }
        }
        out.push_str(if count > 0 { ")" } else { "" });
    }

    pub(super) fn write_variable(&mut self, out: &mut String, read: Read, at: At) -> Level {
        let start = out.len();
        let (shift, is_whole) = if let Some((row, arguments)) = self.containing(at.scope, read) {
            self.write_row(out, row, arguments, at);
            (read.shift - row.first_bit, is_exactly(row, read) && row.reading != Reading::Signed)
        } else if let Some(name) = self.storage_name(at.scope, read) {
            out.push_str(&name);
            (read.shift, (read.shift, read.mask) == (0, u32::MAX))
        } else {
            let _ = write!(out, "var[0x{:02X}, {}, 0x{:X}", read.number, read.shift, read.mask);
            let parameter = read.parameter.and_then(|parameter| self.exprs.constant(parameter));
            out.extend(parameter.map(|parameter| format!(", 0x{parameter:02X}")));
            out.push(']');
            return Level::Atom;
        };
        if is_whole {
            return Level::Atom;
        } else if read.mask.checked_add(1).is_some_and(u32::is_power_of_two) && read.mask > 0 {
            out.insert_str(start, "getbits(");
            let _ = write!(out, ", {shift}, {})", read.mask.count_ones());
            return Level::Atom;
        } else if shift > 0 {
            out.insert(start, '(');
            let _ = write!(out, " >>> {shift})");
        }
        let _ = write!(out, " & 0x{:X}", read.mask);
        Level::Bits
    }

    /// Writes the name of a variable that NML converts, if the expression is that conversion.
    pub(super) fn write_reading(&mut self, out: &mut String, expr: Expr, at: At) -> Option<()> {
        let exprs = &self.exprs;
        let (bits, reading) = match exprs[expr] {
            Node::Not(bits) => (bits, Reading::Negated),
            Node::Binary(op, left, right) => match (op, exprs.constant(right)? as i32) {
                (Op::Add, number) => (left, Reading::Plus(number)),
                (Op::Equal, number) => (left, Reading::Equals(number)),
                (Op::NotEqual, number) => (left, Reading::Differs(number)),
                (Op::AtLeast, number) => (left, Reading::AtLeast(number)),
                (Op::Subtract, sign) => {
                    let bits = exprs.applied(left, Op::Xor, sign as u32)?;
                    (exprs.facts(bits).most / 2 + 1 == sign as u32).then_some((bits, Reading::Signed))?
                }
                (Op::Divide, divisor) => {
                    let (bits, multiplier) = exprs.operands(left, Op::Multiply)?;
                    (bits, Reading::Scaled(exprs.constant(multiplier)? as i32, divisor))
                }
                _ => return None,
            },
            _ => return None,
        };
        let Node::Variable(read) = exprs[bits] else { return None };
        let mut rows =
            self.rows(at.scope, read.number).iter().filter(|row| row.reading == reading && is_exactly(row, read));
        let (row, arguments) = rows.find_map(|&row| Some((row, self.arguments_of(row, read)?)))?;
        self.write_row(out, row, arguments, at);
        Some(())
    }

    /// The name for one of a variable's values.
    pub(super) fn value_of_variable(&self, read: Read, value: u32, scope: Option<Scope>) -> Option<String> {
        let is_it = |row: &&&Variable| row.reading == Reading::Plain && is_exactly(row, read);
        let row = self.rows(scope, read.number).iter().find(is_it).filter(|_| value <= read.mask)?;
        let feature = Feature::ALL.into_iter().find(|feature| feature.info().own_scope == scope);
        Some(match (Table::of_variable(scope, row), feature) {
            (Some(table), _) => self.names.label(table, value),
            (_, Some(feature)) if feature.is_vehicle() && row.number == VEHICLE_ID => self.names.item(feature, value),
            _ if row.number == special::CALLBACK && value > 9 => format!("0x{value:02X}"),
            _ if row.number == special::CALLBACK => Number(value).to_string(),
            _ => self.sorted(Some(row.sort?), value),
        })
    }
}
