//! The rule `repeated-tile`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "repeated-tile",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A tile layout has two tiles in one place.",
    page: "The game drops the whole layout of an industry. In an airport, the later tile is built over the \
        earlier one.",
    failing: Example(
        "tilelayout yard { 0, 0: 1; 0, 1: 2; 0, 1: 3; }
item(FEAT_INDUSTRIES, mine) { property { substitute: 0; layouts: [yard]; } }",
    ),
    passing: Example(
        "tilelayout yard { 0, 0: 1; 0, 1: 2; 1, 1: 3; }
item(FEAT_INDUSTRIES, mine) { property { substitute: 0; layouts: [yard]; } }",
    ),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::RepeatedTile)),
};
