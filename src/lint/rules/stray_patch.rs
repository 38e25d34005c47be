//! The rule `stray-patch`.

use super::{Check, Example, Level, Rule, Topic};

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
    check: Check::InPhase,
};
