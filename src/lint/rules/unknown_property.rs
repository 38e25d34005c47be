//! The rule `unknown-property`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "unknown-property",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An Action 0 that can be skipped sets a property that the game does not have.",
    page: "The game disables the NewGRF if it gets there, so the skip must hold in every release that lacks the \
        property. Where no skip can pass over the action, this is an error. Often the value before it has the \
        wrong size.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 A1 04 \7< \dx30000000 01
-1 * 0 00 00 01 01 00  70 01"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 A1 04 \7< \dx30000000 01
-1 * 0 00 00 01 01 00  07 01"#,
    ),
    check: Check::InPhase,
};
