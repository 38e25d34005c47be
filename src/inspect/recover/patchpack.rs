//! What must stay as it is for JGR's patchpack, although it makes no difference to plain OpenTTD.

use super::{Outcome, Unsayable};
use crate::graph::{Graph, Group, Kind, Operand, Term};
use crate::grf::actions::{Field, Mappings, Raw};
use crate::spec::patchpack::MAPPED_VARIABLE;
use crate::spec::{Feature, Role, special};

/// The shift and the mask of such a term say which variable it is, so they must not be simplified.
pub(super) fn may_be_mapped(term: &Term<Field>) -> bool {
    match term.operand {
        Operand::Variable(special::INDIRECT, read) => read.byte() == MAPPED_VARIABLE,
        operand => matches!(operand, Operand::Variable(MAPPED_VARIABLE, _)),
    }
}

pub(super) fn is_sayable(graph: &Graph, records: &[Raw]) -> Outcome<()> {
    let mappings = Mappings::read(records);
    // Only a skip can ask for such an answer, and NML would copy the variable first.
    if let Some(test) = mappings.all.iter().find(|test| test.value.is_some()) {
        return Err(Unsayable { record: Some(test.record), what: "a test of JGR's patchpack answers in variable 91" });
    }
    // A `graphics` block is put together from the callbacks of plain OpenTTD, so it would lose the patchpack's.
    let mut enabling = Feature::ALL.into_iter().flat_map(Feature::patchpack_callbacks).filter_map(|row| row.enabled_by);
    let answers_wide_callback = |group: &Group<Field>| {
        let Kind::Switch(switch) = &group.kind else { return false };
        let numbers = graph.groups.cases[switch.cases].iter().map(|case| case.low.value);
        let mut rows = numbers.filter_map(|number| group.feature.patchpack_callback(number));
        graph.is_on(switch, special::CALLBACK) && rows.any(|row| matches!(row.role, Role::WideCallback(_)))
    };
    if enabling.any(|name| mappings.all.iter().any(|test| test.name == name))
        || graph.groups.all.iter().any(answers_wide_callback)
    {
        return Err(Unsayable { record: None, what: "it has callbacks that only JGR's patchpack asks" });
    }
    Ok(())
}
