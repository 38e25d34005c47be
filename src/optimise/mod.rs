//! Rewrites a NewGRF so that the game has less to load and less to work out, without changing what it does.
//!
//! It works on records, so NML and NFO gain alike. A pass that meets something it cannot be sure of, such as an Action 6
//! that writes the id of an Action 2, leaves the file as it found it.

mod accesses;
mod edits;
mod flow;
mod groups;
mod loading;
mod properties;

use crate::graph::Graph;
use crate::grf::actions::{Action, Raw};
use crate::grf::{Art, Pictures, Program};
use edits::Edits;
use flow::Flow;

/// The program's places and names are dropped, since its records no longer come from one line each.
pub fn optimise(program: &mut Program, art: &Art, pictures: &Pictures) {
    rewrite(program, |graph, flow, _, edits| {
        loading::simplify(graph, flow, edits);
        if !has_unknown_info(graph) {
            properties::join(graph, flow, edits);
        }
        Some(())
    });
    rewrite(program, |graph, flow, program, edits| {
        let sprites = groups::Sprites { program, art, pictures };
        (!has_unknown_info(graph)).then(|| groups::simplify(graph, flow, sprites, edits))?
    });
    (program.captions, program.spans, program.places, program.marks, program.names) = Default::default();
    program.sprite_ids.clear();
}

fn rewrite(program: &mut Program, pass: impl FnOnce(&Graph, &Flow, &Program, &mut Edits) -> Option<()>) {
    let graph = Graph::new(&Raw::of_program(program));
    let rewritten = Flow::new(&graph, program.records.len()).and_then(|flow| {
        let mut edits = Edits::new(program);
        pass(&graph, &flow, program, &mut edits)?;
        edits.finish(&graph)
    });
    drop(graph);
    if let Some((records, bytes)) = rewritten {
        program.records = records;
        program.bytes.extend(bytes);
    }
}

/// Whether an Action 14 has more than plain OpenTTD reads. For some patchpack, that can give any variable, property or
/// feature another meaning.
fn has_unknown_info(graph: &Graph) -> bool {
    let nodes = graph.nodes.iter().filter_map(|node| match node.action() {
        Some(Action::Info(nodes)) => Some(nodes),
        _ => None,
    });
    nodes.flatten().any(|node| node.depth == 0 && node.id.value.to_le_bytes() != *b"INFO")
}

/// In the shorter of its two forms.
fn extended_byte(number: u16) -> Vec<u8> {
    let [low, high] = number.to_le_bytes();
    if number < 0xFF { vec![low] } else { vec![0xFF, low, high] }
}
