//! The rule `ignored-graphics`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::Purpose;

pub const RULE: Rule = Rule {
    name: "ignored-graphics",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A house has graphics for a tile that a house of its size does not have.",
    page: "These graphics are left out. The size of a house is the fourth argument of `item`.",
    failing: Example(
        "spritelayout lawn { ground { sprite: GROUNDSPRITE_NORMAL; } }
item(FEAT_HOUSES, cottage) { graphics { graphics_north: lawn; graphics_east: lawn; } }",
    ),
    passing: Example(
        "spritelayout lawn { ground { sprite: GROUNDSPRITE_NORMAL; } }
item(FEAT_HOUSES, cottage, -1, HOUSE_SIZE_1X2) { graphics { graphics_north: lawn; graphics_east: lawn; } }",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for graphics in subject.graphics() {
        let tiles = subject.model.items[graphics.item].tiles();
        for entry in &graphics.entries {
            if let Purpose::Named([row, ..]) = entry.purpose
                && row.tile.is_some_and(|tile| !tiles.contains(&tile))
            {
                report.add(entry.key, format!("a house of this size has no tile for `{}`", row.name));
            }
        }
    }
}
