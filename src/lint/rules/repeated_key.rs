//! The rule `repeated-key`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "repeated-key",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "The `grf` block gives a key twice.",
    page: "Only the last one counts. Remove the other.",
    failing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1; version: 2;
}"#,
    ),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
}"#,
    ),
    check: Check::InPhase,
};
