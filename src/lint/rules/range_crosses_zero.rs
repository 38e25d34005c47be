//! The rule `range-crosses-zero`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::Value;

pub const RULE: Rule = Rule {
    name: "range-crosses-zero",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A range goes from a negative number to one that is not.",
    page: "The game compares without a sign, so the lower bound is the greater one and the range matches nothing, not \
        even 0. Write it as two ranges.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, build_year - 1950) { -5..5: return 40; return 20; }"),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, cost, build_year - 1950) { -5..-1: return 40; 0..5: return 40; return 20; }",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for range in subject.model.ranges.iter() {
        let (Value::Int(..0), Value::Int(0..)) = (range.low, range.high) else { continue };
        let said = report.add(range.span, "this range crosses zero, and so matches nothing");
        said.note("the game compares without a sign");
        // The result is copied, and a macro in it would be copied as its expansion.
        if let Some((low, high)) = subject.text(range.span).split_once("..")
            && subject.sources.is_verbatim(range.outcome.span)
        {
            let result =
                range.outcome.value.map_or(String::new(), |_| format!(" {}", subject.text(range.outcome.span)));
            said.fix("split it in two", range.span, format!("{low}..-1: return{result}; 0..{high}"));
        }
    }
}
