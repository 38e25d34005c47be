//! The rule `length-out-of-range`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::lint::flow::Asked;

pub const RULE: Rule = Rule {
    name: "length-out-of-range",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A `length` callback returns a number that is not from 1 to 8.",
    page: "The game shows an error to the player, and the vehicle keeps another length.",
    failing: Example("item(FEAT_TRAINS, engine) { graphics { length: 10; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { graphics { length: 8; } }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for ending in subject.flow().endings.iter().filter(|ending| ending.asked.contains(Asked::LENGTH)) {
        if let Some(length) = ending.result.value.int().filter(|length| !(1..=8).contains(length)) {
            report.add(ending.result.span, format!("a length is from 1 to 8, but this is {length}"));
        }
    }
}
