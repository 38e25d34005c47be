//! How large a value can get.

use super::{Node, Op, Storage, Traits, Value, Values, Variable};
use crate::nml::with_stack;

/// The most that comes back from a procedure.
pub const PROCEDURE_MAX: u32 = 0x7FFF;

/// The game leaves a value as it is when it is divided by zero.
fn remainder(bound: u32, by: Value) -> u32 {
    by.int().filter(|&by| by > 0).map_or(bound, |by| bound.min(by as u32 - 1))
}

impl Values {
    /// The most that a value can be, if it is known to be small and not negative.
    pub fn upper_bound(&self, value: Value) -> Option<u32> {
        if self.traits(value).contains(Traits::BOOLEAN) {
            return Some(1);
        }
        let bound = |value| with_stack(|| self.upper_bound(value));
        let found = match (value, self.node(value)) {
            (Value::Int(number), _) => number as u32,
            (_, Some(Node::Call(..) | Node::String { .. })) => PROCEDURE_MAX,
            (_, Some(Node::Storage(Storage { stored: Some(stored), .. }))) => bound(stored)?,
            (_, Some(Node::Ternary(_, then, otherwise))) => bound(then)?.max(bound(otherwise)?),
            (_, Some(Node::Variable(id))) => {
                let Variable { mask, add, divide, .. } = self.variables[id];
                let sum = bound(mask)?.checked_add(add.map_or(Some(0), bound)?)?;
                match divide {
                    Some((Op::Divide, by)) => sum.checked_div(by.int()?.try_into().ok()?)?,
                    Some((_, by)) => remainder(sum, by),
                    None => sum,
                }
            }
            (_, Some(Node::Binary(op, left, right))) => match (op, bound(left), bound(right)) {
                (Op::And | Op::MinUnsigned, left, right) => left.into_iter().chain(right).min()?,
                (Op::Then, _, right) => right?,
                (Op::Compare | Op::CompareUnsigned, ..) => 2,
                (Op::Add, Some(left), Some(right)) => left + right,
                (Op::Multiply, Some(left), Some(right)) => left.checked_mul(right)?,
                (Op::Or | Op::Xor, Some(left), Some(right)) => (left.max(right) + 1).next_power_of_two() - 1,
                (Op::ShiftLeft, Some(left), Some(right)) => left.checked_mul(1u32.checked_shl(right)?)?,
                (Op::Min, Some(left), Some(right)) => left.min(right),
                (Op::Remainder, Some(left), _) => remainder(left, right),
                (Op::Max, Some(left), Some(right)) => left.max(right),
                (Op::Divide, Some(left), Some(_)) => left / right.int().map_or(1, |by| by.max(1) as u32),
                (Op::ShiftRight | Op::ShiftRightUnsigned, Some(left), _) => {
                    left.unbounded_shr(right.int().unwrap_or(0) as u32)
                }
                _ => return None,
            },
            _ => return None,
        };
        (found <= i32::MAX as u32).then_some(found)
    }
}
