//! Builds expressions in their simplest form.
//!
//! Its decisions follow nmlc's, because the form decides the bytes and so the checksum. A rule may not be added or
//! dropped for being better.

use super::value::*;
use crate::nml::with_stack;
use crate::spec::patchpack::{FREE_BITS, MAPPING_BITS, TEST_BITS};
use crate::spec::{Source, parameter, special};

impl Values {
    /// For operands that are whole numbers. A constant divisor is not 0, and a constant shift not negative.
    pub fn binary(&mut self, op: Op, left: impl Into<Value>, right: impl Into<Value>) -> Value {
        let (mut op, mut left, mut right) = (op, left.into(), right.into());
        match (left, right) {
            (Value::Invalid, _) | (_, Value::Invalid) => return Value::Invalid,
            (Value::Int(a), Value::Int(b)) => {
                return compute(op, a, b).map_or_else(|| self.add(Node::Binary(op, left, right)), Value::Int);
            }
            _ => {}
        }
        if let Some(mirror) = mirrored(op).filter(|_| self.simplicity(right) < self.simplicity(left)) {
            (op, left, right) = (mirror, right, left);
        }
        if right.int().is_some_and(|right| neutral(op) == Some(right)) {
            return left;
        }
        match (op, self.node(left), self.node(right)) {
            (_, Some(Node::Variable(id)), _) if self.is_load_time(right) => {
                if let Some(variable) = self.absorb(self.variables[id], op, right) {
                    return self.variable(variable);
                }
            }
            (Op::Add | Op::Subtract, Some(Node::Binary(inner @ (Op::Add | Op::Subtract), rest, Value::Int(a))), _) => {
                if let Value::Int(b) = right {
                    let rest = self.settle(rest);
                    return self.binary(inner, rest, if inner == op { a.wrapping_add(b) } else { a.wrapping_sub(b) });
                }
            }
            (Op::Or, Some(Node::Unary(Unary::Truth, a)), Some(Node::Unary(Unary::Truth, b))) => {
                let (a, b) = (self.settle(a), self.settle(b));
                let either = self.binary(Op::Or, a, b);
                return self.unary(Unary::Truth, either);
            }
            _ => {}
        }
        self.add(Node::Binary(op, left, right))
    }

    /// Applies each operator in turn.
    pub fn chain<const N: usize>(&mut self, first: impl Into<Value>, steps: [(Op, i32); N]) -> Value {
        steps.into_iter().fold(first.into(), |value, (op, operand)| self.binary(op, value, operand))
    }

    /// The simpler operand goes right, where a switch needs no register for it.
    fn simplicity(&self, value: Value) -> u8 {
        match (value, self.node(value)) {
            (Value::Int(_), _) => 3,
            (_, Some(Node::Variable(_))) => 1,
            _ if self.is_load_time(value) => 2,
            _ => 0,
        }
    }

    /// Makes an operation part of reading the variable, if the game's one step has room for it.
    fn absorb(&mut self, mut variable: Variable, op: Op, operand: Value) -> Option<Variable> {
        let shift = operand.int().and_then(|by| u8::try_from(by).ok());
        match op {
            // A mapping holds the mask, and no Action 6 can write to that.
            Op::And if variable.mapped_name().is_some() && operand.int().is_none() => return None,
            Op::And if variable.add.is_none() => variable.mask = self.binary(op, variable.mask, operand),
            Op::Add | Op::Subtract if variable.divide.is_none() => {
                variable.add = Some(self.binary(op, variable.add.unwrap_or(Value::Int(0)), operand));
            }
            Op::Divide | Op::Remainder if variable.divide.is_none() => {
                variable.add.get_or_insert(Value::Int(0));
                variable.divide = Some((op, operand));
            }
            Op::ShiftLeft if variable.add.is_none() => {
                variable.shift -= shift.filter(|&by| by < variable.shift)?;
                variable.mask = self.binary(op, variable.mask, operand);
            }
            Op::ShiftRight | Op::ShiftRightUnsigned if variable.can_shift_first() => {
                variable.shift = variable.shift_with(op, operand)?;
                variable.mask = self.binary(Op::ShiftRightUnsigned, variable.mask, operand);
            }
            _ => return None,
        }
        Some(variable)
    }

    pub fn unary(&mut self, op: Unary, operand: Value) -> Value {
        match (op, operand, self.node(operand)) {
            (_, Value::Invalid, _) => operand,
            (Unary::Truth, ..) if self.traits(operand).contains(Traits::BOOLEAN) => operand,
            (Unary::Not, Value::Int(number), _) => Value::Int((number == 0).into()),
            (Unary::Complement, Value::Int(number), _) => Value::Int(!number),
            (Unary::Abs, Value::Int(number), _) => Value::Int(number.wrapping_abs()),
            (Unary::Complement, _, Some(Node::Unary(Unary::Complement, inner))) => inner,
            (Unary::Not, _, Some(Node::Unary(Unary::Not, inner))) => {
                let inner = self.settle(inner);
                self.unary(Unary::Truth, inner)
            }
            (Unary::Not, _, Some(Node::Binary(inner, left, right))) => match inner.negation() {
                Some(opposite) => self.unfolded(opposite, left, right),
                None => self.add(Node::Unary(op, operand)),
            },
            _ => self.add(Node::Unary(op, operand)),
        }
    }

