//! The rule `wild-jump`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "wild-jump",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A skip ends past the end of the file, or among the sprites of another action.",
    page: "A number for which there is no Action 10 counts sprites, so a missing label shows as this. Real sprites \
        count too, and the game disables the NewGRF if it lands on one.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 83 01 \7= 00 20
-1 * 0 0C 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 83 01 \7= 00 20
-1 * 0 0C 00
-1 * 0 10 20"#,
    ),
    check: Check::InPhase,
};
