//! The rule `invalid-house`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "invalid-house",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "The game drops a house, since its tiles do not fit together.",
    page: "A house must have the size of its substitute. Its further tiles must have the next ids, and neither \
        a size nor a population. A tile without a size cannot be available by itself. NML sees to most of this, given \
        the size as the item's fourth argument.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 07 01 01 00 08 07"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 07 01 02 00 08 07 08"#,
    ),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::InvalidHouse)),
};
