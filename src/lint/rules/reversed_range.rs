//! The rule `reversed-range`.

use super::{Check, Example, Findings, Level, NewGrf, Report, Rule, Subject, Topic};
use crate::nml::model::Value;

pub const RULE: Rule = Rule {
    name: "reversed-range",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A range starts with a higher number than it ends with.",
    page: "No value matches such a range. Write the lower number first.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, build_year) { 1950..1900: return 40; return 20; }"),
    passing: Example("switch(FEAT_TRAINS, SELF, cost, build_year) { 1900..1950: return 40; return 20; }"),
    check: Check::Both(in_source, in_actions),
};

fn in_source(subject: &Subject, report: &mut Report) {
    for range in subject.model.ranges.iter() {
        // With different signs, a range either crosses zero or reaches into the numbers above 0x7FFFFFFF.
        let (Value::Int(low), Value::Int(high)) = (range.low, range.high) else { continue };
        if low <= high || (low < 0) != (high < 0) {
            continue;
        }
        let said = report.add(range.span, format!("{low} is above {high}, so this range matches nothing"));
        // Computed bounds that cross are a way to switch a range off.
        if let Some((first, second)) = subject.text(range.span).split_once("..")
            && [first, second].iter().all(|bound| bound.trim().parse::<i32>().is_ok())
        {
            // The white space stays, so that no line moves.
            let (before, after) =
                (&first[first.trim_end().len()..], &second[..second.len() - second.trim_start().len()]);
            said.fix("swap the bounds", range.span, format!("{}{before}..{after}{}", second.trim(), first.trim()));
        }
    }
}

fn in_actions(grf: &NewGrf, found: &mut Findings) {
    // One such range is how a switch that has only a default is written.
    for (node, _, switch) in grf.switches().filter(|(.., switch)| switch.cases.len() > 1) {
        for case in &grf.graph().groups.cases[switch.cases] {
            if let Some((low, high)) = case.bounds().filter(|(low, high)| low > high) {
                found.add((node.record, case.bytes()), format!("no value is from {low} to {high}"));
            }
        }
    }
}
