//! The rule `surplus-sprites`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::{Replaced, Statement};
use crate::spec::{Fit, SPRITE_BLOCKS};

pub const RULE: Rule = Rule {
    name: "surplus-sprites",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A `replacenew` block runs past the end of what it replaces.",
    page: "The game skips the sprites that are too many.",
    failing: Example(r#"replacenew(ROAD_WAYPOINTS, "art.png", 3) { [0, 0, 2, 2, 0, 0] [2, 0, 2, 2, 0, 0] }"#),
    passing: Example(r#"replacenew(ROAD_WAYPOINTS, "art.png", 2) { [0, 0, 2, 2, 0, 0] [2, 0, 2, 2, 0, 0] }"#),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for act in subject.acts() {
        let Statement::Replacement(replacement) = act.statement else { continue };
        let Replaced::Extra(block, offset) = replacement.target else { continue };
        // Several names stand for shorter forms of one block.
        let room =
            SPRITE_BLOCKS.iter().filter(|other| other.kind == block.kind).map(|other| other.count).max().unwrap_or(0);
        let end = usize::from(offset) + subject.model.sprite_lists[replacement.sprites].len();
        if block.fit != Fit::Any && end > room.into() {
            report.add(
                replacement.span,
                format!("`{}` has room for {room} sprites, but this reaches to {end}", block.name),
            );
        }
    }
}
