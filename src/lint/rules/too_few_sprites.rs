//! The rule `too-few-sprites`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::diagnostics::counted;
use crate::nml::model::BlockKind;

pub const RULE: Rule = Rule {
    name: "too-few-sprites",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A sprite set has fewer sprites than a kind of track needs.",
    page: "Each entry in the `graphics` block of a rail, road or tram type needs a fixed number of sprites. If the set \
        has fewer, the game draws the sprites that follow it in the file.",
    failing: Example(
        r#"spriteset(ballast, "art.png") { [0, 0, 2, 2, 0, 0] [2, 0, 2, 2, 0, 0] }
item(FEAT_RAILTYPES, track) { graphics { tunnels: ballast; } }"#,
    ),
    passing: Example(
        r#"spriteset(ballast, "art.png") { [0, 0, 2, 2, 0, 0] [2, 0, 2, 2, 0, 0] [4, 0, 2, 2, 0, 0] [6, 0, 2, 2, 0, 0] }
item(FEAT_RAILTYPES, track) { graphics { tunnels: ballast; } }"#,
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let model = subject.model;
    for ending in subject.flow().endings.iter().filter(|ending| ending.sprites > 0) {
        if let Some((block, _)) = model.values.reference(ending.result.value)
            && let BlockKind::SpriteSet(sprites) = model.blocks[block].kind
            && let count = model.sprite_lists[sprites].len()
            && (1..ending.sprites.into()).contains(&count)
        {
            let name = model.blocks[block].name;
            let message = format!(
                "`{}` has {}, but the game needs {} here",
                subject.spelling(name),
                counted(count, "sprite"),
                ending.sprites
            );
            report.add(ending.result.span, message).related(name.span, "this set");
        }
    }
}
