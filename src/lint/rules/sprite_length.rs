//! The rule `sprite-length`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "sprite-length",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A pseudo-sprite's stated length is not its real one.",
    page: "The real length is written. The difference often means that a byte was lost or added. `0` stands for any \
        length.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d1
1 * 7 08 08 "EX01" "A" 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d1
1 * 9 08 08 "EX01" "A" 00 00"#,
    ),
    check: Check::InPhase,
};
