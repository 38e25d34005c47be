//! Load-time expressions as an author would write them: without the parameters that only carry a value from one
//! action to the next, and with comparisons in place of the arithmetic that stands for them.

use super::values::{Relation, Value, ValueId, Values};
use super::{Graph, Operand};
use crate::grf::actions::Action;
use crate::spec::{GLOBALS, Operation, Source, parameter, special};

/// Compilers take their own parameters from here up. Players and other NewGRFs look at those below.
const FIRST_SCRATCH: u8 = 0x40;
/// An expression with more parts than this is written apart from those that use it.
const MOST_PARTS: u32 = 16;
/// An assignment under more skips than this is not taken for a truth value.
const MOST_JOINED: usize = 4;

/// The parameters of which nothing is used but what they have just been given.
#[derive(Clone, Copy, Default)]
pub struct Scratch {
    parameters: u128,
    /// Those that are read where they may have no value, which the game treats apart.
    unset: u128,
}

impl Scratch {
    pub fn has(self, number: u8) -> bool {
        self.parameters.checked_shr(number.into()).is_some_and(|bits| bits & 1 != 0)
    }

    /// An assignment gives a value to all the parameters before its own. This is the last for which that matters.
    pub fn last_set_with(self, target: u8) -> Option<u8> {
        (self.unset & u128::MAX >> (127 - target.min(127))).checked_ilog2().map(|number| number as u8)
    }

    pub fn of(graph: &Graph) -> Scratch {
        let (values, mut scratch) = (&graph.values, Scratch { parameters: u128::MAX << FIRST_SCRATCH, unset: 0 });
        // Without a number, it can be any.
        let mut keep = |number: Option<u32>| {
            scratch.parameters &= number.map_or(0, |number| !1u128.checked_shl(number).unwrap_or(0));
        };
        for node in &graph.nodes {
            match node.sound_action() {
                Some(Action::Calculate(action))
                    if action.target.patched || action.only_if_unset || values.has_late_guard(node.guards) =>
                {
                    keep(action.target.known())
                }
                Some(Action::Message(message)) => message.parameters.iter().for_each(|number| keep(number.known())),
                Some(Action::Patch(patches)) => {
                    for patch in patches.iter().filter(|patch| patch.size.value > 4 || patch.parameter.patched) {
                        let first = patch.parameter.known();
                        (0..patch.size.value.div_ceil(4)).for_each(|index| keep(first.map(|first| first + index)));
                    }
                }
                _ => {}
            }
            // A request changes the game's stock, whoever uses the answer.
            if let (Some(Action::Calculate(action)), &super::Meaning::Assignment(value)) =
                (node.action(), &node.meaning)
                && matches!(values[value], Value::Request { .. })
            {
                keep(action.target.known());
            }
        }
        for term in graph.groups.terms.iter() {
            match term.operand {
                Operand::Variable(special::PARAMETER, number) => keep(number.known()),
                Operand::Variable(special::INDIRECT, read) if read.byte() == special::PARAMETER => keep(None),
                _ => {}
            }
        }
        // Whether each value comes from this pass through the file, whichever skips are taken.
        let mut is_fresh = Vec::<bool>::new();
        for (_, value) in values.iter() {
            match value {
                Value::Indirect { .. } => keep(None),
                Value::Parameter { number: number @ ..parameter::FIRST_VARIABLE, holds, .. }
                    if !is_fresh[holds.index()] =>
                {
                    keep(Some(number.into()));
                    scratch.unset |= 1 << number;
                }
                _ => {}
            }
            is_fresh.push(match value {
                Value::Given(_) | Value::Unsettled { .. } => false,
                Value::Either { otherwise, .. } => is_fresh[otherwise.index()],
                _ => true,
            });
        }
        scratch
    }
}

/// A file's expressions, together with the plain form of each.
pub struct Plain {
    pub values: Values,
    scratch: Scratch,
    forms: Vec<ValueId>,
    /// How many parts the text of each expression has.
    parts: Vec<u32>,
}

impl Plain {
    pub fn new(values: &Values, scratch: Scratch) -> Plain {
        let mut plain = Plain { values: values.clone(), scratch, forms: Vec::new(), parts: Vec::new() };
        for (_, value) in values.iter() {
            let form = plain.form(value);
            plain.forms.push(form);
        }
        plain
    }

    /// The plain form of one of the file's expressions.
    pub fn of(&mut self, value: Value) -> Value {
        let form = self.form(value);
        self.values[form]
    }

    fn add(&mut self, value: Value) -> ValueId {
        let id = self.values.add(value);
        if self.parts.get(id.index()).is_none_or(|&parts| parts == 0) {
            let mut parts = 1;
            if !matches!(value, Value::Parameter { .. }) {
                value.map(|operand| parts += self.parts[operand.index()]);
            }
            if parts > MOST_PARTS && !matches!(value, Value::Guards { .. }) {
                self.values.set_apart(id);
                parts = 1;
            }
            self.parts.resize(self.parts.len().max(id.index() + 1), 0);
            self.parts[id.index()] = parts;
        }
        id
    }

