//! The rule `missing-version`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "missing-version",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "The `grf` block lacks `version` or `min_compatible_version`.",
    page: "A missing number counts as 0. The game uses these numbers to find the newest release of a NewGRF, and to \
        know whether it can replace an older release in a saved game.",
    failing: Example(r#"grf { grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC); }"#),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
}"#,
    ),
    check: Check::InPhase,
};
