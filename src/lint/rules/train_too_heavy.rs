//! The rule `train-too-heavy`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::spec::Feature;

pub const RULE: Rule = Rule {
    name: "train-too-heavy",
    topic: Topic::Items,
    level: Level::Deny,
    summary: "A train weighs more than the game can hold.",
    page: "The game ignores the high byte of such a weight, and the train becomes light. Spread the weight over \
        articulated parts or wagons.",
    failing: Example("item(FEAT_TRAINS, engine) { property { weight: 1500 ton; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { weight: 1279 ton; } }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for (feature, property) in subject.properties() {
        // Beyond a word it cannot be written, which is an error already.
        if let (Feature::Trains, Some(weight @ ..=0xFFFF), Some((_, most))) =
            (feature, property.value.value.int(), property.rows[0].range)
            && i64::from(weight) > most
            && property.rows[0].name == "weight"
        {
            report
                .add(property.value.span, format!("a train can weigh at most {most} t, but this is {weight} t"))
                .label(format!("the game would make it {} t", weight & 0xFF));
        }
    }
}
