//! The rule `zero-divisor`.

use super::{Check, Example, Findings, Level, NewGrf, Report, Rule, Subject, Topic};
use crate::nml::syntax::tree::{ExprKind, Infix};

pub const RULE: Rule = Rule {
    name: "zero-divisor",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "A number is divided by a setting that the player can set to 0.",
    page: "The game then skips the division, so `200 / 0` gives 200. Give the setting a `min_value` above 0. A \
        division by the constant 0 is an error.",
    failing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
    param { discount { min_value: 0; max_value: 4; def_value: 1; } }
}
item(FEAT_TRAINS, engine) { property { cost_factor: 200 / discount; } }"#,
    ),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
    param { discount { min_value: 1; max_value: 4; def_value: 1; } }
}
item(FEAT_TRAINS, engine) { property { cost_factor: 200 / discount; } }"#,
    ),
    check: Check::Both(in_source, in_actions),
};

fn in_source(subject: &Subject, report: &mut Report) {
    let tree = subject.tree;
    let can_be_zero =
        subject.settings().filter(|setting| setting.bit.is_none() && setting.limits().is_none_or(|(min, _)| min == 0));
    let mut divisions: rustc_hash::FxHashMap<_, _> =
        can_be_zero.map(|setting| (setting.name.symbol, (setting.name, Vec::new()))).collect();
    if divisions.is_empty() {
        return;
    }
    for expr in tree.exprs.iter() {
        if let ExprKind::Infix(Infix::Divide | Infix::Remainder, _, divisor) = expr.kind
            && let Some(name) = tree.name(divisor)
            && let Some((_, places)) = divisions.get_mut(&name.symbol)
        {
            places.push(name.span);
        }
    }
    // A setting that is named anywhere else may be tested there first.
    for (name, places) in
        divisions.values().filter(|(name, places)| tree.names.mentions(name.symbol) as usize == places.len() + 1)
    {
        for &place in places {
            let message = format!("this divides by `{}`, which can be 0", subject.spelling(*name));
            report.add(place, message).related(name.span, "give this a `min_value` above 0");
        }
    }
}

fn in_actions(grf: &NewGrf, found: &mut Findings) {
    for (node, _, switch) in grf.switches() {
        let divisors = grf.graph().groups.terms[switch.terms].iter().filter_map(|term| Some(term.adjust?.divisor));
        for divisor in divisors.filter(|divisor| divisor.known() == Some(0)) {
            found.add((node.record, divisor), "this divides by zero");
        }
    }
}
