//! The rule `differs-from-nmlc`.

use super::{Check, Example, Level, Rule, Topic};
use crate::spec::Departure;

pub const RULE: Rule = Rule {
    name: Departure::RULE,
    topic: Topic::Source,
    level: Level::Allow,
    summary: "nmlc writes wrong bytes here, so grfc's output differs from nmlc's.",
    page: "With nmlc 0.9.0 the game would not do what the source says in this place, and the message tells what it \
        would do. You do not need to change anything, but the two compilers give different checksums. Use `--deny \
        differs-from-nmlc` if both must build the same file.",
    failing: Example("item(FEAT_TRAINS, engine) { property { retire_early: -10; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { retire_early: 246; } }"),
    check: Check::InPhase,
};
