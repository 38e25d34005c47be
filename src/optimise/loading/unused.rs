//! Goes backwards through the steps, and removes the assignments that nothing reads and the skips over nothing.

use super::steps::{Kind, Step};
use crate::optimise::accesses::{ALL, only};
use crate::optimise::edits::Edits;
use crate::optimise::flow::Flow;

pub fn remove(steps: &[Step], flow: &Flow, edits: &mut Edits) {
    // For each step, and for the end of the file, the parameters whose values still matter before it.
    let mut needed = vec![ALL; steps.len() + 1];
    for (index, Step { record, kind }) in steps.iter().enumerate().rev() {
        let (after, accesses) = (needed[index + 1], kind.accesses());
        let is_unused = match *kind {
            // The first assignment to a parameter also sets all below it, which later tests can tell.
            Kind::Assign { target, .. } => after & only(target) == 0 && target < flow[*record].set_parameters,
            Kind::Skip { test: Some(_), landing: Some(landing), .. } => edits.is_empty_between(*record, landing),
            _ => false,
        };
        needed[index] = match *kind {
            _ if is_unused => {
                edits.remove(*record);
                after
            }
            Kind::Assign { .. } => after & !accesses.writes | accesses.reads,
            Kind::Skip { landing: Some(landing), .. } if landing > *record => {
                after | accesses.reads | needed[steps.partition_point(|step| step.record < landing)]
            }
            Kind::Skip { .. } => ALL,
            _ => after | accesses.reads,
        };
    }
}
