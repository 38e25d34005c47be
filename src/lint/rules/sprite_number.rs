//! The rule `sprite-number`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "sprite-number",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A sprite's number is not its place in the file.",
    page: "The number is not stored in the .grf, but other tools and people rely on it. `-1` stands for any number.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d1
5 * 9 08 08 "EX01" "A" 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d1
1 * 9 08 08 "EX01" "A" 00 00"#,
    ),
    check: Check::InPhase,
};
