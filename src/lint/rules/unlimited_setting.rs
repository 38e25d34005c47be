//! The rule `unlimited-setting`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{Complaint, Fault};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "unlimited-setting",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "A parameter has no limits, and one of its values would cause an error.",
    page: "A player can type any number for a parameter that has no setting, or no `max_value`. With the number that \
        the message names, the game would disable the NewGRF or make a train too light. Give the setting limits, or \
        fix the code that goes wrong with that number.",
    failing: Example("if (param[0] == 7) { param[1] = reserve_sprites(16000); }"),
    passing: Example("if (param[0] == 7) { param[1] = reserve_sprites(160); }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    // What the other games have as well is reported as an error by its own rule.
    let certain = grf.games().filter(|played| !played.variant.is_guessed);
    let mut seen =
        FxHashSet::from_iter(certain.flat_map(|played| &played.game.world.complaints).map(|said| &said.place));
    // A parameter that an Action 6 writes into the very form of an action was meant to have one value only.
    let is_patched = |said: &Complaint| said.place.record > 0 && !grf.graph().node(said.place.record).fills.is_empty();
    let is_own_fault = |said: &Complaint| said.is_error() && !(said.fault == Fault::Malformed && is_patched(said));
    for played in grf.games().filter(|played| played.variant.is_guessed) {
        for said in played.game.world.complaints.iter().filter(|said| is_own_fault(said) && seen.insert(&said.place)) {
            found.add_complaint(played, said);
        }
    }
}
