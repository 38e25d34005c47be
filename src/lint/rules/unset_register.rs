//! The rule `unset-register`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "unset-register",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A register is read, but nothing stores a value in it before that.",
    page: "The game clears the temporary registers before each callback or drawing, so the read gives 0. What another \
        callback stored is gone.",
    failing: Example(
        "switch(FEAT_TRAINS, SELF, cost, LOAD_TEMP(3) + 10) { return; }
item(FEAT_TRAINS, engine) { graphics { cost_factor: cost; } }",
    ),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, cost, [STORE_TEMP(build_year / 100, 3), LOAD_TEMP(3) + 10]) { return; }
item(FEAT_TRAINS, engine) { graphics { cost_factor: cost; } }",
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for &(register, span) in &subject.flow().unset {
        report
            .add(span, format!("register {register} is read, but nothing stores a value in it before this"))
            .label("it is always 0");
    }
}
