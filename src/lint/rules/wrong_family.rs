//! The rule `wrong-family`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::diagnostics::closest;
use crate::lint::sorts::Fault;
use crate::spec::{Constant, Family, Sort};

pub const RULE: Rule = Rule {
    name: "wrong-family",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A built-in constant is used where a different kind of constant is needed.",
    page: "The game sees only the constant's number, which means something else there. This is checked in \
        properties, in the results of callbacks, in the arguments of functions, and wherever a variable is compared, \
        the ranges of a switch included.",
    failing: Example("item(FEAT_TRAINS, engine) { property { running_cost_base: ENGINE_CLASS_DIESEL; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { running_cost_base: RUNNING_COST_DIESEL; } }"),
    check: Check::Costly(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for mismatch in subject.mismatches() {
        let Fault::OtherFamily { found, due } = mismatch.fault else { continue };
        let Some(constant) = found.constant else { continue };
        let span = subject.tree.span(mismatch.expr);
        let written = subject.text(span);
        let wanted = match due {
            Some(Sort::One(family) | Sort::Mask(family)) => family.noun(),
            Some(Sort::Date) => "a date",
            Some(Sort::Year) => "a year",
            None => "a plain number",
        };
        let said = report.add(
            span,
            format!("{} is {}, but {wanted} is needed here", found.spelled(&written), constant.family.noun()),
        );
        let Some(family) = due.and_then(Sort::family) else { continue };
        if let Some(other) = family.members().find(|other| other.value == constant.value)
            && matches!((found.sort, due), (Sort::One(_), Some(Sort::One(_))))
        {
            said.note(format!("its number is {}, which here means `{}`", other.value, other.name));
        }
        match namesake(constant, family) {
            Some(meant) if written == constant.name && !constant.is_mask => {
                let is_mask = matches!(due, Some(Sort::Mask(_)));
                let text = if is_mask { format!("bitmask({meant})") } else { meant.to_owned() };
                said.fix(format!("write `{text}`"), span, text);
            }
            meant => {
                let meant = meant.or_else(|| closest(constant.name, family.members().map(|member| member.name)));
                if let Some(meant) = meant {
                    said.guess(constant.name, meant);
                }
            }
        }
    }
}

/// The member of a family that has the same name after the family's own words, as `RUNNING_COST_DIESEL` has for
/// `ENGINE_CLASS_DIESEL`.
fn namesake(constant: &Constant, family: Family) -> Option<&'static str> {
    let own = own_words(constant.name, constant.family)?;
    family.members().map(|member| member.name).find(|name| own_words(name, family) == Some(own))
}

/// A name without the words that it shares with most of its family.
fn own_words(name: &'static str, family: Family) -> Option<&'static str> {
    let is_shared = |start: &str| {
        let sharing = family.members().filter(|member| member.name.starts_with(start)).count();
        sharing > 1 && 4 * sharing > 3 * family.members().count()
    };
    name.rmatch_indices('_').map(|(at, _)| name.split_at(at + 1)).find(|parts| is_shared(parts.0)).map(|parts| parts.1)
}
