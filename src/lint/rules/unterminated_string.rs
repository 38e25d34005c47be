//! The rule `unterminated-string`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "unterminated-string",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A string has no 00 at its end, or Action 8 lacks its description.",
    page: "Depending on its release, the game drops the last character or takes the string as it is.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 04 00 7F 01 00 "Engine""#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 04 00 7F 01 00 "Engine" 00"#,
    ),
    check: Check::InPhase,
};
