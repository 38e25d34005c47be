//! What the game's operators give, for every pair of numbers.

use super::{Operation, Operator};

impl Operation {
    /// A division by zero leaves the number as it is.
    pub fn apply(self, left: u32, right: u32) -> u32 {
        let (signed_left, signed_right) = (left as i32, right as i32);
        match self {
            Self::Assign => left,
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::MultiplyUnsigned | Self::Multiply => left.wrapping_mul(right),
            Self::ShiftUnsigned | Self::Shift if signed_right >= 0 => left.wrapping_shl(right),
            Self::ShiftUnsigned => left.wrapping_shr(right.wrapping_neg()),
            Self::Shift => signed_left.wrapping_shr(right.wrapping_neg()) as u32,
            Self::And => left & right,
            Self::Or => left | right,
            _ if right == 0 => left,
            Self::DivideUnsigned => left / right,
            Self::Divide => signed_left.wrapping_div(signed_right) as u32,
            Self::RemainderUnsigned => left % right,
            Self::Remainder => signed_left.wrapping_rem(signed_right) as u32,
        }
    }
}

/// A number of so many bytes, read with its sign.
#[inline]
pub fn with_sign(number: u32, size: u8) -> i32 {
    let unused = 32 - 8 * u32::from(size);
    (number << unused) as i32 >> unused
}

impl Operator {
    /// In a switch that calculates in `size` bytes. A division by zero leaves the number as it is, as storing does.
    #[inline]
    pub fn apply(self, left: u32, right: u32, size: u8) -> u32 {
        let mask = u32::MAX >> (32 - 8 * u32::from(size));
        let (left, right) = (left & mask, right & mask);
        let (signed_left, signed_right) = (with_sign(left, size), with_sign(right, size));
        let compared = |order: std::cmp::Ordering| (order as i32 + 1) as u32;
        mask & match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Min => signed_left.min(signed_right) as u32,
            Self::Max => signed_left.max(signed_right) as u32,
            Self::MinUnsigned => left.min(right),
            Self::MaxUnsigned => left.max(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::StoreTemp | Self::StorePerm => left,
            Self::Then => right,
            Self::Rotate => left.rotate_right(right),
            Self::Compare => compared(signed_left.cmp(&signed_right)),
            Self::CompareUnsigned => compared(left.cmp(&right)),
            Self::ShiftLeft => left.wrapping_shl(right),
            Self::ShiftRightUnsigned => left.wrapping_shr(right),
            Self::ShiftRight => signed_left.wrapping_shr(right) as u32,
            _ if right == 0 => left,
            Self::Divide => signed_left.wrapping_div(signed_right) as u32,
            Self::Remainder => signed_left.wrapping_rem(signed_right) as u32,
            Self::DivideUnsigned => left / right,
            Self::RemainderUnsigned => left % right,
        }
    }
}
