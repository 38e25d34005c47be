//! The rule `path-case`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "path-case",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A path differs in letter case from the file's name.",
    page: "grfc finds the file on any system, but other tools find it only where file names ignore case.",
    failing: Example(r#"replace(3981, "Art.png") { [0, 0, 2, 2, 0, 0] }"#),
    passing: Example(r#"replace(3981, "art.png") { [0, 0, 2, 2, 0, 0] }"#),
    check: Check::InPhase,
};
