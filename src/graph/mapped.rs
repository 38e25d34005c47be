//! The terms that stand for variables of JGR's patchpack, and the conditions that stand for its tests.

use super::{Graph, GroupId, Groups, Guards, Kind, Operand, Relation, Term, Value, Values};
use crate::grf::actions::mappings::{Mapping, Subject};
use crate::grf::actions::{Field, Mappings};
use crate::spec::patchpack::{MAPPED_VARIABLE, TEST_VALUES};
use crate::spec::{Scope, special};

/// The parameter of a term that reads the variable which stands in for mapped ones, directly or indirectly.
fn stand_in(term: &Term<Field>) -> Option<Field> {
    match term.operand {
        Operand::Variable(MAPPED_VARIABLE, parameter) => Some(parameter),
        Operand::Variable(special::INDIRECT, read) if read.byte() == MAPPED_VARIABLE => Some(read),
        _ => None,
    }
}

/// Gives each such term of a switch the shift and the mask that are meant, and notes the mapping in its parameter.
pub(super) fn follow(mappings: &Mappings, groups: &mut Groups<Field>, group: GroupId<Field>) {
    let (info, Kind::Switch(switch)) = (groups.all[group].feature.info(), groups.all[group].kind) else { return };
    let owner = if switch.of_parent { info.parent_scope } else { info.own_scope }.map(Scope::feature);
    for term in &mut groups.terms[switch.terms] {
        let (Some(parameter), Some(mask)) = (stand_in(term), term.mask.known()) else { continue };
        let Some(index) = mappings.index_of(Subject::Variable(owner, term.shift.byte(), mask)) else { continue };
        let (reading, Operand::Variable(number, _)) = (mappings.all[index].reading, term.operand) else { continue };
        (term.shift.value, term.mask.value) = (reading.shift.into(), reading.mask);
        term.operand = Operand::Variable(number, parameter.mapped_to(index));
    }
}

impl Graph<'_> {
    /// The variable of the patchpack that a term reads. The term's shift and mask are then those of the mapping.
    pub fn mapped_variable(&self, term: &Term<Field>) -> Option<&Mapping> {
        Some(&self.mappings.all[stand_in(term)?.mapped()?])
    }

    /// Whether nothing but the patchpack's tests can skip a record under these guards.
    pub fn has_only_tests(&self, guards: Guards) -> bool {
        self.values.guards(guards).all(|guard| {
            let asked = if let Value::Not(opposite) = self.values[guard.runs] { opposite } else { guard.runs };
            self.values.asked_test(&self.mappings, self.values[asked]).is_some()
        })
    }
}

impl Values {
    /// The index of the test or mapping that has succeeded if this condition holds.
    pub fn asked_test(&self, mappings: &Mappings, condition: Value) -> Option<usize> {
        let (variable, number, is_bit) = match condition {
            Value::Bit { of, bit, .. } => (self[of], self[bit], true),
            Value::Compare { relation: Relation::Equal, left, mask: None, right, .. } => {
                (self[left], self[right], false)
            }
            _ => return None,
        };
        let (Value::Parameter { number: variable, .. }, Value::Number(number)) = (variable, number) else {
            return None;
        };
        mappings.answering(variable, number).filter(|_| is_bit != (variable == TEST_VALUES))
    }
}
