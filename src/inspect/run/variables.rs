//! Variables by the names and in the units that NML has for them: setting one, and naming one that was read.

use super::amounts::{arguments, with_unit};
use super::choices::Game;
use super::{Understood, label_text, suggesting};
use crate::game::{Given, Read, Whose};
use crate::spec::{Arguments, Feature, GLOBAL_VARIABLES, Quantity, Reading, Scope, Table, Variable, special};

const BRACKETS: [char; 2] = ['(', ')'];

fn field_of(row: &Variable) -> u32 {
    (u32::MAX >> (32 - u32::from(row.bits))) << row.first_bit
}

/// Whether any feature has a variable of this name.
pub fn is_variable(name: &str) -> bool {
    Scope::ALL.into_iter().flat_map(Scope::variables).chain(GLOBAL_VARIABLES).any(|row| row.name == name)
}

/// What NML reads where the variable's bits are these.
fn value_of(row: &Variable, bits: u32) -> i64 {
    let number = bits as i32;
    match row.reading {
        Reading::Plain => number.into(),
        Reading::Signed => ((number << (32 - row.bits)) >> (32 - row.bits)).into(),
        Reading::Plus(more) => i64::from(number) + i64::from(more),
        Reading::Scaled(multiplier, divisor) => i64::from(number) * i64::from(multiplier) / i64::from(divisor),
        Reading::Equals(other) => (number == other).into(),
        Reading::Differs(other) => (number != other).into(),
        Reading::AtLeast(other) => (number >= other).into(),
        Reading::Masked(mask) => (number & mask).into(),
        Reading::Negated => (number == 0).into(),
    }
}

/// The least bits from which NML reads this value, if there are any.
fn bits_for(row: &Variable, value: i64) -> Option<u32> {
    let guesses = match row.reading {
        Reading::Plus(more) => [value - i64::from(more); 2],
        Reading::Scaled(multiplier, divisor) => {
            [(value * i64::from(divisor) + i64::from(multiplier) - 1) / i64::from(multiplier); 2]
        }
        Reading::Equals(other) | Reading::Differs(other) | Reading::AtLeast(other) => {
            [other.into(), (other == 0).into()]
        }
        Reading::Negated => [0, 1],
        Reading::Plain | Reading::Signed | Reading::Masked(_) => [value; 2],
    };
    let mut guesses = guesses.into_iter().map(|guess| guess as u32 & field_of(row) >> row.first_bit);
    match row.reading {
        // Not every value of a speed or a percentage can come about, so the next higher one serves.
        Reading::Scaled(..) => guesses.next().filter(|&bits| value >= 0 && value_of(row, bits) >= value),
        _ => guesses.find(|&bits| value_of(row, bits) as u32 == value as u32),
    }
}

