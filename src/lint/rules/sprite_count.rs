//! The rule `sprite-count`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "sprite-count",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "The count in the first sprite is not the number of sprites that follow.",
    page: "The game does not read the count, but other tools do. There is also an error with this name, for a block of \
        NML that has the wrong number of sprites.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d7
1 * 9 08 08 "EX01" "A" 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d1
1 * 9 08 08 "EX01" "A" 00 00"#,
    ),
    check: Check::InPhase,
};
