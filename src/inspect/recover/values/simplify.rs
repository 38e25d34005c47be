//! Builds expressions. The game lacks most of NML's operators, so here the steps that stand for one become it again.

use super::{Expr, Exprs, Node, Op};
use crate::spec::Operator;

/// The operator of NML for each of the game's, where there is one.
pub const OPERATORS: [(Operator, Op); 16] = [
    (Operator::Add, Op::Add),
    (Operator::Subtract, Op::Subtract),
    (Operator::Multiply, Op::Multiply),
    (Operator::Divide, Op::Divide),
    (Operator::Remainder, Op::Remainder),
    (Operator::And, Op::And),
    (Operator::Or, Op::Or),
    (Operator::Xor, Op::Xor),
    (Operator::Min, Op::Min),
    (Operator::Max, Op::Max),
    (Operator::ShiftLeft, Op::ShiftLeft),
    (Operator::ShiftRight, Op::ShiftRight),
    (Operator::ShiftRightUnsigned, Op::ShiftRightUnsigned),
    (Operator::Rotate, Op::Rotate),
    (Operator::Compare, Op::Compare),
    (Operator::CompareUnsigned, Op::CompareUnsigned),
];

fn fold(op: Op, left: u32, right: u32) -> u32 {
    let order = (left as i32).cmp(&(right as i32));
    match op {
        Op::Equal => order.is_eq().into(),
        Op::NotEqual => order.is_ne().into(),
        Op::Less => order.is_lt().into(),
        Op::AtMost => order.is_le().into(),
        Op::Greater => order.is_gt().into(),
        Op::AtLeast => order.is_ge().into(),
        Op::HasBit => left.wrapping_shr(right) & 1,
        Op::LacksBit => !left.wrapping_shr(right) & 1,
        _ => OPERATORS.iter().find(|known| known.1 == op).map_or(right, |known| known.0.apply(left, right, 4)),
    }
}

/// The operator that gives the same with its operands swapped.
fn mirrored(op: Op) -> Option<Op> {
    use Op::*;
    match op {
        Add | Multiply | And | Or | Xor | Min | Max | Equal | NotEqual => Some(op),
        Less => Some(Greater),
        Greater => Some(Less),
        AtMost => Some(AtLeast),
        AtLeast => Some(AtMost),
        _ => None,
    }
}

impl Exprs {
    pub fn of_operator(operator: Operator) -> Option<Op> {
        OPERATORS.iter().find(|known| known.0 == operator).map(|known| known.1)
    }

    pub fn apply(&mut self, op: Op, left: Expr, constant: u32) -> Expr {
        let right = self.number(constant);
        self.binary(op, left, right)
    }

    pub fn binary(&mut self, op: Op, left: Expr, right: Expr) -> Expr {
        let simpler = match (self.constant(left), self.constant(right), mirrored(op)) {
            (Some(left), Some(right), _) => return self.number(fold(op, left, right)),
            (Some(_), None, Some(mirror)) => return self.binary(mirror, right, left),
            (_, Some(constant), _) => self.with_constant(op, left, constant),
            _ => None,
        };
        let is_load_time = self.facts(left).is_load_time && self.facts(right).is_load_time;
        let simpler = simpler.or_else(|| match is_load_time {
            true => self.while_loading(op, left, right),
            false => self.in_switch(op, left, right),
        });
        simpler.unwrap_or_else(|| self.add(Node::Binary(op, left, right)))
    }

