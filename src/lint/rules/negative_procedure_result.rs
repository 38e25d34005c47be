//! The rule `negative-procedure-result`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::lint::flow::Asked;
use crate::nml::model::{Node, Value};

pub const RULE: Rule = Rule {
    name: "negative-procedure-result",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A switch that is called in an expression returns a negative number.",
    page: "A procedure hands back 15 bits without a sign, so its caller sees -7 as 32761. Add an offset in the \
        procedure and take it off in the caller, or pass the value in a register.",
    failing: Example(
        "switch(FEAT_TRAINS, SELF, bonus, build_year) { 0..1949: return -7; return 7; }
switch(FEAT_TRAINS, SELF, cost, max(50 + bonus(), 45)) { return; }
item(FEAT_TRAINS, engine) { graphics { cost_factor: cost; } }",
    ),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, bonus, build_year) { 0..1949: return 0; return 14; }
switch(FEAT_TRAINS, SELF, cost, max(43 + bonus(), 45)) { return; }
item(FEAT_TRAINS, engine) { graphics { cost_factor: cost; } }",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for ending in subject.flow().endings.iter().filter(|ending| ending.asked.contains(Asked::VALUE)) {
        if let Some(number) = negative(subject, ending.result.value) {
            report
                .add(ending.result.span, "a procedure cannot return a negative number")
                .label(format!("its caller sees {number} as {}", number & 0x7FFF));
        }
    }
}

fn negative(subject: &Subject, value: Value) -> Option<i32> {
    match subject.model.values.node(value) {
        Some(Node::Ternary(_, then, otherwise)) => {
            [then, otherwise].into_iter().find_map(|branch| branch.int().filter(|&number| number < 0))
        }
        _ => value.int().filter(|&number| number < 0),
    }
}
