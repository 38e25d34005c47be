//! The rule `stray-sprite`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::Meaning;
use crate::grf::actions::Raw;

pub const RULE: Rule = Rule {
    name: "stray-sprite",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A real sprite belongs to no action, in a part of the file that can be skipped.",
    page: "The game disables the NewGRF if it reaches the sprite. If no Action 7 or 9 can skip the sprite, this is an \
        error.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 83 01 \7= 00 01
-1 art.png 8bpp 0 0 8 8 0 0 normal"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 0A 01 01 \w1576
-1 art.png 8bpp 0 0 8 8 0 0 normal"#,
    ),
    check: Check::Actions(check),
};

/// A run of sprites that no action asks for is one fault.
fn check(grf: &NewGrf, found: &mut Findings) {
    let (records, is_loose) = (&grf.file.records, |record: &&Raw| !matches!(record, Raw::Pseudo(_)));
    let nodes = &grf.graph().nodes;
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| matches!(node.meaning, Meaning::Loose)) {
        let before = index.checked_sub(1).map(|index| &nodes[index]);
        // What follows an action that cannot be read may be its own.
        let is_excused = before.is_some_and(|it| matches!(it.meaning, Meaning::Loose) || !grf.form().is_readable(it));
        let count = if is_excused { 0 } else { records[node.record..].iter().take_while(is_loose).count() };
        let noun = if records[node.record] == Raw::Sound { "sound" } else { "sprite" };
        let message = match count {
            0 => continue,
            1 => format!("this {noun} belongs to no action"),
            _ => format!("these {count} {noun}s belong to no action"),
        };
        let finding = found.add(node.record, message).fatal_if(!grf.form().is_skippable(node));
        if let Some(owner) = before.filter(|it| it.action().is_some_and(|action| action.followers() > 0)) {
            finding.related(owner.record, "only the earlier sprites belong to this action").is(Detail::Sprites);
        }
    }
}
