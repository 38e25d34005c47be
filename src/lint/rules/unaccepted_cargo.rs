//! The rule `unaccepted-cargo`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{IndustryTiles, ItemId, Runner, Side, Situation};
use crate::inspect::run::SUMMARY;
use crate::lint::answers::{asking, industries};
use crate::spec::Aspect;

pub const RULE: Rule = Rule {
    name: "unaccepted-cargo",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "An industry wants a cargo that its tiles do not accept.",
    page: "A station accepts a cargo only if the tiles around it accept at least 8/8 of that cargo together. Give \
        `INDTILE_FLAG_ACCEPT_ALL` to a tile of each layout, or name the cargo in its `accepted_cargos`. An industry \
        without `layouts` has the tiles of its substitute. Layouts with tiles that decide by a callback are not \
        checked.",
    failing: Example(
        "cargotable { COAL, WOOD }\n\
         item(FEAT_INDUSTRYTILES, yard) { property { substitute: 0; accepted_cargos: [[COAL, 8]]; } }\n\
         tilelayout small { 0, 0: yard; }\n\
         item(FEAT_INDUSTRIES, plant) {\n    \
             property { substitute: 1; layouts: [small]; cargo_types: [accept_cargo(\"WOOD\")]; }\n\
         }",
    ),
    passing: Example(
        "cargotable { COAL, WOOD }\n\
         item(FEAT_INDUSTRYTILES, yard) { property { substitute: 0; accepted_cargos: [[WOOD, 8]]; } }\n\
         tilelayout small { 0, 0: yard; }\n\
         item(FEAT_INDUSTRIES, plant) {\n    \
             property { substitute: 1; layouts: [small]; cargo_types: [accept_cargo(\"WOOD\")]; }\n\
         }",
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let situation = Situation::default();
    for played in grf.games().filter(|played| industries(played).next().is_some()) {
        let game = &played.game;
        let (tiles, mut runner) = (IndustryTiles::new(&game.world), Runner::new(&game.world, &situation));
        for index in industries(played) {
            let item = ItemId::Industry(index);
            for (cargo, (layout, eighths)) in tiles.shortfalls(index, &runner.chosen_cargos(index, Side::Input).cargos)
            {
                let message =
                    format!("{} wants {}, but its tiles do not accept it", game.title(item), game.cargo_label(cargo));
                found
                    .add(grf.property_place(played, item, Aspect::Accepted), message)
                    .label(match layout {
                        Some(layout) => format!("the tiles of layout {} accept only {eighths}/8 together", layout + 1),
                        None => "it has the tiles of its substitute".to_owned(),
                    })
                    .seen_in(played, &asking(played, item, SUMMARY));
            }
        }
    }
}
