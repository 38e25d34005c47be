//! The rule `year-or-date`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::lint::sorts::Fault;
use crate::nml::syntax::tree::{ExprId, ExprKind};
use crate::spec::Date;

pub const RULE: Rule = Rule {
    name: "year-or-date",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A year is used where a date is needed, or a date where a year is needed.",
    page: "A date is a number of days since year 0. So 1984, used as a date, is a day in the year 5. And `date(1984, \
        1, 1)`, used as a year, is so far away that it never comes. grfc assumes that a number from 1000 to 3000 is \
        meant as a year.",
    failing: Example("item(FEAT_TRAINS, engine) { property { introduction_date: 1984; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { introduction_date: date(1984, 1, 1); } }"),
    check: Check::Costly(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let tree = subject.tree;
    for mismatch in subject.mismatches() {
        let span = tree.span(mismatch.expr);
        match mismatch.fault {
            Fault::YearForDate { year, day } => {
                let written = subject.text(span);
                let said = report.add(span, format!("`{written}` is a year, but a date is needed here"));
                if let Some(year) = year {
                    said.label(format!("as a date it lies in the year {}", Date::from_days(year.into()).year));
                }
                // For a year that is not known when compiling, `date` takes only the first of January.
                if let Some((month, day)) = day.filter(|&day| year.is_some() || day == (1, 1)) {
                    let date = format!("date({written}, {month}, {day})");
                    said.fix(format!("write `{date}`"), span, date);
                }
            }
            Fault::DateForYear => {
                let said = report.add(span, format!("`{}` is a date, but a year is needed here", subject.text(span)));
                said.label("it counts days since year 0");
                let is_one = |expr: ExprId| matches!(tree.exprs[expr].kind, ExprKind::Integer(Some(1)));
                if let ExprKind::Call(symbol, arguments) = tree.exprs[mismatch.expr].kind
                    && let ("date", &[year, month, day]) = (&tree.names[symbol], &tree.arguments[arguments])
                    && matches!(tree.exprs[year].kind, ExprKind::Integer(_) | ExprKind::Name(_))
                    && is_one(month)
                    && is_one(day)
                {
                    said.fix("write only the year", span, subject.text(tree.span(year)));
                }
            }
            _ => {}
        }
    }
}
