//! The rule `unreachable-range`.

use super::{Check, Example, Findings, Level, NewGrf, Report, Rule, Subject, Topic};
use crate::graph::Taken;
use crate::nml::model::Covered;

pub const RULE: Rule = Rule {
    name: "unreachable-range",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "Every value of a range is already in an earlier range.",
    page: "The first range that matches wins, so this one is never chosen.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, build_year) { 0..1999: return 40; 1950: return 30; return 20; }"),
    passing: Example("switch(FEAT_TRAINS, SELF, cost, build_year) { 1950: return 30; 0..1999: return 40; return 20; }"),
    check: Check::Both(in_source, in_actions),
};

fn in_source(subject: &Subject, report: &mut Report) {
    for switch in subject.switches_out_of_order() {
        let mut covered = Covered::default();
        for (low, high, range) in subject.ranges(switch).filter(|&(low, high, _)| low <= high) {
            if covered.add(range) {
                continue;
            }
            let said = report.add(range.span, "this range is never reached");
            if let Some((.., first)) = subject.ranges(switch).find(|&(from, to, _)| from <= high && low <= to) {
                said.related(first.span, "this one comes first");
            }
        }
    }
}

fn in_actions(grf: &NewGrf, found: &mut Findings) {
    for (node, _, switch) in grf.switches().filter(|(.., switch)| switch.cases.len() > 1) {
        let mut taken = Taken::default();
        for case in &grf.graph().groups.cases[switch.cases] {
            if case.bounds().is_some_and(|(low, high)| low <= high && !taken.add(low, high)) {
                found.add((node.record, case.bytes()), "every value of this range is in an earlier one");
            }
        }
    }
}
