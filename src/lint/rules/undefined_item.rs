//! The rule `undefined-item`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "undefined-item",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "Graphics, a name or a layout are for an item that does not exist yet.",
    page: "An item is created by its `substitute`, `class` or `label`. The game ignores what comes before that \
        property. It also ignores what is meant for an item that a condition has skipped. The tiles of an industry or \
        an airport must come before its `layouts`.",
    failing: Example(
        "spritelayout lawn { ground { sprite: GROUNDSPRITE_NORMAL; } }
item(FEAT_HOUSES, cottage) { graphics { lawn; } property { substitute: 6; } }",
    ),
    passing: Example(
        "spritelayout lawn { ground { sprite: GROUNDSPRITE_NORMAL; } }
item(FEAT_HOUSES, cottage) { property { substitute: 6; } graphics { lawn; } }",
    ),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::UndefinedItem)),
};
