//! The rule `path-case`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "path-case",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A path and the file's real name differ in capital and small letters.",
    page: "grfc finds the file on any system, but other tools find it only on systems that ignore this difference, \
        such as Windows.",
    failing: Example(r#"replace(3981, "Art.png") { [0, 0, 2, 2, 0, 0] }"#),
    passing: Example(r#"replace(3981, "art.png") { [0, 0, 2, 2, 0, 0] }"#),
    check: Check::InPhase,
};
