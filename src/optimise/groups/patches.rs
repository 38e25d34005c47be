//! Frees a switch from its Action 6, where that only fills in constants, so that it can be shared and moved.
//!
//! The Action 6 is written again wherever the switch ends up. So it must take its values from parameters that loading does
//! not change any more. A value in another parameter gets a copy in one that the file does not use.

use crate::graph::{Graph, Node, Operand, Value, ValueId};
use crate::grf::actions::{Action, Field};
use crate::optimise::accesses::{ALL, Accesses, Parameters, only};
use crate::optimise::edits::Edits;
use crate::optimise::flow::Flow;
use crate::spec::parameter::FIRST_VARIABLE;
use crate::spec::{Operation, special};
use rustc_hash::FxHashMap;

/// Players' settings, and those that other NewGRFs ask for, lie below this parameter.
const FIRST_SPARE: u8 = 64;

pub struct Steady {
    /// For each parameter, the last record that changes it.
    pub last_changes: [usize; FIRST_VARIABLE as usize],
    used: Parameters,
    copies: FxHashMap<ValueId, u8>,
}

impl Steady {
    pub fn new(graph: &Graph) -> Steady {
        let mut steady = Steady { last_changes: [0; _], used: 0, copies: FxHashMap::default() };
        for node in &graph.nodes {
            let Accesses { reads, writes } = Accesses::of(node);
            // An action that may read any parameter gains nothing from those that only we set.
            steady.used |= if reads == ALL { 0 } else { reads } | writes;
            (0..FIRST_VARIABLE)
                .filter(|&it| writes & only(it) != 0)
                .for_each(|it| steady.last_changes[usize::from(it)] = node.record);
            if let Some(Action::Skip(skip)) = node.action() {
                steady.used |= only(skip.parameter.byte());
            }
        }
        for term in graph.groups.terms.iter() {
            steady.used |= match term.operand {
                Operand::Variable(special::PARAMETER, parameter) if parameter.patched => ALL,
                Operand::Variable(special::PARAMETER, parameter) => only(parameter.byte()),
                Operand::Variable(special::INDIRECT, variable) if variable.byte() == special::PARAMETER => ALL,
                _ => 0,
            };
        }
        steady
    }

    /// For each patch of a switch, the offset of its constant and the parameter to take it from. `None` unless every
    /// patch is for one of these constants.
    pub fn free(
        &mut self,
        node: &Node,
        constants: &[Field],
        graph: &Graph,
        flow: &Flow,
        edits: &mut Edits,
    ) -> Option<Vec<(u32, u8)>> {
        let record = node.record - 1;
        let (patch, place) = (graph.node(record), flow[record]);
        let Some(Action::Patch(patches)) = patch.action() else { return None };
        let is_constant = |patch: &crate::grf::actions::Patch| {
            let fits =
                |constant: &Field| constant.range() == patch.range() && constant.size == 4 && constant.value == 0;
            !patch.adds && patch.parameter.byte() < place.set_parameters && constants.iter().any(fits)
        };
        let is_alone = patch.fills.is_empty() && flow[node.record].landings == 0 && patches.len() == node.fills.len();
        (is_alone && patches.iter().all(is_constant)).then_some(())?;
        let each = patches.iter().zip(&node.fills).map(|(patch, fill)| {
            let parameter = patch.parameter.byte();
            if self.last_changes[usize::from(parameter)] < record {
                return Some((patch.offset.value, parameter));
            }
            let value = if let Value::Parameter { holds, .. } = graph.values[fill.value] { holds } else { fill.value };
            if let Some(&copy) = self.copies.get(&value) {
                return Some((patch.offset.value, copy));
            }
            let copy = (FIRST_SPARE..place.set_parameters)
                .find(|&it| self.used & only(it) == 0 && !flow.is_conditional(record))?;
            edits.insert(record, &[0x0D, copy, Operation::Assign as u8, parameter, 0]);
            (self.used, self.last_changes[usize::from(copy)]) = (self.used | only(copy), record);
            self.copies.insert(value, copy);
            Some((patch.offset.value, copy))
        });
        each.collect()
    }
}
