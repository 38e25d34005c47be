//! The rule `value-truncated`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "value-truncated",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A number is cut to fit its field.",
    page: "Only the low bits are written, as nmlc writes them, so the game sees another number than the one in the \
        source.",
    failing: Example("param[0] = reserve_sprites(70000);"),
    passing: Example("param[0] = reserve_sprites(700);"),
    check: Check::InPhase,
};
