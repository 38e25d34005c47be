//! The rule `surplus-sprites`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::Action;
use crate::spec::{Fit, SPRITE_BLOCKS};

pub const RULE: Rule = Rule {
    name: "surplus-sprites",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A `replacenew` block has sprites beyond the last one that can be replaced.",
    page: "The game skips the extra sprites.",
    failing: Example(r#"replacenew(ROAD_WAYPOINTS, "art.png", 3) { [0, 0, 2, 2, 0, 0] [2, 0, 2, 2, 0, 0] }"#),
    passing: Example(r#"replacenew(ROAD_WAYPOINTS, "art.png", 2) { [0, 0, 2, 2, 0, 0] [2, 0, 2, 2, 0, 0] }"#),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (node, action) in grf.actions() {
        let Action::ReplaceAdded { kind, count, offset } = *action else { continue };
        // Several names stand for shorter forms of one block.
        let blocks = SPRITE_BLOCKS.iter().filter(|block| block.kind == kind.byte());
        if let Some(block) = blocks.max_by_key(|block| block.count).filter(|block| block.fit != Fit::Any)
            && let Some(end) = offset.unwrap_or_default().known().zip(count.known()).map(|(first, count)| first + count)
            && end > block.count.into()
        {
            found.add(
                (node.record, count),
                format!("{} has only {} sprites, but this block goes up to {end}", block.name, block.count),
            );
        }
    }
}
