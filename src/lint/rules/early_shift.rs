//! The rule `early-shift`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "early-shift",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A shift is done before the sum that it was written after.",
    page: "The game can shift, mask and add to a variable in one step, in that order. nmlc packs `(variable + n) >> \
        bits` into that step, and grfc writes the same bytes, so the shift comes first. Put the sum in a register to \
        keep the order.",
    failing: Example(
        "switch(FEAT_TRAINS, SELF, cost, (cargo_subtype + 4) >> 3) { return; }
item(FEAT_TRAINS, engine) { graphics { cost_factor: cost; } }",
    ),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, cost, [STORE_TEMP(cargo_subtype + 4, 0), LOAD_TEMP(0) >> 3]) { return; }
item(FEAT_TRAINS, engine) { graphics { cost_factor: cost; } }",
    ),
    check: Check::InPhase,
};
