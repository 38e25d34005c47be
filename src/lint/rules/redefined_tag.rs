//! The rule `redefined-tag`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "redefined-tag",
    topic: Topic::Strings,
    level: Level::Warn,
    summary: "A custom tag is defined twice, or hides a string code.",
    page: "The last definition counts in every string.",
    failing: Example(
        "param[0] = 1;
-- custom_tags.txt --
VERSION :1.0
VERSION :1.1",
    ),
    passing: Example(
        "param[0] = 1;
-- custom_tags.txt --
VERSION :1.1",
    ),
    check: Check::InPhase,
};