    fn with_constant(&mut self, op: Op, left: Expr, constant: u32) -> Option<Expr> {
        use Op::*;
        let (facts, compared) = (self.facts(left), self.operands(left, Compare));
        let inner = |exprs: &Self, op, constant| exprs.operands(exprs.applied(left, op, constant)?, Compare);
        let comparison = match (op, constant) {
            (Min, 1) => compared.map(|it| (AtLeast, it)).or(inner(self, Xor, 2).map(|it| (AtMost, it))),
            (And, 1) => compared.map(|it| (Equal, it)),
            (Max, 0) => inner(self, Subtract, 1).map(|it| (Greater, it)),
            _ => None,
        };
        Some(match (op, constant) {
            _ if let Some((op, (left, right))) = comparison => self.binary(op, left, right),
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned | Rotate, 0) => left,
            // The game leaves a number as it is when it is divided by zero.
            (Divide | Remainder, 0) | (Multiply | Divide, 1) => left,
            (ShiftLeft | ShiftRight | ShiftRightUnsigned | Rotate | HasBit, 32..) => {
                self.apply(op, left, constant & 31)
            }
            (And, _) if u32::MAX.unbounded_shr(facts.most.leading_zeros()) & !constant == 0 => left,
            (And | Multiply, 0) if facts.is_load_time => self.number(0),
            (And, _) if let Some((inner, mask)) = self.operands(left, And) => {
                self.apply(And, inner, self.constant(mask)? & constant)
            }
            (Add, 0xFFFF_0000..) => self.apply(Subtract, left, constant.wrapping_neg()),
            (Subtract, 0xFFFF_0000..) => self.apply(Add, left, constant.wrapping_neg()),
            (Xor, 1) | (Equal, 0) | (NotEqual, 1) if facts.most <= 1 => self.not(left),
            (Equal, 1) | (NotEqual, 0) if facts.most <= 1 => left,
            _ => return None,
        })
    }

    /// NML chooses between two values by multiplying each with 0 or 1.
    fn in_switch(&mut self, op: Op, left: Expr, right: Expr) -> Option<Expr> {
        if op == Op::Subtract
            && let Some((first, inner)) = self.operands(right, Op::Subtract)
            && first == left
            && self.constant(left).is_some()
        {
            return Some(inner);
        }
        let (first, second) = (self.operands(left, Op::Multiply)?, self.operands(right, Op::Multiply)?);
        let both_ways = |(one, other)| [(one, other), (other, one)];
        for (then, condition) in both_ways(first).into_iter().filter(|_| op == Op::Add) {
            for (otherwise, opposite) in both_ways(second) {
                // NML would no longer compute both.
                let stores = self.facts(then).stores || self.facts(otherwise).stores;
                if !stores && self.is_condition(condition) && self.not(condition) == opposite {
                    return Some(self.choice(condition, then, otherwise));
                }
            }
        }
        None
    }

    /// Action D cannot compare or take an exclusive or.
    fn while_loading(&mut self, op: Op, left: Expr, right: Expr) -> Option<Expr> {
        use Op::*;
        let (difference, constant) = (self.operands(left, Subtract), self.constant(right));
        Some(match (op, constant) {
            (ShiftRightUnsigned, Some(31)) => self.apply(Less, left, 0),
            (Less | Equal | NotEqual, Some(0)) if let Some((left, right)) = difference => self.binary(op, left, right),
            (Less, Some(1)) if let Some((left, right)) = difference => self.binary(AtMost, left, right),
            (Less | Greater, _) if let Some(whole) = self.compared_by_halves(op, left, right) => whole,
            (Divide, _) if left == right => self.truth(left),
            (Subtract, _) if self.constant(left) == Some(1) && self.is_condition(right) => self.not(right),
            (Subtract, _) if let Some((one, other)) = self.operands(left, Or) => {
                (self.binary(And, one, other) == right).then(|| self.binary(Xor, one, other))?
            }
            (Equal | NotEqual, Some(_)) if let Node::Choice(condition, then, otherwise) = self[left] => {
                self.constant(then).or(self.constant(otherwise))?;
                let [then, otherwise] =
                    [then, otherwise].map(|branch| crate::nml::with_stack(|| self.binary(op, branch, right)));
                self.choice(condition, then, otherwise)
            }
            _ => return None,
        })
    }

    /// Where a difference could overflow, grfc compares half of each number, and lets the lowest bits decide a tie.
    fn compared_by_halves(&mut self, op: Op, left: Expr, right: Expr) -> Option<Expr> {
        let half_of = |exprs: &Self, half| exprs.applied(half, Op::ShiftRight, 1);
        if let (Some(whole), Some(half)) = (half_of(self, left), self.constant(right)) {
            let bound = (half as i32).checked_mul(2)? as u32 | u32::from(op == Op::Greater);
            return Some(self.apply(op, whole, bound));
        }
        let zero = self.number(0);
        let (lower, upper) = self.operands(left, Op::Subtract).unwrap_or((left, zero));
        if op != Op::Less || half_of(self, lower).or(half_of(self, upper)).is_none() {
            return None;
        }
        let mut whole = |half, odd: u32| {
            half_of(self, half)
                .or_else(|| Some(self.number((self.constant(half)? as i32).checked_mul(2)? as u32 | odd)))
        };
        let (lower, upper, ones) = (whole(lower, 0)?, whole(upper, 1)?, self.number(u32::MAX));
        let (is_even, is_odd) = (self.binary(Op::Subtract, ones, lower), self.apply(Op::And, upper, 1));
        let ties = [self.binary(Op::And, is_even, is_odd), self.binary(Op::And, is_odd, is_even)];
        (ties.contains(&right) || self.constant(lower).is_some() && right == is_odd)
            .then(|| self.binary(Op::Less, lower, upper))
    }

    /// A number of so many bits, read with its sign.
    pub fn with_sign(&mut self, value: Expr, bits: u32) -> Expr {
        let sign = 1 << (bits - 1);
        if bits == 32 || self.facts(value).most < sign {
            return value;
        }
        let flipped = self.apply(Op::Xor, value, sign);
        self.apply(Op::Subtract, flipped, sign)
    }

    /// Whether one is less than the other, with both read without a sign.
    pub fn less_unsigned(&mut self, left: Expr, right: Expr) -> Expr {
        match [left, right].map(|side| self.has_no_sign(side)) {
            [true, true] => self.binary(Op::Less, left, right),
            [false, true] => {
                let (is_positive, is_less) = (self.apply(Op::AtLeast, left, 0), self.binary(Op::Less, left, right));
                self.binary(Op::And, is_positive, is_less)
            }
            [true, false] => {
                let (is_negative, is_less) = (self.apply(Op::Less, right, 0), self.binary(Op::Less, left, right));
                self.binary(Op::Or, is_negative, is_less)
            }
            [false, false] => {
                let [left, right] = [left, right].map(|side| self.apply(Op::Xor, side, 1 << 31));
                self.binary(Op::Less, left, right)
            }
        }
    }

    /// `None` where NML's division, which has a sign, could give something else.
    pub fn divide_unsigned(&mut self, op: Op, left: Expr, right: Expr) -> Option<Expr> {
        match (self.constant(left), self.constant(right)) {
            _ if self.has_no_sign(left) && self.has_no_sign(right) => Some(self.binary(op, left, right)),
            (_, Some(0)) => Some(left),
            (Some(left), Some(right)) => Some(self.number(if op == Op::Divide { left / right } else { left % right })),
            (_, Some(by)) if by.is_power_of_two() => Some(match op {
                Op::Divide => self.apply(Op::ShiftRightUnsigned, left, by.ilog2()),
                _ => self.apply(Op::And, left, by - 1),
            }),
            _ => None,
        }
    }
}
