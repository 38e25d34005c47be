//! The rule `unknown-callback`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "unknown-callback",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A switch on variable 0C has a range for a callback that its feature does not have.",
    page: "The range is never taken. The numbers of callbacks are hexadecimal.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 0C 00 FF 01 01 80 28 28 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 0C 00 FF 01 01 80 16 16 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    check: Check::InPhase,
};
