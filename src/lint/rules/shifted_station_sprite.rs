//! The rule `shifted-station-sprite`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "shifted-station-sprite",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A station draws one of the game's sprites, which becomes another on monorail and maglev.",
    page: "The game adds 82 for monorail and 164 for maglev to each of its own sprites in a station's layout. \
        That suits tracks and platforms, and turns anything else into an unrelated picture. It adds nothing to a \
        sprite that has a register added to it, even one that holds 0.",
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
