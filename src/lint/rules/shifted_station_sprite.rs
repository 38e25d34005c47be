//! The rule `shifted-station-sprite`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "shifted-station-sprite",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A station uses one of the game's sprites, and will show a different one on monorail and maglev.",
    page: "The game adds 82 for monorail and 164 for maglev to the number of each of its own sprites in a station's \
        layout. That is right for tracks and platforms, but turns anything else into an unrelated picture. To prevent \
        it, add a register to the sprite's number. The register may hold 0.",
    failing: Example(
        r#"spritelayout paved { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_STATIONS, forecourt) {
    property { class: "YARD"; name: string(STR_NAME); }
    graphics { sprite_layouts: [paved, paved]; }
}"#,
    ),
    passing: Example(
        r#"spritelayout paved { ground { sprite: GROUNDSPRITE_CONCRETE + LOAD_TEMP(0); } }
item(FEAT_STATIONS, forecourt) {
    property { class: "YARD"; name: string(STR_NAME); }
    graphics { sprite_layouts: [paved, paved]; prepare_layout: [STORE_TEMP(0, 0)]; }
}"#,
    ),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::ShiftedSprite)),
};
