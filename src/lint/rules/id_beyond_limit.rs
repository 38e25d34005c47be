//! The rule `id-beyond-limit`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "id-beyond-limit",
    topic: Topic::Items,
    level: Level::Deny,
    summary: "An item's id is higher than the game takes.",
    page: "The file format has room for the id, but the game refuses it and disables the NewGRF.",
    failing: Example("item(FEAT_AIRPORTTILES, apron, 255) { property { substitute: 0; } }"),
    passing: Example("item(FEAT_AIRPORTTILES, apron, 254) { property { substitute: 0; } }"),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::IdBeyondLimit)),
};
