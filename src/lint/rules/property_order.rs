//! The rule `property-order`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "property-order",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A property comes before the one that creates the item.",
    page: "A house, industry or industry tile exists once it has a `substitute`, and an object or road stop once it \
        has a `class`. The game ignores what is set earlier. For some other items it disables the NewGRF, and the rule \
        `missing-property` reports that.",
    failing: Example("item(FEAT_HOUSES, cottage) { property { population: 4; substitute: 6; } }"),
    passing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; population: 4; } }"),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::DefinedLate)),
};
