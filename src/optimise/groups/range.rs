//! The least and the most that a number can be, without a sign.

use crate::spec::Operator::{self, *};

/// A range of fewer numbers is worked out for each of them.
const FEW: u32 = 8;
const MOST_POSITIVE: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: u32,
    pub high: u32,
}

impl Range {
    pub const ALL: Range = Range::up_to(u32::MAX);

    pub const fn of(number: u32) -> Range {
        Range { low: number, high: number }
    }

    pub const fn up_to(high: u32) -> Range {
        Range { low: 0, high }
    }

    /// The least one that has all of these numbers, of which there must be some.
    pub fn around(numbers: impl Iterator<Item = u32>) -> Range {
        numbers.map(Range::of).reduce(Range::join).unwrap_or(Range::ALL)
    }

    pub fn known(self) -> Option<u32> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn join(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn meet(self, other: Range) -> Option<Range> {
        Some(Range { low: self.low.max(other.low), high: self.high.min(other.high) })
            .filter(|both| both.low <= both.high)
    }

    /// Its numbers, unless they are more than `most`.
    pub fn each(self, most: u32) -> Option<std::ops::RangeInclusive<u32>> {
        (self.high - self.low < most).then_some(self.low..=self.high)
    }

    /// Every bit that one of its numbers can have.
    fn bits(self) -> u32 {
        u32::MAX.checked_shr(self.high.leading_zeros()).unwrap_or(0)
    }

    pub fn shifted_and_masked(self, shift: u8, mask: u32) -> Range {
        Range { low: self.low >> shift, high: self.high >> shift }.apply(And, Range::of(mask))
    }

    /// Whether an operator with this operand changes none of its numbers.
    pub fn is_kept_by(self, operator: Operator, operand: u32) -> bool {
        let is_positive = self.high.max(operand) <= MOST_POSITIVE;
        match operator {
            _ if let Some(mut each) = self.each(FEW) => each.all(|number| operator.apply(number, operand, 4) == number),
            Add | Subtract | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned | Rotate => operand == 0,
            Multiply | Divide | DivideUnsigned => operand == 1,
            And => self.bits() & !operand == 0,
            MinUnsigned => self.high <= operand,
            MaxUnsigned => self.low >= operand,
            Min => is_positive && self.high <= operand,
            Max => is_positive && self.low >= operand,
            Remainder | RemainderUnsigned => is_positive && self.high < operand,
            _ => false,
        }
    }

    /// In a switch that calculates in four bytes.
    pub fn apply(self, operator: Operator, operand: Range) -> Range {
        let (left, right, is_positive) = (self, operand, self.high.max(operand.high) <= MOST_POSITIVE);
        let between =
            |low: Option<u32>, high: Option<u32>| low.zip(high).map_or(Range::ALL, |(low, high)| Range { low, high });
        match (operator, right.known()) {
            (Then, _) => right,
            (StoreTemp | StorePerm, _) => left,
            (_, Some(right)) if let Some(each) = left.each(FEW) => {
                Range::around(each.map(|left| operator.apply(left, right, 4)))
            }
            (_, Some(right)) if left.is_kept_by(operator, right) => left,
            (Add, _) => between(left.low.checked_add(right.low), left.high.checked_add(right.high)),
            (Subtract, _) => between(left.low.checked_sub(right.high), left.high.checked_sub(right.low)),
            (Multiply, _) => between(left.low.checked_mul(right.low), left.high.checked_mul(right.high)),
            (And, _) => Range::up_to(left.high.min(right.high)),
            (Or | Xor, _) => Range::up_to(left.bits() | right.bits()),
            (Min | Max | Compare | Divide | Remainder | ShiftRight, _) if !is_positive => {
                if operator == Compare {
                    Range::up_to(2)
                } else {
                    Range::ALL
                }
            }
            (Min | MinUnsigned, _) => Range { low: left.low.min(right.low), high: left.high.min(right.high) },
            (Max | MaxUnsigned, _) => Range { low: left.low.max(right.low), high: left.high.max(right.high) },
            (Compare | CompareUnsigned, _) => Range {
                low: CompareUnsigned.apply(left.low, right.high, 4),
                high: CompareUnsigned.apply(left.high, right.low, 4),
            },
            (Divide | DivideUnsigned | ShiftRight | ShiftRightUnsigned, Some(right)) => {
                Range { low: operator.apply(left.low, right, 4), high: operator.apply(left.high, right, 4) }
            }
            (Remainder | RemainderUnsigned, _) if right.low > 0 => Range::up_to(left.high.min(right.high - 1)),
            (Divide | DivideUnsigned | Remainder | RemainderUnsigned | ShiftRight | ShiftRightUnsigned, _) => {
                Range::up_to(left.high)
            }
            (ShiftLeft, Some(by @ ..32)) => left.apply(Multiply, Range::of(1 << by)),
            (ShiftLeft | Rotate, _) => Range::ALL,
        }
    }
}
