//! The rule `vehicle-views`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::BlockKind;
use crate::spec::{Feature, VEHICLE_SPRITES};

pub const RULE: Rule = Rule {
    name: "vehicle-views",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A vehicle's sprite set does not have 1, 2, 4 or 8 sprites.",
    page: "A vehicle has 8 directions, and the game repeats a shorter set to fill them. With any other number of \
        sprites, some directions get the wrong view.",
    failing: Example(
        r#"spriteset(views, "art.png") { [0, 0, 2, 2, 0, 0] [2, 0, 2, 2, 0, 0] [4, 0, 2, 2, 0, 0] }
item(FEAT_SHIPS, ferry) { graphics { default: views; } }"#,
    ),
    passing: Example(
        r#"spriteset(views, "art.png") { [0, 0, 2, 2, 0, 0] [2, 0, 2, 2, 0, 0] [4, 0, 2, 2, 0, 0] [6, 0, 2, 2, 0, 0] }
item(FEAT_SHIPS, ferry) { graphics { default: views; } }"#,
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for block in subject.model.blocks.iter() {
        if let BlockKind::SpriteSet(sprites) = block.kind
            && let count @ 1.. = subject.model.sprite_lists[sprites].len()
            && !VEHICLE_SPRITES.contains(&count)
            && block.users.iter().any(Feature::is_vehicle)
        {
            report.add(
                block.name.span,
                format!("`{}` has {count} sprites, but a vehicle has 8 directions", subject.spelling(block.name)),
            );
        }
    }
}
