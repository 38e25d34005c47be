//! The rule `id-beyond-limit`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "id-beyond-limit",
    topic: Topic::Items,
    level: Level::Deny,
    summary: "An item's id is higher than the game allows.",
    page: "The file format has room for the id, but the game refuses it and disables the NewGRF.",
    failing: Example("item(FEAT_AIRPORTTILES, apron, 255) { property { substitute: 0; } }"),
    passing: Example("item(FEAT_AIRPORTTILES, apron, 254) { property { substitute: 0; } }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (played, said) in grf.complaints(Fault::IdBeyondLimit).filter(|(_, said)| !grf.suits_patchpack(said)) {
        found.add_complaint(played, said);
    }
}
