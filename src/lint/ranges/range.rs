//! What is known of a number, and what each operator makes of that.

use super::{Place, ReadId};
use crate::spec::{Operator, Results};
use std::hash::{BuildHasher, Hash};

/// The number is never outside `low..=high`.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub low: i32,
    pub high: i32,
    /// Both bounds really come about. Otherwise they may be wide only because a variable is unknown.
    pub is_reached: bool,
    /// It leaves out no number between the least and the most that it takes.
    pub(super) is_dense: bool,
    /// A hash of how it is calculated. Ranges of one name hold the same number.
    pub(super) name: u64,
    /// The [`variable_bit`]s of what it is calculated from.
    pub(super) reads: u64,
    /// A variable that it depends on, and that changes too soon for the callback at hand.
    pub(super) changes: Option<ReadId>,
    /// The result of a procedure that it is calculated from.
    pub origin: Option<Place>,
    /// It is calculated from what a procedure gives when it fails.
    pub is_failure: bool,
}

pub(super) const SETTINGS_BIT: u64 = 1 << 63;

/// Several variables share a bit.
pub(super) fn variable_bit(number: u8) -> u64 {
    1 << (number % 63)
}

pub(super) fn hash(of: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(of)
}

impl Range {
    pub(super) fn exactly(number: i32) -> Range {
        Range { is_reached: true, is_dense: true, ..Range::between(number, number, 0) }
    }

    pub(super) fn between(low: i32, high: i32, name: u64) -> Range {
        Range {
            low,
            high,
            is_reached: false,
            is_dense: false,
            name,
            reads: 0,
            changes: None,
            origin: None,
            is_failure: false,
        }
    }

    pub(super) fn unknown(name: u64) -> Range {
        Range::between(i32::MIN, i32::MAX, name)
    }

    pub fn known(&self) -> Option<i32> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn width(&self) -> u32 {
        self.high.abs_diff(self.low)
    }

    /// Equal for ranges with which all that follows goes alike.
    pub(super) fn digest(&self) -> u64 {
        hash((self.low, self.high, if self.low == self.high { 1 } else { self.name }))
    }

    /// `None` if it is never within these bounds.
    pub(super) fn within(self, low: i32, high: i32) -> Option<Range> {
        let (low, high) = (low.max(self.low), high.min(self.high));
        let is_reached = self.is_reached && (self.is_dense || (low, high) == (self.low, self.high));
        (low <= high).then_some(Range { low, high, is_reached, changes: self.changes.filter(|_| low < high), ..self })
    }

    /// A number of the unwanted kind that it certainly can be.
    pub fn example(&self, is_unwanted: impl Fn(i32) -> bool) -> Option<i32> {
        [self.high, self.low].into_iter().find(|&end| (self.is_reached || self.low == self.high) && is_unwanted(end))
    }

    /// A result that it certainly can give, and that the game does not take.
    pub fn refused_by(&self, results: &Results) -> Option<u16> {
        let cut = |number: i32| number as u16 & Results::MOST;
        if let Some(end) = self.example(|number| !results.takes(cut(number))) {
            return Some(cut(end));
        }
        let (low, high) = (cut(self.low), cut(self.high));
        if self.width() != u32::from(high.wrapping_sub(low)) || results.ends_at_ff {
            return None;
        }
        let mut valid = results.valid.iter();
        if self.is_reached && self.is_dense {
            valid.map(|range| range.end() + 1).find(|&gap| (low..=high).contains(&gap) && !results.takes(gap))
        } else {
            valid.all(|range| *range.end() < low || high < *range.start()).then_some(low)
        }
    }

    /// In a switch that calculates in `size` bytes.
    pub(super) fn apply(self, operator: Operator, right: Range, size: u8) -> Range {
        use Operator::*;
        let origin = self.origin.or(right.origin);
        if let (Some(left), Some(number)) = (self.known(), right.known()) {
            let origin = if operator == Then { right.origin } else { origin };
            let is_failure = right.is_failure || self.is_failure && operator != Then;
            return Range {
                origin,
                is_failure,
                ..Range::exactly(operator.apply(left as u32, number as u32, size) as i32)
            };
        }
        let most = if size == 4 { i32::MAX } else { (1 << (8 * size)) - 1 };
        let least = if size == 4 { i32::MIN } else { 0 };
        let fits = |range: &Range| least <= range.low && range.high <= most;
        match (operator, self.known(), right.known()) {
            (Then, ..) | (Add | Or | Xor, Some(0), _) | (Multiply, Some(1), _) if fits(&right) => return right,
            (StoreTemp | StorePerm, ..) | (Add | Subtract | Or | Xor, _, Some(0)) | (Multiply, _, Some(1))
                if fits(&self) =>
            {
                return self;
            }
            (And, _, Some(mask)) if fits(&self) && self.is_kept_by(mask) => return self,
            _ => {}
        }
        // In a narrow switch, some operators read a sign in the highest bit.
        let has_sign = matches!(operator, Min | Max | Divide | Remainder | Compare | ShiftRight) && size < 4;
        let is_plain = [self, right].iter().all(|range| fits(range) && !(has_sign && range.high > most / 2));
        let bounds = self.bounds(operator, right).filter(|_| is_plain);
        let Bounds { low, high, is_reached, is_dense } = bounds
            .filter(|bounds| i64::from(least) <= bounds.low && bounds.high <= i64::from(most))
            .unwrap_or(match operator {
                Compare | CompareUnsigned => Bounds::loose(0, 2),
                _ => Bounds::loose(least.into(), most.into()),
            });
        Range {
            low: low as i32,
            high: high as i32,
            is_reached,
            is_dense,
            name: hash((operator as u8, size, self.identity(), right.identity())),
            reads: self.reads | right.reads,
            changes: self.changes.or(right.changes).filter(|_| low < high),
            origin,
            is_failure: false,
        }
    }

