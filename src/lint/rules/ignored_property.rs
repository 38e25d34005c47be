//! The rule `ignored-property`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "ignored-property",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A name is given as a number.",
    page: "The name of a vehicle, or of a station below 256, is written as text and so must be `string(NAME)`. A number \
        sets nothing.",
    failing: Example(
        "item(FEAT_TRAINS, engine) {
    property { name: 5; }
}",
    ),
    passing: Example(
        "item(FEAT_TRAINS, engine) {
    property { name: string(STR_NAME); }
}",
    ),
    check: Check::InPhase,
};
