//! The rule `unknown-grammar`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::Fault;
use crate::grf::actions::Action;

pub const RULE: Rule = Rule {
    name: "unknown-grammar",
    topic: Topic::Strings,
    level: Level::Warn,
    summary: "A language has a gender or a case that the game does not know for it.",
    page: "The game matches the names of `##gender` and `##case` with those of its own translation, and \
        ignores any others. A choice for such a gender or case is never taken. Use the game's names, or tie yours to \
        them with `##map_gender` and `##map_case`.",
    failing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
##gender m f n
STR_NAME :Beispiel",
    ),
    passing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
##gender m w n
STR_NAME :Beispiel",
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (played, said) in grf.complaints(Fault::UnknownGrammar) {
        let finding = found.add_complaint(played, said);
        // In NML it comes from a line of a language file.
        if let (Some(source), Some(Action::Properties { first, properties, .. })) =
            (grf.nml, grf.graph().node(said.place.record).action())
            && let Some(property) =
                properties.iter().rfind(|property| property.number.range().end <= said.place.bytes.start)
            && let Some(span) = source.languages.grammar_span(first.byte(), property.number.byte())
        {
            finding.shown_at(span);
        }
    }
}