    pub fn ternary(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        match condition {
            Value::Int(0) => otherwise,
            Value::Int(_) => then,
            _ if [condition, then, otherwise].contains(&Value::Invalid) => Value::Invalid,
            _ => self.add(Node::Ternary(condition, then, otherwise)),
        }
    }

    /// Folds the parts that were added [unfolded](Values::unfolded). It costs nothing if there are none.
    #[inline]
    pub fn settle(&mut self, value: Value) -> Value {
        match self.node(value) {
            Some(node) if self.traits(value).contains(Traits::UNSETTLED) => with_stack(|| self.refold(value, node)),
            _ => value,
        }
    }

    fn refold(&mut self, value: Value, node: Node) -> Value {
        match node {
            Node::Binary(op, left, right) => {
                let (left, right) = (self.settle(left), self.settle(right));
                self.binary(op, left, right)
            }
            Node::Unary(op, operand) => {
                let operand = self.settle(operand);
                self.unary(op, operand)
            }
            Node::Ternary(condition, then, otherwise) => {
                let [condition, then, otherwise] = [condition, then, otherwise].map(|part| self.settle(part));
                self.ternary(condition, then, otherwise)
            }
            Node::Array(elements) => {
                let settled: Vec<Value> = elements.ids().map(|element| self.settle(self.lists[element])).collect();
                let elements = self.lists.extend(settled);
                self.add(Node::Array(elements))
            }
            Node::Storage(storage) => {
                let (register, stored) = (self.settle(storage.register), storage.stored.map(|part| self.settle(part)));
                self.add(Node::Storage(Storage { register, stored, ..storage }))
            }
            Node::Variable(id) => {
                let variable = self.variables[id];
                let inputs = variable.inputs.map(|input| input.map(|input| self.settle(input)));
                self.variable(Variable { inputs, ..variable })
            }
            _ => value,
        }
    }

    /// How to compute a global from what Action D can read.
    pub fn reading(&mut self, source: Source) -> Value {
        match source {
            Source::Dword(number @ TEST_BITS) | Source::Byte(number @ MAPPING_BITS) if self.has_test_bits => {
                let whole = self.parameter(i32::from(number));
                self.binary(Op::And, whole, mask(*FREE_BITS.start()))
            }
            Source::Dword(number) => self.parameter(i32::from(number)),
            Source::Byte(number) => {
                let whole = self.reading(Source::Dword(number));
                self.binary(Op::And, whole, 0xFF)
            }
            Source::SignedByte(number) => {
                let byte = self.reading(Source::Byte(number));
                self.sign_extend(byte, 8)
            }
            Source::Bit(number, bit) => {
                let whole = self.reading(Source::Dword(number));
                self.binary(Op::HasBit, whole, i32::from(bit))
            }
            Source::Patch { number, first_bit, bits, plus, exponent } => {
                let whole = self.add(Node::PatchVariable(number));
                let field =
                    self.chain(whole, [(Op::ShiftRight, first_bit.into()), (Op::And, mask(bits)), (Op::Add, plus)]);
                if exponent { self.binary(Op::ShiftLeft, 1, field) } else { field }
            }
            Source::Flag(bit) => self.add(Node::Test(Test {
                variable: parameter::FLAGS,
                condition: crate::spec::condition::BIT_CLEAR,
                size: 1,
                operand: bit.into(),
                mask: 0,
                positive: false,
            })),
            Source::FlagPair(bit) => {
                let [low, high] = [bit, bit + 1].map(|bit| self.reading(Source::Bit(parameter::FLAGS, bit)));
                let high = self.binary(Op::ShiftLeft, high, 1);
                self.binary(Op::Or, high, low)
            }
        }
    }

    /// Reads a register whose number need not fit in a variable's parameter.
    pub fn any_register(&mut self, number: i32) -> Value {
        let indirect = Variable { parameter: Some(special::TEMPORARY), ..Variable::new(special::INDIRECT, -1) };
        let indirect = self.variable(indirect);
        self.unfolded(Op::Then, number, indirect)
    }

    pub fn with_bit(&mut self, mask: Value, bit: Value) -> Value {
        let bit = self.binary(Op::ShiftLeft, 1, bit);
        self.binary(Op::Or, mask, bit)
    }

    pub fn sign_extend(&mut self, value: Value, bits: u8) -> Value {
        let sign = 1 << (bits - 1);
        self.chain(value, [(Op::Xor, sign), (Op::Subtract, sign)])
    }

