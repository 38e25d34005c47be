//! The rule `reserved-grfid`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::Action;

pub const RULE: Rule = Rule {
    name: "reserved-grfid",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "The GRF id is one that the game reserves.",
    page: "An id that starts with the byte FF marks a part of a base set, and the game leaves it out of the NewGRF \
        list. A file whose id is 0 is not listed either. The extra files of base sets, whose ids start with `\\FFOT`, \
        are not reported.",
    failing: Example(
        r#"grf {
    grfid: "\FFEX1"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
}"#,
    ),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
}"#,
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (node, action) in grf.actions() {
        let Action::Identity { id, .. } = *action else { continue };
        match id.known().map(u32::to_le_bytes) {
            Some([0xFF, b'O', b'T', _]) => {}
            Some([0xFF, ..]) => {
                let message = "an id that starts with FF is for base sets, and hides the NewGRF from the list";
                found.add((node.record, id), message).is(Detail::BaseSet);
            }
            Some([0, 0, 0, 0]) => _ = found.add((node.record, id), "the game ignores a NewGRF whose id is 0"),
            _ => {}
        }
    }
}
