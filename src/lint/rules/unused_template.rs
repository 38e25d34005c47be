//! The rule `unused-template`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::syntax::tree::StatementKind;

pub const RULE: Rule = Rule {
    name: "unused-template",
    topic: Topic::Unused,
    level: Level::Allow,
    summary: "A template is never used.",
    page: "It costs nothing, and projects often share one file of templates, so this rule is for tidying up.",
    failing: Example("template tile(x) { [x, 0, 2, 2, 0, 0] }"),
    passing: Example(
        r#"template tile(x) { [x, 0, 2, 2, 0, 0] }
replace(3981, "art.png") { tile(0) }"#,
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for statement in subject.tree.statements.iter() {
        if let StatementKind::Template(name, ..) = statement.kind
            && subject.is_unused(name)
        {
            report.add(name.span, format!("the template `{}` is not used", subject.spelling(name)));
        }
    }
}