impl Game<'_> {
    /// `name` is as in NML, after `parent.` if it is meant for that scope only.
    pub(super) fn given(&self, feature: Feature, name: &str, value: &str) -> Understood<Given> {
        let of_parent = ["parent.", "PARENT."].iter().find_map(|prefix| name.trim().strip_prefix(prefix));
        let (name, info) = (of_parent.unwrap_or(name.trim()), feature.info());
        let scopes = [(info.own_scope.filter(|_| of_parent.is_none()), Whose::Own), (info.parent_scope, Whose::Parent)];
        let scopes = scopes.into_iter().filter_map(|(scope, whose)| Some((scope?, whose)));
        if let Some(parts) = arguments(name, "var", ['[', ']']) {
            return self.raw_variable(&parts, if of_parent.is_some() { Whose::Parent } else { Whose::Own }, value);
        }
        if let Some(&[register]) = arguments(name, "LOAD_PERM", BRACKETS).as_deref() {
            let (_, whose) = scopes
                .clone()
                .find(|scope| scope.0.has_persistent_storage())
                .ok_or(format!("this {} has no persistent storage", info.noun))?;
            return self.raw_variable(&["0x7C", "0", "-1", register], whose, value);
        }
        let bare = name.split('(').next().unwrap_or_default().trim_end();
        let rows = scopes.flat_map(|(scope, whose)| scope.variables().map(move |row| (row, whose)));
        let rows: Vec<_> = rows.chain(GLOBAL_VARIABLES.iter().map(|row| (row, Whose::Own))).collect();
        let Some(&(row, whose)) = rows.iter().find(|row| row.0.name == bare) else {
            let complaint = format!("this {} has no variable `{bare}`", info.noun);
            return Err(suggesting(complaint, bare, rows.iter().map(|row| row.0.name), "the NML reference lists them"));
        };
        if matches!(row.number, special::CALLBACK | special::LAST_RESULT | special::TEMPORARY) {
            return Err(format!("`{bare}` cannot be set: its value comes from the callback and the item that you ask"));
        }
        let number = match (with_unit(value), row.reading) {
            (Some((speed, unit)), Reading::Scaled(..)) if unit.quantity == Some(Quantity::Speed) => {
                (speed * f64::from(unit.per_base.1) / f64::from(unit.per_base.0)).round() as i64
            }
            _ => self.number(value)?,
        };
        let bits = bits_for(row, number.clamp(-(1 << 32), 1 << 32)).ok_or(format!("`{bare}` cannot be {value}"))?;
        let given = if name == bare {
            vec![]
        } else {
            arguments(name, bare, BRACKETS).ok_or(format!("`{name}` lacks its `)`"))?
        };
        let (number, parameter) = self.selector(row, &given)?;
        Ok(Given { whose, number, parameter, field: field_of(row), bits: bits << row.first_bit })
    }

    /// As [`File::number`](super::File::number), or the label of a cargo or track type by its place in the table.
    pub(super) fn number(&self, text: &str) -> Understood<i64> {
        let by_label = || Table::ALL.into_iter().find_map(|table| self.place_in(table, text.trim()));
        self.file(self.main).number(text).or_else(|complaint| by_label().map(i64::from).ok_or(complaint))
    }

    fn table_labels(&self, table: Table) -> Vec<String> {
        let grf = &self.world.grfs[self.main];
        match table {
            Table::Badge => grf
                .badge_table
                .iter()
                .map(|&badge| String::from_utf8_lossy(self.world.badges.label(badge)).into_owned())
                .collect(),
            Table::Cargo => self.world.cargo_table(self.main).iter().map(|&label| label_text(label)).collect(),
            _ => grf.table(table).iter().map(|&label| label_text(label)).collect(),
        }
    }

    fn place_in(&self, table: Table, label: &str) -> Option<u32> {
        self.table_labels(table).iter().position(|known| known == label).map(|place| place as u32)
    }

    /// `var[number, shift, mask, parameter]`
    fn raw_variable(&self, parts: &[&str], whose: Whose, value: &str) -> Understood<Given> {
        let parts: Vec<i64> = parts.iter().map(|part| self.number(part)).collect::<Result<_, _>>()?;
        let (number, shift) =
            (parts.first().and_then(|&number| u8::try_from(number).ok()), parts.get(1).copied().unwrap_or(0));
        let number = number.filter(|_| parts.len() <= 4 && (0..32).contains(&shift));
        let number = number
            .ok_or("a raw variable is `var[number, shift, mask, parameter]`, of which only the number is needed")?;
        let field = parts.get(2).map_or(u32::MAX, |&mask| mask as u32) << shift;
        let parameter = parts.get(3).map(|&parameter| parameter as u32 & 0xFF);
        Ok(Given { whose, number, parameter, field, bits: (self.number(value)? as u32) << shift & field })
    }

    /// The variable's number and parameter for some arguments. Without any it is meant for every parameter.
    fn selector(&self, row: &Variable, given: &[&str]) -> Understood<(u8, Option<u32>)> {
        let number = |index: usize| self.number(given[index]).map(|number| number as u32);
        let parameter = match (row.arguments, given.len()) {
            (Arguments::Fixed(parameter), 0) => parameter.into(),
            (_, 0) => return Ok((row.number, None)),
            (Arguments::Platform(numbers), 1) => {
                let number =
                    numbers.get(number(0)? as usize).ok_or(format!("`{}` is not a kind of platform", given[0]))?;
                return Ok((*number, None));
            }
            (Arguments::Label(table), 1) => self.place_in(table, given[0]).ok_or_else(|| {
                let (labels, complaint) =
                    (self.table_labels(table), format!("`{}` is not in the {} table", given[0], table.info().noun));
                suggesting(complaint, given[0], labels.iter().map(String::as_str), "")
            })?,
            (Arguments::SignedOffset | Arguments::UnsignedOffset, 2) => number(0)? & 0xF | (number(1)? & 0xF) << 4,
            (Arguments::HouseSearch, 2) => number(0)? & 0x3F | (number(1)? & 3) << 6,
            (Arguments::SignedByte, 1) => number(0)? & 0xFF,
            (Arguments::Number, 1)
            | (Arguments::NearbyCargo | Arguments::Type | Arguments::TypeAndLayout | Arguments::TypeInTown, _) => {
                number(0)?
            }
            (_, count) => {
                return Err(format!("`{}` does not take {}", row.name, crate::diagnostics::counted(count, "argument")));
            }
        };
        Ok((row.number, Some(parameter)))
    }

    /// What was read, as [`Game::given`] takes it, and its value if it has one.
    pub fn name_of(&self, read: &Read) -> (String, Option<i64>) {
        let rows = read.scope.into_iter().flat_map(Scope::variables).chain(GLOBAL_VARIABLES);
        let has_number = |row: &&Variable| match row.arguments {
            Arguments::Platform(numbers) => numbers.contains(&read.number),
            _ => row.number == read.number,
        };
        // The compiler folds a mask or a shift into the reading, so the narrowest row around the bits is meant.
        let rows = rows.filter(has_number).filter(|row| read.field & !field_of(row) == 0);
        let prefix = if read.of_parent { "parent." } else { "" };
        let Some(row) = rows.min_by_key(|row| (row.bits, row.replaced_by.is_some())) else {
            let shift = read.field.trailing_zeros().min(31);
            let name = match read.number {
                special::PERSISTENT => {
                    return (
                        format!("{prefix}LOAD_PERM({})", read.parameter),
                        read.value.map(|value| (value as i32).into()),
                    );
                }
                number if special::WITH_PARAMETER.contains(&number) => {
                    format!("{prefix}var[0x{number:02X}, {shift}, 0x{:X}, {}]", read.field >> shift, read.parameter)
                }
                number => format!("{prefix}var[0x{number:02X}, {shift}, 0x{:X}]", read.field >> shift),
            };
            return (name, read.value.map(|value| (((value & read.field) >> shift) as i32).into()));
        };
        let nibble = |shift: u32, is_signed: bool| match (read.parameter >> shift & 0xF) as i32 {
            offset @ 8.. if is_signed => offset - 16,
            offset => offset,
        };
        let arguments = match row.arguments {
            Arguments::None | Arguments::Fixed(_) | Arguments::OwnHouse => String::new(),
            Arguments::Platform(numbers) => {
                format!("({})", numbers.iter().position(|&number| number == read.number).unwrap_or(0))
            }
            Arguments::Label(table) => match self.table_labels(table).get(read.parameter as usize) {
                Some(label) => format!("({label})"),
                None => String::new(),
            },
            kind @ (Arguments::SignedOffset | Arguments::UnsignedOffset) => {
                format!(
                    "({}, {})",
                    nibble(0, kind == Arguments::SignedOffset),
                    nibble(4, kind == Arguments::SignedOffset)
                )
            }
            Arguments::HouseSearch => format!("({}, {})", read.parameter & 0x3F, read.parameter >> 6),
            Arguments::SignedByte => format!("({})", read.parameter as i8),
            _ => format!("({})", read.parameter),
        };
        (
            format!("{prefix}{}{arguments}", row.name),
            read.value.map(|value| value_of(row, (value & field_of(row)) >> row.first_bit)),
        )
    }
}
