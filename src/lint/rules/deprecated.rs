//! The rule `deprecated`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "deprecated",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "An old name or form is used, and there is a newer one.",
    page: "It still works. Where the new name means exactly the same, `--fix` puts it in.",
    failing: Example(
        "cargotable { COAL }
produce(dig, 0, 0, 0, 8, 0)",
    ),
    passing: Example(
        "cargotable { COAL }
produce(dig, [], [COAL: 8;])",
    ),
    check: Check::InPhase,
};
