//! The rule `swapped-variable`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::spec::Reading;

pub const RULE: Rule = Rule {
    name: "swapped-variable",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A road stop's variable answers another question than its name says.",
    page: "The game tells whose road stop a nearby tile is with two bits: 0 for its own, 1 for this NewGRF's, 2 for \
        another's. nmlc compares `nearby_tile_same_grf` with 0, `nearby_tile_other_grf` with 1 and \
        `nearby_tile_original_gfx` with 2, and grfc writes the same bytes. Compare the bits yourself.",
    failing: Example(
        "switch(FEAT_ROADSTOPS, SELF, pace, nearby_tile_same_grf(1, 0)) { 1: return 2; return 4; }
item(FEAT_ROADSTOPS, stop) { graphics { anim_speed: pace; } }",
    ),
    passing: Example(
        "switch(FEAT_ROADSTOPS, SELF, pace, getbits(nearby_tile_road_stop_info(1, 0), 8, 2)) { 1: return 2; return 4; }
item(FEAT_ROADSTOPS, stop) { graphics { anim_speed: pace; } }",
    ),
    check: Check::Always(check),
};

/// By the number that the game gives.
const OWNERS: [&str; 3] = ["nearby_tile_original_gfx", "nearby_tile_same_grf", "nearby_tile_other_grf"];

fn check(subject: &Subject, report: &mut Report) {
    for read in subject.model.values.variables.iter() {
        if let Some(row) = read.row
            && let Reading::Equals(compared) = row.reading
            && let Some(meant) = OWNERS.iter().position(|name| *name == row.name)
            && meant != compared as usize
        {
            report
                .add(read.span, format!("`{}` tells what `{}` should", row.name, OWNERS[compared as usize]))
                .note(format!("write `getbits(nearby_tile_road_stop_info(x, y), 8, 2) == {meant}`"));
        }
    }
}
