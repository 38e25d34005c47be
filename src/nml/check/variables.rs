//! Reading a variable: from its row and arguments to the game's number, parameter and mask.

use super::Checker;
use super::names::Context;
use super::resolutions::Sense;
use crate::nml::model::{Located, Op, Unary, Value, Variable, mask};
use crate::nml::syntax::tree;
use crate::source::Span;
use crate::spec::{self, Arguments, Feature, HOUSE_REGISTER, Reading, Scope, special};

/// As a GRF id in register 100.
const THIS_GRF: Value = Value::Int(-1);

impl Checker<'_> {
    /// `arguments` is `None` for a name without brackets.
    pub(super) fn read_variable(
        &mut self,
        row: &'static spec::Variable,
        arguments: Option<&[Located]>,
        span: Span,
    ) -> Value {
        self.note(span, Sense::Variable(row));
        self.deprecated(row.name, row.replaced_by, span, false);
        self.note_dialect(row.dialect);
        let variable =
            Variable { shift: row.first_bit, row: Some(row), span, ..Variable::new(row.number, mask(row.bits)) };
        let Some(bits) = self.with_arguments(variable, row, arguments) else { return Value::Invalid };
        let values = &mut self.model.values;
        match row.reading {
            Reading::Plain => bits,
            Reading::Signed => values.sign_extend(bits, row.bits),
            Reading::Plus(number) => values.binary(Op::Add, bits, number),
            Reading::Scaled(multiplier, divisor) => {
                values.chain(bits, [(Op::Multiply, multiplier), (Op::Divide, divisor)])
            }
            Reading::Equals(number) => values.binary(Op::Equal, bits, number),
            Reading::Differs(number) => values.binary(Op::NotEqual, bits, number),
            Reading::AtLeast(number) => values.binary(Op::AtLeast, bits, number),
            Reading::Masked(number) => values.binary(Op::And, bits, number),
            Reading::Negated => values.unary(Unary::Not, bits),
        }
    }

    fn with_arguments(
        &mut self,
        mut variable: Variable,
        row: &spec::Variable,
        given: Option<&[Located]>,
    ) -> Option<Value> {
        let wanted = match row.arguments {
            Arguments::None | Arguments::Fixed(_) | Arguments::OwnHouse => 0..=0,
            Arguments::Number | Arguments::SignedByte | Arguments::Label(_) | Arguments::Platform(_) => 1..=1,
            Arguments::SignedOffset | Arguments::UnsignedOffset | Arguments::HouseSearch => 2..=2,
            Arguments::Type | Arguments::TypeInTown => 1..=2,
            Arguments::TypeAndLayout => 2..=3,
            Arguments::NearbyCargo if given.is_some_and(|given| given.len() > 1) => 3..=3,
            Arguments::NearbyCargo => 1..=1,
        };
        let given = given.unwrap_or_default();
        self.check_arity(row.name, given.len(), wanted, variable.span)?;
        let id_bit = self.model.house_id_bit();
        let house_id = Variable {
            number: special::TEMPORARY,
            parameter: Some(HOUSE_REGISTER),
            shift: id_bit,
            mask: mask(32 - id_bit).into(),
            ..variable
        };
        let mut grfid = |at: usize| given.get(at).map_or(THIS_GRF, |&grfid| self.as_integer(grfid));
        let parameter = match row.arguments {
            Arguments::None => return Some(self.model.values.variable(variable)),
            Arguments::Platform(numbers) => {
                let choice = self.within(given[0], "the kind of platform", 0..=numbers.len() as i32 - 1)?;
                return Some(self.model.values.variable(Variable { number: numbers[choice as usize], ..variable }));
            }
            Arguments::Fixed(_) if row.reads_house_id() => return Some(self.model.values.variable(house_id)),
            // The other parts of a house's register end where its id starts.
            Arguments::Fixed(register) => {
                variable.mask = mask(row.bits.min(id_bit - row.first_bit)).into();
                Value::Int(register.into())
            }
            Arguments::OwnHouse => self.model.values.variable(Variable { row: None, ..house_id }),
            Arguments::Number => self.as_integer(given[0]),
            Arguments::SignedByte => self.masked(given[0], "an offset", -128..=127, 0xFF)?,
            Arguments::SignedOffset | Arguments::UnsignedOffset => {
                let range = if row.arguments == Arguments::SignedOffset { -8..=7 } else { 0..=15 };
                let [x, y] =
                    [given[0], given[1]].map(|offset| self.masked(offset, "a tile offset", range.clone(), 0xF));
                let y = self.model.values.binary(Op::ShiftLeft, y?, 4);
                self.model.values.binary(Op::Add, x?, y)
            }
            Arguments::Label(table) => Value::Int(self.table_index(table, given[0])?.into()),
            Arguments::NearbyCargo => {
                variable.inputs[0] = Some(Value::Int(0));
                if let [_, x, y] = *given {
                    let [x, y] = [x, y].map(|offset| self.masked(offset, "a tile offset", -128..=127, 0xFF));
                    let y = self.model.values.binary(Op::Multiply, y?, 0x100);
                    variable.inputs[0] = Some(self.model.values.binary(Op::Or, y, x?));
                }
                self.as_integer(given[0])
            }
            Arguments::HouseSearch => {
                let radius = self.masked(given[0], "the radius", 1..=63, 0x3F);
                let criterion = self.masked(given[1], "the criterion", 0..=2, 3)?;
                let criterion = self.model.values.binary(Op::Multiply, criterion, 0x40);
                self.model.values.binary(Op::Or, criterion, radius?)
            }
            Arguments::Type | Arguments::TypeInTown => {
                variable.inputs =
                    [Some(grfid(1)), (row.arguments == Arguments::TypeInTown).then_some(Value::Int(0x100))];
                self.type_to_count(given[0])?
            }
            Arguments::TypeAndLayout => {
                let (grfid, layout) = (grfid(2), self.as_integer(given[1]));
                variable.inputs = [Some(grfid), Some(self.model.values.binary(Op::And, layout, 0xFF))];
                self.type_to_count(given[0])?
            }
        };
        let values = &mut self.model.values;
        Some(match parameter.int().and_then(|parameter| u8::try_from(parameter).ok()) {
            Some(parameter) => values.variable(Variable { parameter: Some(parameter), ..variable }),
            None => {
                let indirect =
                    values.variable(Variable { number: special::INDIRECT, parameter: Some(row.number), ..variable });
                values.binary(Op::Then, parameter, indirect)
            }
        })
    }

    /// The game looks only at the low byte, even of an object's id.
    fn type_to_count(&mut self, id: Located) -> Option<Value> {
        self.within_if_constant(id, "an id that the game can count", -0x80..=0xFF)
    }

    /// Whether some house's id takes more than a byte, in a source that reads ids.
    pub(super) fn needs_wide_house_ids(&self) -> bool {
        let mut readers = Scope::Houses.all_variables().filter(|row| row.reads_house_id());
        let is_read = |row: &spec::Variable, symbol| row.dialect.is_plain() || self.names.meaning(symbol).is_none();
        readers.any(|row| self.tree.names.get(row.name).is_some_and(|symbol| is_read(row, symbol)))
            && self.model.items.iter().any(|item| item.feature == Feature::Houses && item.id > 0xFF)
    }

    /// `var[number, shift, mask, parameter]`
    pub(super) fn raw_variable(&mut self, parts: tree::Arguments, span: Span, context: &Context) -> Option<Value> {
        self.check_arity("var", parts.len(), 1..=4, span)?;
        let parts = self.settled_arguments(parts, context);
        let mask = parts.get(2).map_or(Value::Int(-1), |&mask| self.as_integer(mask));
        let mut byte = |at: usize, what, range| match parts.get(at) {
            Some(&part) => self.within(part, what, range).map(|number| Some(number as u8)),
            None => Some(None),
        };
        let number = byte(0, "a variable's number", 0..=255);
        let shift = byte(1, "a variable's shift", 0..=31);
        let parameter = byte(3, "a variable's parameter", -128..=255);
        let variable =
            Variable { shift: shift?.unwrap_or(0), mask, parameter: parameter?, span, ..Variable::new(number??, 0) };
        Some(self.model.values.variable(variable))
    }
}
