//! The rule `result-overflow`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::nml::lower::RESULTS;
use crate::spec::Results;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "result-overflow",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A result can need more than 15 bits.",
    page: "A callback or procedure returns only the lowest 15 bits of a number. The rule follows branches, registers, \
        procedures and the values of settings. A plain constant that does not fit is an error.",
    failing: Example("item(FEAT_TRAINS, engine) { graphics { power: build_year > 2000 ? 50000 : 9000; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { graphics { power: build_year > 2000 ? 30000 : 9000; } }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let (mut said, most) = (FxHashSet::default(), i32::from(Results::MOST));
    for (ending, question, value) in grf.answers().numbers() {
        // A list of valid results tells more than this rule can.
        let is_open =
            ending.is_procedure || question.row.results.valid == Results::ANY.valid && question.callback() != 0;
        let most = if question.row.results.is_signed && !ending.is_procedure && value.known().is_none() {
            most / 2
        } else {
            most
        };
        if let Some(number) = value.example(|number| number > most || number < *RESULTS.start())
            && is_open
            && ending.is_used
            && !value.is_failure
            && said.insert(ending.place)
        {
            let read = if most < Results::MOST.into() { number << 17 >> 17 } else { number & most };
            found
                .add(ending.place, format!("a result has 15 bits, so {number} becomes {read}"))
                .on_way(grf, ending.way);
        }
    }
}
