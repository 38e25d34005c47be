//! The rule `unknown-command`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "unknown-command",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A comment in NFO starts with `@@`, but is not one of nforenum's commands.",
    page: "It has no effect.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
//@@WARNING OFF 94"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
//@@WARNING DISABLE 94"#,
    ),
    check: Check::InPhase,
};
