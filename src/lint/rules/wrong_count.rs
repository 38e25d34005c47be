//! The rule `wrong-count`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "wrong-count",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A count or a size in an action does not fit what follows it.",
    page: "The game reads what is there, which is seldom what was meant: fewer properties or strings than promised, \
        a random switch whose choices are no power of two, or an Action D without its data.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 02 01 00  09 \w160"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 01 01 00  09 \w160"#,
    ),
    check: Check::InPhase,
};
