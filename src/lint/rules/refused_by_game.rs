//! The rule `refused-by-game`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "refused-by-game",
    topic: Topic::Loading,
    level: Level::Deny,
    summary: "The game disables the NewGRF while it loads.",
    page: "This rule reports the reasons that have no rule of their own. A list may have more than 16 cargos. The \
        NewGRF may copy a layout that does not exist, or set a property of a sound that does not exist. A road type \
        and a tram type may have the same label. There may be more sprites, ids or track types than the game has room \
        for. A translation table may not start at 0, or a station's layout may have a wrong value for variable 10. A \
        NewGRF that stops itself, with `error(FATAL, ...)` or `exit`, is not reported.",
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
