//! The least and the most that a source can make of a value while the NewGRF loads.
//!
//! The game runs the statements three times and keeps the parameters in between, so an assignment counts for the whole
//! file, wherever it stands. What comes from outside, and has no limits in the source, is taken to be a modest number.

use super::{Model, Node, Op, Statement, Traits, Unary, Value, Values, mask};
use crate::nml::with_stack;
use crate::spec::{Source, parameter::FIRST_VARIABLE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub least: i64,
    pub most: i64,
}

const ZERO: Extent = Extent { least: 0, most: 0 };
const MODEST: Extent = Extent { least: 0, most: 0xFFFF };
/// The game's window offers no parameter that the `grf` block has no setting for.
const UNDECLARED: Extent = Extent { least: 0, most: 1 };
const LOADING_STAGES: usize = 3;
/// Enough for a number that doubles to reach the sign.
const TURNS_OF_A_LOOP: usize = 32;

impl Extent {
    const ANY: Extent = Extent { least: i32::MIN as i64, most: i32::MAX as i64 };

    /// What overflows can come to anything.
    fn new(least: i64, most: i64) -> Extent {
        if Extent::ANY.least <= least && most <= Extent::ANY.most { Extent { least, most } } else { Extent::ANY }
    }

    fn magnitude(self) -> i64 {
        self.most.max(-self.least)
    }

