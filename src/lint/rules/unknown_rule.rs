//! The rule `unknown-rule`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "unknown-rule",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A `grfc:` comment names a rule that does not exist.",
    page: "The comment has no effect. grfc reads these comments only in files that have a warning.",
    failing: Example(
        "// grfc: allow(unused-constants)
const SPARE = 1;
#warning Not finished",
    ),
    passing: Example(
        "// grfc: allow(unused-constant)
const SPARE = 1;
#warning Not finished",
    ),
    check: Check::InPhase,
};
