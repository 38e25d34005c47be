//! The rule `invalid-house`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "invalid-house",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "The game drops a house, since its tiles do not fit together.",
    page: "A house must have the same size as its substitute. The other tiles of a large house must have the ids that \
        follow its own, and must have no size and no population. A tile without a size cannot be available by itself. \
        In NML, most of this is done for you if you give the size as the fourth argument of `item`.",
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