    fn not(&mut self, condition: ValueId) -> ValueId {
        if let Value::Not(opposite) = self.values[condition] { opposite } else { self.add(Value::Not(condition)) }
    }

    fn compared(&mut self, relation: Relation, left: ValueId, right: ValueId) -> ValueId {
        self.add(Value::Compare { relation, left, mask: None, right, size: 4, is_variable: false })
    }

    fn is_not_zero(&mut self, value: ValueId) -> ValueId {
        let is_zero = match self.values[value] {
            other if other.is_condition() => return value,
            Value::Operation(operation, left, right) if operation == Operation::Subtract as u8 => {
                self.compared(Relation::Equal, left, right)
            }
            _ => {
                let zero = self.add(Value::Number(0));
                self.compared(Relation::Equal, value, zero)
            }
        };
        self.not(is_zero)
    }

    /// Where a number is wanted, a condition is 1 or 0.
    fn form(&mut self, value: Value) -> ValueId {
        let value = value.map(|operand| self.forms[operand.index()]);
        let number = |id| if let Value::Number(number) = self.values[id] { Some(number) } else { None };
        match value {
            Value::Parameter { number, holds, .. } if self.scratch.has(number) => holds,
            Value::Not(condition) => self.not(condition),
            Value::Operation(operation, left, right) => {
                self.operation(operation, left, right).unwrap_or_else(|| self.add(value))
            }
            Value::Compare { relation: Relation::Equal, left, mask: None, right, .. }
                if self.values[left].is_condition() && matches!(number(right), Some(0 | 1)) =>
            {
                if number(right) == Some(1) { left } else { self.not(left) }
            }
            // This is how NML asks for an `else`.
            Value::Compare { relation: Relation::Equal, left, mask: None, right, size: 4, .. }
                if let Value::Either { when, then, otherwise } = self.values[left]
                    && let Value::Guards { runs, outer: None, .. } = self.values[when]
                    && let (Some(then), Some(otherwise), Some(right)) =
                        (number(then), number(otherwise), number(right))
                    && (then == right) != (otherwise == right) =>
            {
                if then == right {
                    runs
                } else {
                    self.not(runs)
                }
            }
            Value::Either { when, then, otherwise } => {
                let runs: Vec<_> = self.values.guards(Some(when)).take(MOST_JOINED + 1).map(|it| it.runs).collect();
                if (number(then), number(otherwise)) == (Some(1), Some(0)) && (1..=MOST_JOINED).contains(&runs.len()) {
                    let both = |all, next| if all == next { all } else { self.add(Value::Both(all, next)) };
                    return runs.into_iter().rev().reduce(both).expect("there is a skip");
                }
                let is_choice_of_labels = runs.first().is_some_and(|&runs| self.asks_for_label(runs));
                let [then, otherwise] = [then, otherwise].map(|id| match self.values[id] {
                    Value::Number(label @ 0x2000_0000..) if is_choice_of_labels => self.add(Value::Label(label)),
                    _ => id,
                });
                self.add(Value::Either { when, then, otherwise })
            }
            _ => self.add(value),
        }
    }

    fn asks_for_label(&self, condition: ValueId) -> bool {
        match self.values[condition] {
            Value::Not(opposite) => self.asks_for_label(opposite),
            other => matches!(other, Value::HasLabel(..)),
        }
    }

    fn operation(&mut self, operation: u8, left: ValueId, right: ValueId) -> Option<ValueId> {
        let is_byte = |number| GLOBALS.iter().any(|global| global.source == Source::Byte(number));
        Some(match (Operation::from_number(operation.into())?, self.values[left], self.values[right]) {
            (Operation::And, Value::Parameter { number, .. }, Value::Number(0xFF)) if is_byte(number) => left,
            (Operation::And, first, second) if first.is_condition() && second.is_condition() => {
                self.add(Value::Both(left, right))
            }
            (Operation::Or, first, second) if first.is_condition() && second.is_condition() => {
                let neither = Value::Both(self.not(left), self.not(right));
                let neither = self.add(neither);
                self.not(neither)
            }
            // A division by zero leaves the number as it is.
            (Operation::Divide | Operation::DivideUnsigned, ..) if left == right => self.is_not_zero(left),
            (Operation::Subtract, Value::Number(1), second) if second.is_condition() => self.not(right),
            (Operation::Subtract, _, Value::Number(number @ 0xFFFF_8000..)) => {
                let right = self.add(Value::Number(number.wrapping_neg()));
                self.add(Value::Operation(Operation::Add as u8, left, right))
            }
            // The sign of a difference. The game's own comparison has no sign, and so nobody compares with 0 by it.
            (Operation::ShiftUnsigned, Value::Operation(inner, ..), Value::Number(0xFFFF_FFE1))
                if inner == Operation::Subtract as u8 =>
            {
                let zero = self.add(Value::Number(0));
                self.compared(Relation::Less, left, zero)
            }
            _ => return None,
        })
    }
}