    fn identity(&self) -> u64 {
        self.known().map_or(self.name, |number| number as u64)
    }

    fn is_kept_by(&self, mask: i32) -> bool {
        mask == -1 || self.low >= 0 && all_ones(self.high.into()) & !i64::from(mask) == 0
    }

    /// Before the result is cut to its size.
    fn bounds(self, operator: Operator, right: Range) -> Option<Bounds> {
        use Operator::*;
        let [low, high, right_low, right_high] = [self.low, self.high, right.low, right.high].map(i64::from);
        let (is_positive, constant) = (low >= 0 && right_low >= 0, right.known().map(i64::from));
        let are_apart = self.known().is_some() || constant.is_some() || self.reads & right.reads == 0;
        let both = |has: fn(&Range) -> bool| are_apart && [self, right].iter().all(|it| it.low == it.high || has(it));
        let corners = |keeps_dense: bool, of: fn(i64, i64) -> i64| {
            let all = [of(low, right_low), of(low, right_high), of(high, right_low), of(high, right_high)];
            let (is_reached, is_dense) = (both(|it| it.is_reached), keeps_dense && both(|it| it.is_dense));
            Some(Bounds { low: *all.iter().min()?, high: *all.iter().max()?, is_reached, is_dense })
        };
        let is_shift = right_low >= 0 && right_high < 32;
        match operator {
            Add => corners(true, |a, b| a + b),
            Subtract => corners(true, |a, b| a - b),
            Multiply => corners(false, |a, b| a * b),
            Min => corners(true, i64::min),
            Max => corners(true, i64::max),
            MinUnsigned if is_positive => corners(true, i64::min),
            MinUnsigned if right_low >= 0 => Some(Bounds::loose(0, right_high)),
            MaxUnsigned if is_positive => corners(true, i64::max),
            Divide if right_low > 0 => corners(constant.is_some(), |a, b| a / b),
            DivideUnsigned if is_positive && right_low > 0 => corners(constant.is_some(), |a, b| a / b),
            ShiftLeft if is_shift => corners(false, |a, b| a << b),
            ShiftRight if is_shift => corners(constant.is_some(), |a, b| a >> b),
            ShiftRightUnsigned if is_shift && is_positive => corners(constant.is_some(), |a, b| a >> b),
            Compare => corners(false, |a, b| a.cmp(&b) as i64 + 1),
            CompareUnsigned if is_positive => corners(false, |a, b| a.cmp(&b) as i64 + 1),
            Remainder | RemainderUnsigned if right_low > 0 && is_positive && high < right_low => {
                Some(Bounds { low, high, is_reached: self.is_reached, is_dense: self.is_dense })
            }
            // Whoever takes a remainder expects the number to go round.
            Remainder | RemainderUnsigned if right_low > 0 && (low >= 0 || self.low == i32::MIN) => {
                let goes_round = constant.is_some() && self.is_dense && high - low >= right_high - 1;
                Some(Bounds { low: 0, high: right_high - 1, is_reached: goes_round, is_dense: goes_round })
            }
            Remainder if right_low > 0 => Some(Bounds::loose(1 - right_high, right_high - 1)),
            And if right_low >= 0 => {
                let takes_all = constant.is_some() && self.is_dense && high - low >= all_ones(right_high);
                let is_dense = takes_all && right_high == all_ones(right_high);
                let high = if low >= 0 { high.min(right_high) } else { right_high };
                Some(Bounds { low: 0, high, is_reached: takes_all && self.is_reached, is_dense })
            }
            And if low >= 0 => Some(Bounds::loose(0, high)),
            Or | Xor if is_positive && constant.is_some_and(|bits| bits & all_ones(high) == 0) => {
                corners(true, |a, b| a + b)
            }
            Or if is_positive => Some(Bounds::loose(low.max(right_low), all_ones(high | right_high))),
            Xor if is_positive => Some(Bounds::loose(0, all_ones(high | right_high))),
            _ => None,
        }
    }
}

/// The least number of only ones that is at least this.
fn all_ones(number: i64) -> i64 {
    (number as u64 + 1).next_power_of_two() as i64 - 1
}

struct Bounds {
    low: i64,
    high: i64,
    is_reached: bool,
    is_dense: bool,
}

impl Bounds {
    fn loose(low: i64, high: i64) -> Bounds {
        Bounds { low, high, is_reached: false, is_dense: false }
    }
}
