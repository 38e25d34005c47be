//! The rule `negative-procedure-result`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::lint::flow::Asked;
use crate::nml::model::{Located, Node, Values};
use crate::spec::Reading;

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
    let message = "a procedure cannot return a negative number";
    for ending in subject.flow().endings.iter().filter(|ending| ending.asked.contains(Asked::VALUE)) {
        let Located { value, span } = ending.result;
        if let Some(number) = subject.possible_constant(value, |number| number < 0) {
            report.add(span, message).label(format!("its caller sees {number} as {}", number & 0x7FFF));
        } else if is_signed_variable(&subject.model.values, ending.result) {
            report.add(span, message).label("this variable has a sign, which its caller does not get");
        }
    }
}

/// The sign is put on by arithmetic around the variable, which has no span of its own.
fn is_signed_variable(values: &Values, result: Located) -> bool {
    let mut is_signed = false;
    values.walk(result.value, &mut |part| {
        if let Some(Node::Variable(id)) = values.node(part) {
            let read = &values.variables[id];
            is_signed |= read.span == result.span && read.row.is_some_and(|row| row.reading == Reading::Signed);
        }
        matches!(values.node(part), Some(Node::Binary(..)))
    });
    is_signed
}
