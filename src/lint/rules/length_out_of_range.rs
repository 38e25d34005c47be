//! The rule `length-out-of-range`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::spec::{Answer, Results};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "length-out-of-range",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A `length` callback returns a number that is not from 1 to 8.",
    page: "The game shows an error to the player, and the vehicle keeps another length.",
    failing: Example("item(FEAT_TRAINS, engine) { graphics { length: 10; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { graphics { length: 8; } }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let (results, mut said) = (Results::LENGTH.in_version(grf.file.header.grf_version), FxHashSet::default());
    for (ending, question, value) in grf.answers().numbers() {
        if question.row.answer == Answer::Length
            && !ending.is_procedure
            && let Some(result) = value.refused_by(results)
            && said.insert(ending.source())
        {
            // The file has 8 less the length, in 15 bits.
            let length = 8 - (i32::from(result) << 17 >> 17);
            let finding = found.add(ending.source(), format!("a length is from 1 to 8, but this is {length}"));
            if grf.nml.is_none() {
                finding.label(format!("the length is 8 minus the result, which is {result}"));
            }
            finding.falling_through(ending, question).on_way(grf, ending.way);
        }
    }
}
