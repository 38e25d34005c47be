//! The rule `differs-from-nmlc`.

use super::{Check, Example, Level, Rule, Topic};
use crate::spec::Departure;

pub const RULE: Rule = Rule {
    name: Departure::RULE,
    topic: Topic::Source,
    level: Level::Allow,
    summary: "grfc writes other bytes here than nmlc, whose are wrong.",
    page: "With nmlc 0.9.0 the game would not do what the source says in this place, and the message tells what it would \
        do. Nothing needs mending, but the two compilers give different checksums. Deny the rule to keep a source that \
        both build alike.",
    failing: Example("item(FEAT_TRAINS, engine) { property { retire_early: -10; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { retire_early: 246; } }"),
    check: Check::InPhase,
};
