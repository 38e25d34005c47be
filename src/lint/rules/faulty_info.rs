//! The rule `faulty-info`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "faulty-info",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A node of Action 14 is unknown, or has a size or a value that the game does not take.",
    page: "The game ignores the node. Containers beside `INFO` belong to other programs, and are not checked.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 14 "C" "INFO" "B" "VRSN" \w1 02 00 00
-1 * 0 08 08 "EX01" "A" 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 14 "C" "INFO" "B" "VRSN" \w4 \d2 00 00
-1 * 0 08 08 "EX01" "A" 00 00"#,
    ),
    check: Check::InPhase,
};
