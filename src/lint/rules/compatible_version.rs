//! The rule `compatible-version`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "compatible-version",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "`min_compatible_version` is above `version`.",
    page: "A release cannot be too old to stand in for itself, so the game lowers the number to `version`.",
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
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let Some(header) = &subject.model.header else { return };
    if let (Some((version, own)), Some((least, span))) = (header.version, header.min_compatible_version)
        && least > version
    {
        report
            .add(span, format!("{least} is above the NewGRF's own version, {version}"))
            .related(own, "the game takes this instead");
    }
}
