//! The rule `compatible-version`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::spec::Tag;

pub const RULE: Rule = Rule {
    name: "compatible-version",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "`min_compatible_version` is above `version`.",
    page: "`min_compatible_version` is the oldest version that this release can replace in a saved game. It cannot be \
        newer than the release itself, so the game lowers it to `version`.",
    failing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 2; min_compatible_version: 3;
}"#,
    ),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 2; min_compatible_version: 2;
}"#,
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let mut version = None;
    for (record, node) in grf.info_nodes() {
        let at = (record, node.data_range());
        match (node.tag.map(|tag| tag.tag), node.numbers(), &version) {
            (Some(Tag::Version), Some([number, _]), _) => version = Some((number, at)),
            (Some(Tag::MinVersion), Some([least, _]), Some((number, own))) if least > *number => {
                let finding = found.add(at, format!("{least} is above the NewGRF's own version, {number}"));
                match grf.nml.and_then(|nml| nml.model.header.as_ref()?.min_compatible_version) {
                    Some((_, span)) => finding.shown_at(span).note("the game takes the version instead"),
                    None => finding.related(own.clone(), "the game takes this instead"),
                };
            }
            (Some(Tag::MinVersion), Some([(1..), _]), None) => {
                found.add(at, "the game ignores this, since no version comes before it");
            }
            _ => {}
        }
    }
}
