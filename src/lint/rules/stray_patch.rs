//! The rule `stray-patch`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::diagnostics::counted;
use crate::grf::actions::{Action, Raw};

pub const RULE: Rule = Rule {
    name: "stray-patch",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An Action 6 writes outside the next pseudo-sprite.",
    page: "The game drops those bytes. Offsets count from 0, which is the action's own number.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 06 00 02 07 FF
-1 * 0 00 00 01 01 00  09 \w0"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 06 00 02 06 FF
-1 * 0 00 00 01 01 00  09 \w0"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for node in &grf.graph().nodes {
        let (Some(Action::Patch(patches)), next) = (node.action(), node.record + 1) else { continue };
        let Some(Raw::Pseudo(bytes)) = grf.file.records.get(next) else {
            found.add(node.record, "no pseudo-sprite follows this Action 6");
            continue;
        };
        let known = patches.iter().filter(|patch| !patch.offset.patched && !patch.size.patched);
        for patch in known.filter(|patch| patch.range().end > bytes.len()) {
            let (last, size) = (patch.range().end - 1, counted(bytes.len(), "byte"));
            found
                .add(
                    (node.record, patch.offset),
                    format!("this writes up to byte {last}, but the sprite has only {size}"),
                )
                .related(next, "it writes into this")
                .is(Detail::Offset);
        }
    }
}
