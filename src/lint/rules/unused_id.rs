//! The rule `unused-id`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "unused-id",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "Nothing uses an Action 2, a sprite set, a list of town names or a label.",
    page: "It only takes room, but often a later action has the wrong id. `//@@USEID2 ID` and `//@@USESET SET` mark \
        one as used.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 40 00 FF 00 00 80"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 40 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    check: Check::InPhase,
};
