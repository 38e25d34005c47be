//! The rule `refused-by-game`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "refused-by-game",
    topic: Topic::Loading,
    level: Level::Deny,
    summary: "The game disables the NewGRF while it loads.",
    page: "These are the reasons that have no rule of their own: a list of more than 16 cargos, a copy of a \
        layout or a property of a sound that does not exist, one label for a road and a tram type, more sprites, ids \
        or track types than there is room for, a translation table that does not start at 0, and a wrong value for \
        variable 10 in a station's layout. A NewGRF that stops itself, with `error(FATAL, ...)` or `exit`, is not at \
        fault.",
    failing: Example("param[0] = reserve_sprites(16000);"),
    passing: Example("param[0] = reserve_sprites(160);"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    found.relay(grf, Fault::Refused);
    // The rules about an action's form cannot tell whether the game comes to it. What an Action 6 writes
    // into it may be a parameter that only the right value was ever meant for.
    for (played, said) in grf.complaints(Fault::Malformed).filter(|(_, said)| said.is_fatal && said.place.record > 0) {
        let node = grf.graph().node(said.place.record);
        if (node.record != said.place.record || node.guards.is_some())
            && node.fills.is_empty()
            && !grf.suits_patchpack(said)
        {
            found.add_complaint(played, said);
        }
    }
}
