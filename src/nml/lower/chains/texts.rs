//! A string that a computation gives as a callback's result.
//!
//! Inside an expression a string is its id, from D000 on, but the game wants a text result counted from there.

use crate::nml::lower::Lowerer;
use crate::nml::lower::strings::Use;
use crate::nml::model::{BlockKind, Model, Node, Value};
use crate::nml::with_stack;
use crate::spec::{Departure, Feature, Results, StringRange};

/// The result that stands for one of the first 1,024 ids.
pub fn as_result(id: u16) -> u16 {
    id % Results::STRINGS_IN_RUN
}

impl Lowerer<'_> {
    /// A constant, unless the string must be named in a register.
    pub fn text_result(&mut self, string: Value) -> Value {
        self.far_text_result(string).unwrap_or_else(|| {
            i32::from(as_result(self.string_id_for(Use::Result, Feature::Trains, StringRange::Callback, string))).into()
        })
    }

    /// Puts results in place of the strings that a returned value can end in.
    pub fn with_text_results(&mut self, value: Value) -> Value {
        match self.values.node(value) {
            // Whoever calls a procedure may count on the id.
            Some(Node::String { span, .. }) if self.answers_the_game() => {
                self.report.departures.push((Departure::ComputedText, span));
                self.text_result(value)
            }
            // The branches of one that stores are results already.
            Some(Node::Ternary(condition, then, otherwise))
                if ![then, otherwise].into_iter().any(|branch| self.model.has_effects(&self.values, branch)) =>
            {
                let new = [then, otherwise].map(|branch| with_stack(|| self.with_text_results(branch)));
                if new == [then, otherwise] { value } else { self.values.ternary(condition, new[0], new[1]) }
            }
            Some(Node::Array(elements)) if let Some(&last) = self.values.lists[elements].last() => {
                let new = self.with_text_results(last);
                if new == last {
                    return value;
                }
                let before = self.values.lists[elements][..elements.len() - 1].to_vec();
                let elements = self.values.lists.extend(before.into_iter().chain([new]));
                self.values.add(Node::Array(elements))
            }
            _ => value,
        }
    }

    fn answers_the_game(&self) -> bool {
        self.chains.block.is_none_or(|block| self.chains.answering.get_or_init(|| answering(self.model))[block.index()])
    }
}

/// For each block, whether its result can be a callback's.
fn answering(model: &Model) -> Vec<bool> {
    let mut answers = vec![false; model.blocks.len()];
    let mark = |answers: &mut [bool], result: Value| {
        if let Some((block, _)) = model.values.reference(result) {
            answers[block.index()] = true;
        }
    };
    for entry in model.graphics.iter().flat_map(|graphics| &graphics.entries) {
        mark(&mut answers, entry.value.value);
    }
    // A block names only earlier ones, so one pass backwards reaches all.
    for block in model.blocks.ids().rev() {
        match &model.blocks[block].kind {
            _ if !answers[block.index()] => {}
            BlockKind::Switch(switch) => {
                for outcome in model.ranges[switch.ranges].iter().map(|range| range.outcome).chain(switch.default) {
                    mark(&mut answers, outcome.value.unwrap_or(switch.value.value));
                }
            }
            BlockKind::RandomSwitch(random) => {
                random.choices.iter().for_each(|(_, choice)| mark(&mut answers, choice.value))
            }
            _ => {}
        }
    }
    answers
}
