//! The rule `skipped-definition`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{Fault, Place};
use crate::graph::{Graph, Meaning, Reference};

pub const RULE: Rule = Rule {
    name: "skipped-definition",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action uses an Action 2 or a sprite set that the game has skipped.",
    page: "The definition is in the file, but a condition skips it, or the game drops it. A switch then fails there, \
        and an Action 3 gives no graphics. Skip the actions that use it as well.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 07 83 01 03 00 01
-1 * 0 02 00 01 81 0C 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 07 83 01 03 00 02
-1 * 0 02 00 01 81 0C 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    // What no game defines is a matter for `undefined-id`.
    for (played, said) in grf.complaints(Fault::UndefinedId).filter(|(_, said)| is_defined(grf.graph(), &said.place)) {
        found.add_complaint(played, said);
    }
}

/// Whether the file defines all that is named at a place, if its conditions are left aside.
fn is_defined(graph: &Graph, place: &Place) -> bool {
    let (node, mut is_defined) = (graph.node(place.record), true);
    let mut look = |reference: Reference| {
        let is_meant = place.bytes.is_empty() || reference.field.range() == place.bytes;
        is_defined &= !is_meant || reference.target.is_some() && !reference.field.patched;
    };
    match node.meaning {
        Meaning::Group(group) => graph.references(&graph.groups.all[group], look),
        Meaning::Graphics { choices, .. } => {
            graph.groups.choices[choices].iter().for_each(|&choice| look(node.reference(choice)))
        }
        _ => {}
    }
    is_defined
}
