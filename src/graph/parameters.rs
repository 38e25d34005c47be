//! What each parameter holds, as the steps of loading change it.

use super::node::Node;
use super::values::{Cause, Guards, Moment, Value, ValueId, Values};
use crate::grf::actions::{Calculation, Field};
use crate::spec::{Operation, parameter};
use rustc_hash::FxHashMap;

/// An expression with a longer text does not become part of another, so that each can be written out.
pub(super) const LONGEST_OPERAND: usize = 160;
/// How many assignments that may not have run are looked past, for one that has.
const LOOK_BACK: usize = 8;

/// An expression, and a bit for each parameter that its text names.
#[derive(Clone, Copy)]
struct Operand {
    value: ValueId,
    names: u128,
}

/// An assignment whose expression can be used in place of its parameter, where its guards hold.
struct Known {
    number: u8,
    operand: Operand,
    guards: Guards,
}

pub(super) struct Parameters {
    pub values: Values,
    /// For each parameter and variable that has been changed, its value and the moment of that.
    held: [Option<(ValueId, Moment)>; 256],
    known: Vec<Known>,
    indirect_changes: u32,
    /// How often each request has been made.
    requests: FxHashMap<Value, u32>,
}

fn bit(number: u8) -> u128 {
    1u128.checked_shl(number.into()).unwrap_or(0)
}

impl Parameters {
    pub fn new(values: Values) -> Parameters {
        let (known, indirect_changes, requests) = Default::default();
        Parameters { values, held: [None; 256], known, indirect_changes, requests }
    }

    /// A number of an action, or what an Action 6 makes of it.
    pub fn number(&mut self, node: &mut Node, field: Field) -> ValueId {
        let Some((filled, fill)) = node.filled(field) else { return self.values.add(Value::Number(field.value)) };
        node.fills[fill].is_in_expression = true;
        self.values.add(filled)
    }

    /// The same for an id of four characters.
    pub fn label(&mut self, node: &mut Node, field: Field) -> ValueId {
        if field.patched { self.number(node, field) } else { self.values.add(Value::Label(field.value)) }
    }

    /// The parameter or the variable that a number of an action names.
    pub fn source(&mut self, node: &mut Node, field: Field) -> ValueId {
        if !field.patched {
            return self.read(field.byte(), node.guards);
        }
        let (number, at) = (self.number(node, field), self.values.now());
        self.values.add(Value::Indirect { number, at })
    }

    /// A parameter or a variable, as a record under these guards finds it.
    pub fn read(&mut self, number: u8, guards: Guards) -> ValueId {
        self.operand(number, guards).value
    }

    fn operand(&mut self, number: u8, guards: Guards) -> Operand {
        let known = self.known.iter().find(|known| known.number == number && self.values.follows(known.guards, guards));
        if let Some(known) = known {
            return known.operand;
        }
        let (holds, since) = (self.held(number), self.values.last_change(number, Moment::END));
        let holds = self.narrowed(holds, guards);
        Operand { value: self.values.add(Value::Parameter { number, holds, since }), names: bit(number) }
    }

    fn held(&mut self, number: u8) -> ValueId {
        let own = self.held[usize::from(number)];
        let (before, since) = own.unwrap_or_else(|| (self.values.add(Value::Given(number)), Moment::default()));
        if self.values.last_change(number, Moment::END) == since {
            return before;
        }
        self.values.add(Value::Unsettled { before, cause: Cause::Indirect, ordinal: self.indirect_changes })
    }

    /// A parameter's value without its history before an assignment that has run, given these guards.
    fn narrowed(&mut self, holds: ValueId, guards: Guards) -> ValueId {
        let (mut doubtful, mut rest) = (Vec::new(), holds);
        while let Value::Either { when, then, otherwise } = self.values[rest]
            && doubtful.len() < LOOK_BACK
        {
            if matches!(self.values[when], Value::Guards { .. }) && self.values.follows(Some(when), guards) {
                let either = |otherwise, (when, then)| self.values.add(Value::Either { when, then, otherwise });
                return doubtful.into_iter().rfold(then, either);
            }
            doubtful.push((when, then));
            rest = otherwise;
        }
        holds
    }

