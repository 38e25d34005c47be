//! The rule `reserved-parameter`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "reserved-parameter",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "A parameter above 63 is used by its number.",
    page: "The compiler keeps named parameters and temporary values in parameters 64 to 127, so any statement may \
        overwrite them. The numbers above 127 are the game's variables. Give the parameter a name instead.",
    failing: Example("param[100] = 1;"),
    passing: Example("param[10] = 1;"),
    check: Check::InPhase,
};
