//! A value that a switch computes, of which only a hash of the calculation may be known.

use crate::inspect::run::compare::fingerprints::mixed;
use crate::spec::Operator;
use std::hash::Hash;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(u32),
    /// What a place held when the group was entered. Places are numbered in the order in which they are needed.
    Input(u16),
    /// The hash of a calculation.
    Computed(u64),
    /// Likewise, for one that gives 0 or 1.
    Truth(u64),
}

impl Value {
    pub fn of(calculation: impl Hash) -> Value {
        Value::Computed(mixed(calculation))
    }

    /// 0 for 0, and 1 for any other number.
    pub fn truth(self) -> Value {
        match self {
            Value::Number(number) => Value::Number((number != 0).into()),
            Value::Truth(_) => self,
            _ => Value::Truth(mixed(self)),
        }
    }

    pub fn apply(self, operator: Operator, other: Value, size: u8) -> Value {
        use Operator::*;
        match (self, operator, other) {
            (Value::Number(left), _, Value::Number(right)) => Value::Number(operator.apply(left, right, size)),
            (_, Then, _) | (Value::Number(0), Add, _) if size == 4 => other,
            (_, StoreTemp | StorePerm, _) | (_, And, Value::Number(u32::MAX)) if size == 4 => self,
            (_, ShiftRightUnsigned, Value::Number(0)) if size == 4 => self,
            (_, MinUnsigned, Value::Number(1)) if size == 4 => self.truth(),
            // Flipping the hash lets two negations undo each other.
            (Value::Computed(hash), Xor, Value::Number(1)) if size == 4 => Value::Computed(!hash),
            (Value::Truth(hash), Xor, Value::Number(1)) if size == 4 => Value::Truth(!hash),
            (_, Add | Multiply | And | Or | Xor, _) => {
                Value::of(("either order", operator, size, self.min(other), self.max(other)))
            }
            _ => Value::of(("in order", operator, size, self, other)),
        }
    }
}
