//! The rule `warning-directive`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "warning-directive",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A `#warning` line was reached.",
    page: "The text of the message comes from that line.",
    failing: Example("#warning The ships are not finished"),
    passing: Example(
        "#ifdef SHIPS
#warning The ships are not finished
#endif",
    ),
    check: Check::InPhase,
};
