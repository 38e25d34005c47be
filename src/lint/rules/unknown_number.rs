//! The rule `unknown-number`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "unknown-number",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action, feature, type, operator, condition or language is one that the game does not have.",
    page: "The game passes over the action, or that part of it. Only a patched or a later game can know the number.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 40 01 01 00  09 \w160"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 01 01 00  09 \w160"#,
    ),
    check: Check::InPhase,
};
