//! The rule `reserved-grfid`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "reserved-grfid",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "The GRF id is one that the game sets aside.",
    page: "An id that starts with the byte FF marks a part of a base set, and the game leaves it out of the NewGRF \
        list. A file whose id is 0 is not listed either. The extra files of base sets, whose ids start with `\\FFOT`, are left alone.",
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
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let Some((grfid, span)) = subject.model.header.as_ref().and_then(|header| header.grfid) else { return };
    match grfid.to_le_bytes() {
        [0xFF, b'O', b'T', _] => {}
        [0xFF, ..] => {
            _ = report.add(span, "an id that starts with FF is for base sets, and hides the NewGRF from the list")
        }
        [0, 0, 0, 0] => _ = report.add(span, "the game ignores a NewGRF whose id is 0"),
        _ => {}
    }
}
