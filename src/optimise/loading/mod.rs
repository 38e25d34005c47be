//! Works out beforehand what loading would compute from constants, and removes the steps that have no effect.
//!
//! The game runs these steps in three stages, with the parameters that the stage before has left, and other NewGRFs can
//! read them. So nothing is known at the start of the file, and every parameter counts at its end.

mod constants;
mod repeats;
pub mod steps;
mod unused;

use super::edits::Edits;
use super::flow::Flow;
use crate::graph::Graph;

/// Each round can uncover more for the next, but little is left after these.
const ROUNDS: usize = 3;

pub fn simplify(graph: &Graph, flow: &Flow, edits: &mut Edits) {
    let mut steps = steps::read(graph, flow, edits.count());
    for _ in 0..ROUNDS {
        constants::propagate(&mut steps, flow, edits);
        steps.retain(|step| edits.is_kept(step.record));
        unused::remove(&steps, flow, edits);
        steps.retain(|step| edits.is_kept(step.record));
    }
    repeats::remove(&steps, graph, flow, edits);
    steps.iter().for_each(|step| step.write(edits));
}
