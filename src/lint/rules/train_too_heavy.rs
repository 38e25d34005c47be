//! The rule `train-too-heavy`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "train-too-heavy",
    topic: Topic::Items,
    level: Level::Deny,
    summary: "A train's weight is higher than the game can store.",
    page: "The game ignores the high byte of such a weight, and the train becomes light. Spread the weight \
        over articulated parts or wagons.",
    failing: Example("item(FEAT_TRAINS, engine) { property { weight: 1500 ton; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { weight: 1279 ton; } }"),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::TooHeavy)),
};
