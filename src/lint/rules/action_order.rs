//! The rule `action-order`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::Action;

pub const RULE: Rule = Rule {
    name: "action-order",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action comes before one that it depends on, or too late.",
    page: "Action 14 counts only before Action 8. Actions that define something belong after Action 8.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 14 "C" "INFO" "B" "VRSN" \w4 \d2 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 14 "C" "INFO" "B" "VRSN" \w4 \d2 00 00
-1 * 0 08 08 "EX01" "A" 00 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let Some(identity) = grf.identities().next() else { return };
    if let Some(early) = grf.first_before_identity() {
        found
            .add(early, "this action comes before the Action 8")
            .note("until then the game does not know the GRF version, and reads actions by the oldest rules")
            .is(Detail::BeforeIdentity)
            .noticed = Some(identity.record);
    }
    for node in grf.graph().nodes.iter().filter(|node| node.record > identity.record) {
        if let Some(Action::Info(_)) = node.action() {
            found
                .add(node.record, "the game ignores an Action 14 after the Action 8")
                .related(identity.record, "it stops looking here");
        }
    }
}
