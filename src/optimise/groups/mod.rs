//! Rewrites all Action 2s: each is read into a node, the nodes are simplified and shared, and those that an Action 3 still
//! needs are written just before it.

mod evaluation;
mod facts;
mod ids;
mod liveness;
mod nodes;
mod patches;
mod range;
mod read;
mod rounds;
mod sets;
mod silence;
mod table;
mod threading;
mod write;

pub use sets::Sprites;

use super::edits::Edits;
use super::flow::Flow;
use crate::graph::Graph;

/// The first round only simplifies and shares. Only then is it known which nodes have a single user, which the later
/// rounds join with that.
const ROUNDS: usize = 4;

pub fn simplify(graph: &Graph, flow: &Flow, sprites: Sprites, edits: &mut Edits) -> Option<()> {
    let mut file = read::File::new(graph, flow, sprites, edits)?;
    for round in 0..ROUNDS {
        file.nodes = rounds::simplified(&file.nodes, &mut file.roots, round > 0);
    }
    ids::place(&mut file, graph, flow, edits)
}