    /// `value * multiplier / divisor`, to the nearest whole number.
    pub fn scaled(&mut self, value: Value, multiplier: u64, divisor: u64) -> Value {
        let (mut common, mut other) = (multiplier, divisor);
        while other != 0 {
            (common, other) = (other, common % other);
        }
        let (multiplier, divisor) = (multiplier / common, divisor / common);
        match self.number(value) {
            Some(number) => Value::Int((number * multiplier as f64 / divisor as f64 + 0.5).floor() as i128 as i32),
            None if multiplier == divisor => value,
            None => {
                let steps = [(Op::Multiply, multiplier), (Op::Add, divisor / 2), (Op::Divide, divisor)];
                steps.into_iter().fold(value, |value, (op, operand)| self.unfolded(op, value, operand as i32))
            }
        }
    }

    /// Whether one computation may stand for the other. Only plain arithmetic on constants, parameters and
    /// calls is compared; anything else is the same only as itself.
    pub fn same(&self, one: Value, other: Value) -> bool {
        let all_same = |ones: &[Value], others: &[Value]| {
            let pair_same = |(&one, &other)| !matches!(one, Value::Text(_)) && self.same(one, other);
            ones.len() == others.len() && with_stack(|| ones.iter().zip(others).all(pair_same))
        };
        if one == other {
            return !matches!(self.node(one), Some(Node::Register(_)));
        }
        if let (Some((a, ones)), Some((b, others))) = (self.reference(one), self.reference(other)) {
            return a == b && all_same(&self.lists[ones], &self.lists[others]);
        }
        match (self.node(one), self.node(other)) {
            (Some(Node::Parameter(a)), Some(Node::Parameter(b))) => all_same(&[a], &[b]),
            (Some(Node::Binary(op, a, b)), Some(Node::Binary(other, c, d))) => {
                op == other && all_same(&[b, a], &[d, c])
            }
            (Some(Node::Ternary(a, b, c)), Some(Node::Ternary(d, e, f))) => all_same(&[a, b, c], &[d, e, f]),
            (Some(Node::String { name: a, arguments: ones, .. }), Some(Node::String { name: b, arguments, .. })) => {
                a == b && all_same(&self.lists[ones], &self.lists[arguments])
            }
            _ => false,
        }
    }
}

impl Variable {
    /// The game shifts before it adds and divides. Only a plain division gives the same in either order.
    pub fn can_shift_first(&self) -> bool {
        let is_plain = |(op, by): (Op, Value)| op == Op::Divide && by.int().is_none_or(|by| by > 0);
        matches!(self.add, None | Some(Value::Int(0))) && self.divide.is_none_or(is_plain)
    }

    /// Its shift and a further one to the right together, if that fits in the reading.
    pub fn shift_with(&self, op: Op, by: Value) -> Option<u8> {
        let has_no_sign = op == Op::ShiftRightUnsigned || op == Op::ShiftRight && self.mask.int()? >= 0;
        self.shift.checked_add(by.int()?.try_into().ok()?).filter(|&total| has_no_sign && total < 32)
    }
}

/// So many low bits.
pub fn mask(bits: u8) -> i32 {
    ((1u64 << bits) - 1) as i32
}

/// The operator that gives the same with its operands swapped.
fn mirrored(op: Op) -> Option<Op> {
    use Op::*;
    match op {
        Add | Multiply | And | Or | Xor | Min | Max | Equal | NotEqual => Some(op),
        Less => Some(Greater),
        Greater => Some(Less),
        _ => None,
    }
}

/// The right operand that changes nothing.
fn neutral(op: Op) -> Option<i32> {
    use Op::*;
    match op {
        And => Some(-1),
        Multiply | Divide => Some(1),
        Add | Subtract | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned | Rotate => Some(0),
        _ => None,
    }
}

/// Division of constants rounds down, where the game's rounds towards zero.
#[inline]
fn compute(op: Op, a: i32, b: i32) -> Option<i32> {
    let floored =
        || Some(i64::from(a).checked_div(b.into())? - i64::from(a.wrapping_rem(b) != 0 && (a < 0) != (b < 0)));
    let by = b as u32;
    Some(match op {
        Op::Add => a.wrapping_add(b),
        Op::Subtract => a.wrapping_sub(b),
        Op::Multiply => a.wrapping_mul(b),
        Op::Divide => floored()? as i32,
        Op::Remainder => (i64::from(a) - floored()? * i64::from(b)) as i32,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::ShiftLeft => a.unbounded_shl(by),
        Op::ShiftRight => a.unbounded_shr(by),
        Op::ShiftRightUnsigned => (a as u32).unbounded_shr(by) as i32,
        Op::Rotate => a.rotate_right(by),
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        Op::Equal => (a == b).into(),
        Op::NotEqual => (a != b).into(),
        Op::Less => (a < b).into(),
        Op::AtMost => (a <= b).into(),
        Op::Greater => (a > b).into(),
        Op::AtLeast => (a >= b).into(),
        Op::HasBit => a.unbounded_shr(by) & 1,
        Op::LacksBit => !a.unbounded_shr(by) & 1,
        Op::Then => b,
        Op::Compare | Op::CompareUnsigned | Op::MinUnsigned | Op::StoreTemp | Op::StorePerm => return None,
    })
}
