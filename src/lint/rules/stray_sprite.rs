//! The rule `stray-sprite`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "stray-sprite",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A real sprite that can be skipped belongs to no action.",
    page: "The game disables the NewGRF if it gets there. Where no skip can pass over the sprite, this is an error.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 83 01 \7= 00 01
-1 art.png 8bpp 0 0 8 8 0 0 normal"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 0A 01 01 \w1576
-1 art.png 8bpp 0 0 8 8 0 0 normal"#,
    ),
    check: Check::InPhase,
};
