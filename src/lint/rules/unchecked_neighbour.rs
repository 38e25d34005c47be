//! The rule `unchecked-neighbour`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "unchecked-neighbour",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A switch reads a nearby station tile, and does not check that there is one.",
    page: "If the nearby tile is not a rail station or road stop, the game sets every bit of its answer. So \
        `nearby_tile_same_station`, `nearby_tile_perpendicular` and similar variables are 1 there. Check \
        `nearby_tile_is_station` or `nearby_tile_is_road_stop` as well.",
    failing: Example(
        r#"switch(FEAT_STATIONS, SELF, pace, nearby_tile_same_station(1, 0)) { 1: return 2; return 4; }
item(FEAT_STATIONS, halt) { property { class: "HALT"; } graphics { anim_speed: pace; } }"#,
    ),
    passing: Example(
        r#"switch(FEAT_STATIONS, SELF, pace, nearby_tile_is_station(1, 0) && nearby_tile_same_station(1, 0)) { 1: return 2; return 4; }
item(FEAT_STATIONS, halt) { property { class: "HALT"; } graphics { anim_speed: pace; } }"#,
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    // Folding copies a variable, so one place can be here several times.
    let mut seen = FxHashSet::default();
    for read in subject.model.values.variables.iter() {
        if let Some(row) = read.row
            && let Some(guard) = row.valid_if
            && subject.tree.names.get(guard).is_none()
            && seen.insert(read.span)
        {
            report
                .add(read.span, format!("`{}` has all its bits set where there is no such neighbour", row.name))
                .note(format!("ask `{guard}` as well"));
        }
    }
}
