//! The rule `hidden-name`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::lint::sorts::Fault;

pub const RULE: Rule = Rule {
    name: "hidden-name",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A variable of the game hides a `const`, a setting or a parameter of the same name.",
    page: "In a switch, a `graphics` block, a layout or a `produce`, a variable's name always means the variable. Give \
        your constant, setting or parameter another name. Each name is reported once.",
    failing: Example("const max_speed = 120;\nitem(FEAT_TRAINS, engine) { graphics { cargo_age_period: max_speed; } }"),
    passing: Example("const top_speed = 120;\nitem(FEAT_TRAINS, engine) { graphics { cargo_age_period: top_speed; } }"),
    check: Check::Costly(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for mismatch in subject.mismatches() {
        if let Fault::Hidden { definition } = mismatch.fault {
            let span = subject.tree.span(mismatch.expr);
            report
                .add(span, format!("`{}` is the game's variable here", subject.text(span)))
                .related(definition, "it hides this");
        }
    }
}
