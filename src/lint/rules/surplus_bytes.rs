//! The rule `surplus-bytes`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "surplus-bytes",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action has bytes after its end.",
    page: "The game ignores them. Usually a count is too low, or a value has more bytes than its property takes.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 01 01 00  09 \w160  0B \w900"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 02 01 00  09 \w160  0B \w900"#,
    ),
    check: Check::InPhase,
};
