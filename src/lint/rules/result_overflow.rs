//! The rule `result-overflow`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::lower::RESULTS;

pub const RULE: Rule = Rule {
    name: "result-overflow",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A branch of `? :` gives a result that needs more than 15 bits.",
    page: "A callback or procedure hands back only the low 15 bits. A plain constant that does not fit is an error.",
    failing: Example("item(FEAT_TRAINS, engine) { graphics { power: build_year > 2000 ? 50000 : 9000; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { graphics { power: build_year > 2000 ? 30000 : 9000; } }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for ending in subject.flow().endings.iter().filter(|ending| ending.result.value.int().is_none()) {
        if let Some(number) = subject.possible_constant(ending.result.value, |number| !RESULTS.contains(&number)) {
            report.add(ending.result.span, format!("a result has 15 bits, so {number} becomes {}", number & 0x7FFF));
        }
    }
}
