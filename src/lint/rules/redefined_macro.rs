//! The rule `redefined-macro`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "redefined-macro",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A macro is defined again, differently.",
    page: "The new text counts from there on. If that is meant, `#undef` the macro first.",
    failing: Example(
        "#define COST 10
#define COST 20",
    ),
    passing: Example(
        "#define COST 10
#undef COST
#define COST 20",
    ),
    check: Check::InPhase,
};
