//! The rule `undefined-id`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "undefined-id",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action names an Action 2, a sprite set, a string or an item that is not defined.",
    page: "The game goes on without it: a callback fails, a sprite is a question mark, a text is undefined. All but \
        strings must be defined above their use. `//@@DEFINEID2 FEATURE ID` tells of an Action 2 that an Action 6 \
        makes.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 03 00 01 00 00 01 00"#,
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