    fn or(self, other: Extent) -> Extent {
        Extent { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// For an operation whose extremes lie at those of its operands.
    fn at_corners(self, other: Extent, operate: impl Fn(i64, i64) -> i64) -> Extent {
        let corners = [self.least, self.most].map(|a| [other.least, other.most].map(|b| operate(a, b)));
        let corners = corners.as_flattened().iter().copied();
        Extent::new(corners.clone().min().unwrap_or(0), corners.max().unwrap_or(0))
    }

    fn apply(self, op: Op, other: Extent) -> Extent {
        let (is_positive, magnitude) = (self.least >= 0, self.magnitude());
        match op {
            Op::Add => self.at_corners(other, |a, b| a + b),
            Op::Subtract => self.at_corners(other, |a, b| a - b),
            Op::Multiply => self.at_corners(other, |a, b| a * b),
            Op::Min => self.at_corners(other, i64::min),
            Op::Max => self.at_corners(other, i64::max),
            // The game leaves a value as it is when it is divided by zero.
            Op::Divide if other.least >= 0 => self.at_corners(other, |a, b| a / b.max(1)),
            Op::Divide => Extent::new(-magnitude, magnitude),
            Op::Remainder => {
                let limit = if other.least > 0 { other.most - 1 } else { magnitude };
                Extent::new(self.least.clamp(-limit, 0), self.most.clamp(0, limit))
            }
            Op::ShiftLeft => self.at_corners(other, |a, by| a << by.clamp(0, 31)),
            Op::ShiftRightUnsigned if !is_positive => Extent::new(0, i64::from(u32::MAX) >> other.least.clamp(0, 31)),
            Op::ShiftRight | Op::ShiftRightUnsigned => self.at_corners(other, |a, by| a >> by.clamp(0, 31)),
            Op::And if let Some(most) = [self, other].iter().filter(|x| x.least >= 0).map(|x| x.most).min() => {
                Extent::new(0, most)
            }
            Op::And | Op::Or | Op::Xor => {
                let both = self.or(other);
                let ones = (both.magnitude() as u64 + 1).next_power_of_two() as i64 - 1;
                Extent::new(if both.least < 0 { !ones } else { 0 }, ones)
            }
            _ => Extent::ANY,
        }
    }
}

struct Assignment {
    /// The parameter's number.
    target: Value,
    value: Value,
    is_certain: bool,
    in_loop: bool,
}

/// The extent of each parameter.
#[derive(Clone)]
pub struct Extents([Extent; FIRST_VARIABLE as usize]);

impl Extents {
    /// `values` is the model's, or an extension of it. The parameters in `unknown` can hold anything.
    pub fn new(model: &Model, values: &Values, unknown: &[u8]) -> Extents {
        let mut extents = Extents([UNDECLARED; _]);
        let named = model.named_values.iter().filter_map(|&value| values.parameter_number(value));
        named.filter(|&number| number < FIRST_VARIABLE.into()).for_each(|number| extents.0[number as usize] = ZERO);
        for setting in model.header.iter().flat_map(|header| &header.settings) {
            let (least, most) = setting.limits().unwrap_or((0, u32::MAX));
            let most = if most > i32::MAX as u32 { MODEST.most } else { most.into() };
            extents.0[usize::from(setting.parameter)] = Extent { least: most.min(least.into()), most };
        }
        let mut assignments = Vec::new();
        collect(values, &model.statements, true, false, &mut assignments);
        let mut assigned = [false; FIRST_VARIABLE as usize];
        for _ in 0..LOADING_STAGES {
            for run in assignments.chunk_by(|one, next| one.in_loop && next.in_loop) {
                for _ in 0..if run[0].in_loop { TURNS_OF_A_LOOP } else { 1 } {
                    run.iter().for_each(|assignment| extents.assign(values, assignment, &mut assigned));
                }
            }
        }
        unknown.iter().for_each(|&number| extents.0[usize::from(number)] = Extent::ANY);
        extents
    }

    fn assign(&mut self, values: &Values, assignment: &Assignment, assigned: &mut [bool]) {
        let mut new = self.of(values, assignment.value);
        for number in self.numbers(values, assignment.target) {
            let old = self.0[number];
            // A loop may take more turns than are tried here, so what it counts down can pass zero.
            if assignment.in_loop && new.least < old.least {
                new.least = new.least.min(-1);
            }
            let is_first = !std::mem::replace(&mut assigned[number], true);
            let replaces = is_first && assignment.is_certain && assignment.target.int().is_some();
            self.0[number] = if replaces { new } else { old.or(new) };
        }
    }

    /// The parameters that `param[number]` can mean.
    fn numbers(&self, values: &Values, number: Value) -> std::ops::Range<usize> {
        let Extent { least, most } = self.of(values, number);
        let [start, end] = [least, most + 1].map(|bound| bound.clamp(0, FIRST_VARIABLE.into()) as usize);
        start..end
    }

    pub fn of(&self, values: &Values, value: Value) -> Extent {
        if let Value::Int(number) = value {
            return Extent::new(number.into(), number.into());
        } else if values.traits(value).contains(Traits::BOOLEAN) {
            return Extent::new(0, 1);
        }
        let of = |value| with_stack(|| self.of(values, value));
        let parameter = |number| self.0[self.numbers(values, number)].iter().copied().reduce(Extent::or);
        match values.node(value) {
            Some(Node::Parameter(number)) => parameter(number).unwrap_or(MODEST),
            Some(Node::Global { source, .. }) => match source {
                Source::Dword(number) => parameter(i32::from(number).into()).unwrap_or(MODEST),
                Source::SignedByte(_) => Extent::new(i8::MIN.into(), i8::MAX.into()),
                Source::Patch { plus, exponent: true, .. } => Extent::new(1 << plus, 1 << (2 * plus)),
                Source::Patch { plus, bits, .. } => Extent::new(plus.into(), (plus + mask(bits.min(16))).into()),
                _ => Extent::new(0, u8::MAX.into()),
            },
            Some(Node::Binary(op, left, right)) => of(left).apply(op, of(right)),
            Some(Node::Ternary(_, then, otherwise)) => of(then).or(of(otherwise)),
            Some(Node::Unary(Unary::Abs, operand)) => Extent::new(0, of(operand).magnitude().min(Extent::ANY.most)),
            Some(Node::Unary(Unary::Complement, operand)) => Extent::new(-1, -1).apply(Op::Subtract, of(operand)),
            _ => MODEST,
        }
    }
}

fn collect(values: &Values, statements: &[Statement], is_certain: bool, in_loop: bool, found: &mut Vec<Assignment>) {
    for statement in statements {
        match statement {
            Statement::Assignment(sides) if let Some(Node::Parameter(target)) = values.node(sides[0].value) => {
                found.push(Assignment { target, value: sides[1].value, is_certain, in_loop })
            }
            Statement::If(branches) => {
                branches.iter().for_each(|branch| collect(values, &branch.body, false, in_loop, found))
            }
            Statement::While(branch) => collect(values, &branch.body, false, true, found),
            _ => {}
        }
    }
}
