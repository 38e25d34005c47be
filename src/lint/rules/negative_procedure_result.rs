//! The rule `negative-procedure-result`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::spec::Results;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "negative-procedure-result",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A switch that is called in an expression returns a negative number.",
    page: "Such a switch is a procedure. Its result has 15 bits and is never negative, so the caller sees -7 as 32761. \
        Add a number in the procedure and subtract it in the caller, or pass the value in a register.",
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
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let mut said = FxHashSet::default();
    for (ending, _, value) in grf.answers().numbers().filter(|(ending, ..)| ending.is_procedure && ending.is_used) {
        let negative = grf.negative(ending, value);
        if let Some(number) = negative.filter(|_| said.insert(ending.place)) {
            found
                .add(ending.place, "a procedure cannot return a negative number")
                .label(format!("its caller sees {number} as {}", number & i32::from(Results::MOST)))
                .on_way(grf, ending.way);
        }
    }
}
