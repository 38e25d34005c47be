//! The rule `unknown-variable`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "unknown-variable",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action reads or sets a variable that the game does not have there.",
    page: "A switch then takes its first range whatever the value, and Actions 6, 7, 9 and D read all ones.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 5A 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 40 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    check: Check::InPhase,
};