    fn set(&mut self, number: u8, value: ValueId) {
        self.values.change(Some(number));
        self.held[usize::from(number)] = Some((value, self.values.now()));
    }

    /// Any parameter may have been changed.
    pub fn change_any(&mut self) {
        self.values.change(None);
        self.indirect_changes += 1;
        self.known.clear();
    }

    /// At the start of a loop, no expression is known to be a parameter's.
    pub fn forget(&mut self) {
        self.known.clear();
    }

    /// For a parameter that a loop changes, at the start of the loop and at its end.
    pub fn unsettle(&mut self, number: u8, cause: Cause, ordinal: u32) {
        let before = self.held(number);
        let value = self.values.add(Value::Unsettled { before, cause, ordinal });
        self.set(number, value);
    }

    /// Follows an Action D, and gives what it calculates.
    pub fn assign(&mut self, node: &mut Node, action: &Calculation) -> ValueId {
        let Operand { value, names } = self.calculate(node, action);
        let Some(target) = action.target.known().map(|target| target as u8) else {
            self.change_any();
            return value;
        };
        let (mut holds, before) = (value, self.held(target));
        if action.only_if_unset {
            let parameter = self.read(target, None);
            let when = self.values.add(Value::IsUnset(parameter));
            holds = self.values.add(Value::Either { when, then: holds, otherwise: before });
        }
        if let Some(when) = node.guards {
            holds = self.values.add(Value::Either { when, then: holds, otherwise: before });
        }
        self.set(target, holds);
        self.known.retain(|known| known.number != target && known.operand.names & bit(target) == 0);
        let is_patched = action.sources[0].patched || action.data.is_some_and(|data| data.patched);
        let stands_alone = !action.only_if_unset && !is_patched && bit(target) & !names != 0;
        if stands_alone && self.values.text(self.values[value]).len() <= LONGEST_OPERAND {
            self.known.push(Known { number: target, operand: Operand { value, names }, guards: node.guards });
        }
        value
    }

    fn calculate(&mut self, node: &mut Node, action: &Calculation) -> Operand {
        let ([first, second], data) = (action.sources, action.data.unwrap_or_default());
        let nameless = |value| Operand { value, names: 0 };
        let [left, right] = match second.byte() {
            parameter::SPECIAL => [self.special(node, first, data), self.number(node, second)].map(nameless),
            _ => action.sources.map(|source| match source.byte() {
                _ if source.patched => nameless(self.source(node, source)),
                parameter::DATA => nameless(self.number(node, data)),
                number => self.operand(number, node.guards),
            }),
        };
        if Operation::from_number(action.operation.value) == Some(Operation::Assign) {
            return left;
        }
        let value = self.values.add(Value::Operation(action.operation.byte(), left.value, right.value));
        Operand { value, names: left.names | right.names }
    }

    /// What an Action D reads from the game or from another NewGRF.
    fn special(&mut self, node: &mut Node, source: Field, data: Field) -> ValueId {
        let [kind, feature, ..] = data.value.to_le_bytes();
        let value = match data.known() {
            Some(parameter::PATCH_VARIABLES) => Value::PatchVariable(self.number(node, source)),
            _ if kind == 0xFF => {
                let count = self.number(node, Field { value: data.value >> 16, at: data.at + 2, size: 2, ..data });
                let request = |repeats| Value::Request { kind: source.byte(), feature, count, repeats };
                request(*self.requests.entry(request(0)).and_modify(|repeats| *repeats += 1).or_default())
            }
            Some(_) if source.byte() == parameter::SPECIAL => Value::OtherVersion(self.label(node, data)),
            _ => Value::OtherParameter { grf: self.label(node, data), number: self.number(node, source) },
        };
        self.values.add(value)
    }
}
