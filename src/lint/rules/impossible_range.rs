//! The rule `impossible-range`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "impossible-range",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "The value of a switch can never be in one of its ranges.",
    page: "The value has too few bits, or is masked or divided, so the range never matches. Perhaps the range was \
        written for another variable.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, cargo_subtype % 4) { 4: return 40; return 20; }"),
    passing: Example("switch(FEAT_TRAINS, SELF, cost, cargo_subtype % 4) { 0: return 40; return 20; }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for (_, switch) in subject.switches().filter(|(_, switch)| !switch.ranges.is_empty()) {
        // A macro often switches on a constant, to pick one of its ranges.
        let value = Some(switch.value.value).filter(|value| value.int().is_none());
        let Some(greatest) = value.and_then(|value| subject.model.values.upper_bound(value)) else { continue };
        if let Some((.., range)) = subject.ranges(switch).find(|&(low, high, _)| greatest < low && low <= high) {
            report
                .add(range.span, format!("this never matches, as the value goes from 0 to {greatest}"))
                .related(switch.value.span, "the value");
        }
    }
}
