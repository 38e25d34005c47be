//! Conditions whose block changes the parameter that they test.
//!
//! One skip cannot pass over every kind of action, so a condition is tested again before each run of its block.
//! Where the block can have made it false by then, it is tested on a copy of the parameter.

use super::conditions::runs;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::{Action, Skip};
use crate::nml::model::{Node, Op, Test, USER_PARAMETERS, Value};
use crate::nml::with_stack;
use crate::spec::{Departure, condition};

/// An Action D inside a condition.
struct Write {
    /// Where its bytes start, which tells it from every other action.
    at: usize,
    /// The parameter's number. `None`, here and as the value, is what only an `nfo` block knows.
    target: Option<Value>,
    value: Option<Value>,
    loop_depth: usize,
}

#[derive(Default)]
pub struct Writes {
    /// In the order of their bytes.
    all: Vec<Write>,
    /// The depth of the innermost `while` around what is being lowered, or 0.
    pub loop_depth: usize,
    pub has_seen_loop: bool,
}

impl Lowerer<'_> {
    /// Notes what the latest action assigns.
    pub fn note_write(&mut self, target: Option<Value>, value: Option<Value>) {
        let is_temporary = target.and_then(Value::int).is_some_and(|it| self.parameters.is_temporary(it as u8));
        if self.labels.depth > 0
            && !is_temporary
            && let Some(bytes) = self.out.actions.last().and_then(|action| self.out.bytes_of(action))
        {
            let writes = &mut self.parameters.writes;
            writes.all.push(Write { at: bytes.range().start, target, value, loop_depth: writes.loop_depth });
        }
    }

    /// Lowers the block of a condition. Gives its actions, and a test that has the same answer throughout them.
    /// If that takes a copy, the action which makes it is written here.
    pub fn block_under(&mut self, test: Test, body: impl FnOnce(&mut Self)) -> (Test, Vec<Action>) {
        let (at, taken, first_write) = (self.report.at, self.parameters.taken, self.parameters.writes.all.len());
        let outer_most = std::mem::replace(&mut self.parameters.most_taken, taken);
        let ((), actions) = self.skippable(body);
        self.report.at = at;
        let mut variable = test.variable;
        if !self.parameters.is_temporary(variable) && self.can_change_answer(test, &actions, first_write) {
            self.report.depart(Departure::ChangedCondition);
            // The copy must be none of the temporaries that the block uses.
            self.parameters.taken = self.parameters.most_taken;
            let original = self.values.parameter(i32::from(variable));
            variable = self.temporary(original);
            self.parameters.taken = taken;
        }
        self.parameters.most_taken = self.parameters.most_taken.max(outer_most);
        (Test { variable, ..test }, actions)
    }

    /// Whether a test that has let the game into these actions can skip some of them.
    fn can_change_answer(&self, test: Test, actions: &[Action], first_write: usize) -> bool {
        let (writes, depth) = (&self.parameters.writes, self.labels.depth);
        let hits: Vec<&Write> =
            writes.all[first_write..].iter().filter(|write| self.can_hit(write.target, test.variable)).collect();
        if hits.is_empty() {
            return false;
        }
        // A loop's block ends with the jump back. To skip that once the condition is false does no harm.
        let is_loop = writes.loop_depth > 0 && writes.loop_depth + 1 == depth;
        let mut can_skip = false;
        for (ways, run) in runs(&actions[..actions.len() - usize::from(is_loop)]) {
            if can_skip && !ways.contains(Skip::NEEDLESS) {
                return true;
            }
            let mut is_certain = true;
            for bytes in run.iter().filter_map(|action| self.out.bytes_of(action)) {
                is_certain &= !matches!(self.out.program.bytes[bytes], [0x07 | 0x09, ..]);
                let Ok(index) = hits.binary_search_by_key(&bytes.range().start, |write| write.at) else { continue };
                let Write { target, value, loop_depth, .. } = *hits[index];
                if !value.is_some_and(|value| self.keeps_passing(test, value)) {
                    // A loop within the block jumps back to before one of the tests.
                    if loop_depth > depth {
                        return true;
                    }
                    can_skip = true;
                } else if is_certain && matches!((target, value), (Some(Value::Int(_)), Some(Value::Int(_)))) {
                    can_skip = false;
                }
            }
        }
        false
    }

    /// Whether `param[target]` can be this parameter.
    fn can_hit(&self, target: Option<Value>, parameter: u8) -> bool {
        match target {
            None => true,
            Some(Value::Int(number)) => number == i32::from(parameter),
            // Extents follow only the first turns of a loop.
            Some(_) if self.parameters.writes.has_seen_loop && parameter < USER_PARAMETERS => true,
            Some(computed) => {
                let extent = self.extent(computed);
                (extent.least..=extent.most).contains(&parameter.into())
            }
        }
    }

    /// Whether a test that does not skip now is certain not to skip once its parameter has this value.
    fn keeps_passing(&self, test: Test, value: Value) -> bool {
        if let Value::Int(number) = value {
            let number = number as u32;
            return match test.condition {
                condition::BIT_SET => number.wrapping_shr(test.operand) & 1 == 0,
                condition::BIT_CLEAR => number.wrapping_shr(test.operand) & 1 != 0,
                condition::EQUAL => number != test.operand,
                condition::NOT_EQUAL => number == test.operand,
                condition::LESS => number >= test.operand,
                _ => number <= test.operand,
            };
        }
        let keeps = |operand| with_stack(|| self.keeps_passing(test, operand));
        match (test.condition, self.values.node(value)) {
            (condition::BIT_CLEAR, Some(Node::Binary(Op::Or, left, right)))
            | (condition::BIT_SET, Some(Node::Binary(Op::And, left, right))) => keeps(left) || keeps(right),
            (condition::BIT_CLEAR, Some(Node::Binary(Op::And, left, right)))
            | (condition::BIT_SET, Some(Node::Binary(Op::Or, left, right))) => keeps(left) && keeps(right),
            // A step away from the bound. The parameter never changes its sign, or it would not be tested directly.
            (condition::LESS, Some(Node::Binary(Op::Add, left, Value::Int(0..))))
            | (condition::GREATER, Some(Node::Binary(Op::Subtract, left, Value::Int(0..))))
            | (condition::GREATER, Some(Node::Binary(Op::Add, left, Value::Int(..0)))) => keeps(left),
            _ => self.values.parameter_number(value) == Some(test.variable.into()),
        }
    }
}
