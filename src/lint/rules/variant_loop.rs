//! The rule `variant-loop`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "variant-loop",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A vehicle is a variant of itself, directly or through others.",
    page: "OpenTTD 15 takes one vehicle of the loop out of its group. OpenTTD 14 can hang while it loads. The \
        head of a group has no `variant_group`.",
    failing: Example(
        "item(FEAT_TRAINS, red, 200) { property { variant_group: 201; } }
item(FEAT_TRAINS, blue, 201) { property { variant_group: 200; } }",
    ),
    passing: Example(
        "item(FEAT_TRAINS, red, 200) { property { variant_group: 201; } }
item(FEAT_TRAINS, blue, 201) { property { cost_factor: 1; } }",
    ),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::VariantLoop)),
};
