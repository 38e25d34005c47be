//! The rule `overlapping-range`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "overlapping-range",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "Two ranges of a switch partly overlap.",
    page: "The earlier range gets the values that are in both. A narrow range before a wider one that contains it is \
        not reported, because that is the usual way to write an exception.",
    failing: Example(
        "switch(FEAT_TRAINS, SELF, cost, build_year) { 1900..1950: return 40; 1950..1999: return 30; return 20; }",
    ),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, cost, build_year) { 1900..1949: return 40; 1950..1999: return 30; return 20; }",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let values = &subject.model.values;
    for switch in subject.switches_out_of_order() {
        let ranges: Vec<_> = subject.ranges(switch).filter(|&(low, high, _)| low < high).collect();
        let overlap = ranges.iter().enumerate().find_map(|(index, &(low, high, range))| {
            ranges[..index].iter().find_map(|&(from, to, earlier)| {
                let straddles = from < low && low <= to && to < high || low < from && from <= high && high < to;
                let agree =
                    range.outcome.value.zip(earlier.outcome.value).is_some_and(|(one, other)| values.same(one, other));
                (straddles && !agree).then_some((range, earlier, low.max(from) as i32, high.min(to) as i32))
            })
        });
        if let Some((range, earlier, first, last)) = overlap {
            let shared = if first == last { first.to_string() } else { format!("{first} to {last}") };
            report
                .add(range.span, "this range overlaps an earlier one")
                .related(earlier.span, format!("this takes {shared}"));
        }
    }
}
