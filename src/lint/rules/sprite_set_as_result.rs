//! The rule `sprite-set-as-result`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::diagnostics::counted;
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "sprite-set-as-result",
    topic: Topic::Sprites,
    level: Level::Deny,
    summary: "A sprite set's number is so high that the game reads it as a callback's result.",
    page: "In an Action 2, the numbers from 0x8000 up mean results, so the vehicle has no picture, and its callbacks \
        get answers that were never meant. nmlc 0.9.0 writes this for more than 32,768 sets of one feature. Start the \
        numbers again with a new Action 1, as grfc does for NML.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 01 00 00 FF 00 80 01 01
-1 * 0 00
-1 * 0 02 00 01 01 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 01 00 00 FF FF 70 01 01
-1 * 0 00
-1 * 0 02 00 01 01 00 FF 70
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    // Every later set has the same fault, and there can be thousands.
    let mut all = grf.complaints(Fault::SetAsResult);
    if let Some((played, first)) = all.next() {
        let finding = found.add_complaint(played, first);
        if let more @ 1.. = all.count() {
            finding.note(format!("it does the same in {}", counted(more, "later group")));
        }
    }
}
