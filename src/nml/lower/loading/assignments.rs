//! Action D: values that are computed into parameters while the NewGRF loads.

use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::lower::report::Report;
use crate::nml::model::{Located, Node, Op, Test, Unary, Value, Values};
use crate::nml::with_stack;
use crate::spec::parameter::{DATA, FIRST_VARIABLE, PATCH_VARIABLES, SPECIAL};
use crate::spec::{Departure, Operation, Source};

impl Lowerer<'_> {
    pub fn assignment(&mut self, target: Located, value: Located) {
        self.report.at = value.span;
        match self.values.node(target.value) {
            Some(Node::Parameter(number)) => self.assign(number, value.value),
            Some(Node::Global { source: Source::Bit(number, bit), .. }) => {
                let (whole, wanted) = (self.values.parameter(i32::from(number)), self.values.settle(value.value));
                let is_set = self.values.binary(Op::NotEqual, wanted, 0);
                let [set, clear] =
                    [(Op::Or, 1 << bit), (Op::And, !(1 << bit))].map(|(op, mask)| self.values.binary(op, whole, mask));
                let (number, chosen) = (Value::Int(number.into()), self.values.ternary(is_set, set, clear));
                if is_set.int().is_some() || self.reads(is_set, number) {
                    self.assign(number, chosen);
                } else {
                    // Setting the bit after clearing it is harmless, so this needs no copy.
                    self.assign_either(number, is_set, set, clear);
                }
            }
            Some(Node::Global {
                source: Source::Dword(number) | Source::Byte(number) | Source::SignedByte(number),
                ..
            }) => {
                let value = self.values.settle(value.value);
                self.assign(i32::from(number).into(), value);
            }
            _ => {}
        }
    }

    /// `target` is the parameter's number.
    pub fn assign(&mut self, target: Value, value: Value) {
        if !self.values.is_load_time(value) {
            return refuse_at_load_time(&self.values, value, &mut self.report);
        }
        with_stack(|| {
            self.with_temporaries(|lowerer| {
                let value = if lowerer.plan.is_frugal { lowerer.accumulate(value) } else { value };
                lowerer.assign_computable(target, value)
            })
        });
    }

    fn assign_computable(&mut self, target: Value, value: Value) {
        match self.values.node(value) {
            Some(Node::Global { source, .. }) => {
                let reading = self.values.reading(source);
                self.assign(target, reading);
            }
            Some(Node::Ternary(condition, then, otherwise)) => self.choose(target, condition, then, otherwise),
            Some(Node::Unary(Unary::Abs, operand)) => {
                let (negative, negated) =
                    (self.values.unfolded(Op::Less, operand, 0), self.values.unfolded(Op::Subtract, 0, operand));
                self.choose(target, negative, negated, operand);
            }
            Some(Node::Unary(Unary::Truth, operand)) => {
                let condition = self.values.unfolded(Op::NotEqual, operand, 0);
                self.choose(target, condition, 1.into(), 0.into());
            }
            Some(Node::Binary(Op::HasBit | Op::LacksBit, ..)) => self.choose(target, value, 1.into(), 0.into()),
            Some(Node::Binary(op @ (Op::Min | Op::Max), left, right)) => {
                let [left, right] = [left, right].map(|operand| self.simple_operand(operand));
                let condition = self.values.unfolded(if op == Op::Min { Op::Less } else { Op::Greater }, left, right);
                self.choose(target, condition, left, right);
            }
            Some(Node::Binary(op @ (Op::Less | Op::Greater | Op::AtMost | Op::AtLeast), left, right))
                if self.are_far_apart(left, right) =>
            {
                self.compare_by_halves(target, op, left, right)
            }
            Some(Node::Test(test)) => self.assign_test(target, test),
            _ => self.action_d(target, value),
        }
    }

    /// Whether the difference of two values can overflow.
    fn are_far_apart(&self, left: Value, right: Value) -> bool {
        let (left, right) = (self.extent(left), self.extent(right));
        (left.most - right.least).max(right.most - left.least) > i32::MAX.into()
    }

    /// Half the difference always fits, and has the sign of the whole if it is rounded down.
    fn compare_by_halves(&mut self, target: Value, op: Op, left: Value, right: Value) {
        self.report.depart(Departure::ComparisonOverflow);
        let sides = if matches!(op, Op::Less | Op::AtLeast) { [left, right] } else { [right, left] };
        let [lower, upper] = sides.map(|side| self.simple_operand(side));
        let values = &mut self.values;
        let [lower_half, upper_half] = [lower, upper].map(|side| values.binary(Op::ShiftRight, side, 1));
        let (lower_is_even, upper_is_odd) = (values.unary(Unary::Complement, lower), values.binary(Op::And, upper, 1));
        let borrow = values.binary(Op::And, lower_is_even, upper_is_odd);
        let halves = values.binary(Op::Subtract, lower_half, upper_half);
        let half = values.binary(Op::Subtract, halves, borrow);
        let is_less = values.binary(Op::ShiftRightUnsigned, half, 31);
        let holds =
            if matches!(op, Op::Less | Op::Greater) { is_less } else { values.binary(Op::Subtract, 1, is_less) };
        self.assign(target, holds);
    }

    /// A constant or a parameter.
    fn simple_operand(&mut self, value: Value) -> Value {
        if value.int().is_some() {
            return value;
        }
        let number = self.in_parameter(value);
        self.values.parameter(i32::from(number))
    }

    fn choose(&mut self, target: Value, condition: Value, then: Value, otherwise: Value) {
        let keeps_target = self.values.parameter_number(otherwise).is_some_and(|number| target == Value::Int(number));
        if !keeps_target && (self.reads(condition, target) || self.reads(then, target)) {
            // The first step would overwrite what the others read.
            self.report.depart(Departure::SelfAssignment);
            let choice = self.values.add(Node::Ternary(condition, then, otherwise));
            let result = self.simple_operand(choice);
            return self.assign(target, result);
        }
        self.assign_either(target, condition, then, otherwise);
    }

    fn assign_either(&mut self, target: Value, condition: Value, then: Value, otherwise: Value) {
        self.assign(target, otherwise);
        self.when(condition, |lowerer| lowerer.assign(target, then));
    }

    fn reads(&self, value: Value, parameter: Value) -> bool {
        if parameter.int().is_some_and(|number| self.parameters.is_temporary(number as u8)) {
            return false;
        }
        let mut found = false;
        self.values.walk(value, &mut |part| {
            found |= match self.values.node(part) {
                Some(Node::Parameter(number)) => self.values.same(number, parameter),
                Some(Node::Global { source, .. }) => matches!(source,
                    Source::Dword(number) | Source::Byte(number) | Source::SignedByte(number) | Source::Bit(number, _)
                    if parameter == Value::Int(number.into())),
                _ => false,
            };
            !found
        });
        found
    }

    fn assign_test(&mut self, target: Value, test: Test) {
        self.assign(target, i32::from(test.positive).into());
        let ((), otherwise) = self.detached(|lowerer| lowerer.assign(target, i32::from(!test.positive).into()));
        self.skip(9, test, otherwise.len() as u8);
        self.out.actions.extend(otherwise);
    }

    fn action_d(&mut self, target: Value, value: Value) {
        if let Some(Node::Binary(Op::ShiftRight | Op::ShiftRightUnsigned, _, Value::Int(_))) = self.values.node(value)
            && let Value::Node(shift) = value
        {
            self.parameters.note_shift(shift, self.report.at);
        }
        let mut draft = self.out.draft(&[0x0D]);
        self.write(&mut draft, target, 1);
        let (operation, first, second, data) = match (value, self.values.node(value)) {
            (_, Some(Node::Parameter(Value::Int(number)))) => {
                (Operation::Assign, i32::from(self.reading(number)).into(), 0, None)
            }
            (_, Some(Node::Parameter(number))) => (Operation::Assign, number, 0, None),
            (_, Some(Node::ForeignParameter { grfid, number })) => {
                (Operation::Assign, number, SPECIAL, Some(grfid as i32))
            }
            (_, Some(Node::PatchVariable(number))) => {
                (Operation::Assign, i32::from(number).into(), SPECIAL, Some(PATCH_VARIABLES as i32))
            }
            // Resource management: reserve so many of feature 8, which stands for sprites.
            (_, Some(Node::ReserveSprites(count))) => {
                (Operation::Assign, 0.into(), SPECIAL, Some(i32::from(count) << 16 | 0x08FF))
            }
            (_, Some(Node::Unary(op, operand))) => {
                let all_set = if op == Unary::Not { 1 } else { -1 };
                self.operation(target, Op::Subtract, all_set.into(), operand)
            }
            (_, Some(Node::Binary(op, left, right))) => self.operation(target, op, left, right),
            _ => (Operation::Assign, i32::from(DATA).into(), 0, Some(value.int().unwrap_or(0))),
        };
        draft.byte(operation as u8);
        match first.int() {
            Some(number) => draft.byte(number as u8),
            None => draft.patch(self.temporary(first), 1).byte(0),
        };
        draft.byte(second);
        if let Some(data) = data {
            draft.number(data, 4);
        }
        self.emit(draft, Skip::BY_9);
        self.note_write(Some(target), Some(value));
        if let Some(number) = target.int().filter(|&number| number < FIRST_VARIABLE.into()) {
            self.parameters.defined = self.parameters.defined.max(number as u8 + 1);
        }
    }

    fn operation(&mut self, target: Value, op: Op, left: Value, right: Value) -> (Operation, Value, u8, Option<i32>) {
        let (operation, left, right) = self.in_terms_of_the_game(target, op, left, right);
        let mut data = None;
        // There is room for one constant.
        let [left, right] = [left, right].map(|operand| match operand {
            Value::Int(number) if data.is_none() => {
                data = Some(number);
                DATA
            }
            _ => self.in_parameter(operand),
        });
        (operation, i32::from(left).into(), right, data)
    }

    /// Action D cannot compare or take an exclusive or. Comparisons work on the difference, kept in the target.
    fn in_terms_of_the_game(&mut self, target: Value, op: Op, left: Value, right: Value) -> (Operation, Value, Value) {
        let mut in_target = |op, left, right| {
            let step = self.values.unfolded(op, left, right);
            self.assign(target, step);
            self.values.parameter(target)
        };
        let operation = match op {
            Op::Greater => return self.in_terms_of_the_game(target, Op::Less, right, left),
            Op::AtLeast => return self.in_terms_of_the_game(target, Op::AtMost, right, left),
            Op::AtMost => {
                let difference = in_target(Op::Subtract, left, right);
                return self.in_terms_of_the_game(target, Op::Less, difference, 1.into());
            }
            Op::Less => return (Operation::ShiftUnsigned, in_target(Op::Subtract, left, right), (-31).into()),
            // A number divided by itself is 1, but the game leaves 0 as it is.
            Op::NotEqual => {
                let difference = in_target(Op::Subtract, left, right);
                return (Operation::Divide, difference, difference);
            }
            Op::Equal => {
                let difference = in_target(Op::Subtract, left, right);
                return (Operation::Subtract, 1.into(), in_target(Op::Divide, difference, difference));
            }
            Op::Xor => {
                let [left, right] = [left, right].map(|operand| self.simple_operand(operand));
                let [either, both] = [Op::Or, Op::And].map(|op| {
                    let step = self.values.unfolded(op, left, right);
                    self.simple_operand(step)
                });
                return (Operation::Subtract, either, both);
            }
            Op::ShiftRight | Op::ShiftRightUnsigned => {
                let by = right
                    .int()
                    .map_or_else(|| self.values.unfolded(Op::Subtract, 0, right), |by| by.wrapping_neg().into());
                return (if op == Op::ShiftRight { Operation::Shift } else { Operation::ShiftUnsigned }, left, by);
            }
            Op::ShiftLeft => Operation::Shift,
            Op::Subtract => Operation::Subtract,
            Op::Multiply => Operation::Multiply,
            Op::Divide => Operation::Divide,
            Op::Remainder => Operation::Remainder,
            Op::And => Operation::And,
            Op::Or => Operation::Or,
            _ => Operation::Add,
        };
        (operation, left, right)
    }
}

/// Says why Action D cannot compute a value.
pub fn refuse_at_load_time(values: &Values, value: Value, report: &mut Report) {
    let mut reason = "expected a whole number";
    values.walk(value, &mut |part| {
        match values.node(part) {
            Some(Node::Variable(_) | Node::Register(_)) => reason = "a variable can be read only in a switch",
            Some(Node::Storage(_)) => reason = "storage can be used only in a switch",
            Some(Node::Call(..)) => reason = "a switch can be called only from another",
            Some(Node::Binary(op, ..)) if op.is_run_time_only() => {
                reason = "`CMP`, `UCMP` and `rotate` work only in a switch"
            }
            Some(Node::String { .. }) => reason = "expected a whole number, but this is a string",
            _ => {}
        }
        !values.is_load_time(part)
    });
    report.error("wrong-type", reason);
}
