//! The rule `action-order`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "action-order",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action comes before one that it depends on, or too late.",
    page: "Action 14 counts only before Action 8. Actions that define something belong after Action 8, and an Action \
        3 for wagons after the one for their engines.",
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
    check: Check::InPhase,
};
