//! The rule `empty-action`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "empty-action",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action has nothing to do.",
    page: "It sets no properties, names no items or lists no sprites. Often a count was left at 00.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 0E 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 0E 01 "EX02""#,
    ),
    check: Check::InPhase,
};
