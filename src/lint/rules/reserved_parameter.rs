//! The rule `reserved-parameter`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "reserved-parameter",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "A parameter above 63 is used by its number.",
    page: "Parameters 64 to 127 hold named parameters and passing values, and any statement may overwrite them. Those \
        above are the game's variables. Give the parameter a name instead.",
    failing: Example("param[100] = 1;"),
    passing: Example("param[10] = 1;"),
    check: Check::InPhase,
};
