//! The rule `unknown-variable`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::{Action, Field};
use crate::spec::{self, Operator, Scope, condition, parameter, special};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "unknown-variable",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action reads or sets a variable that the game does not have there.",
    page: "A switch then takes its first range whatever the value, and Actions 6, 7, 9 and D read a value with all \
        bits set.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 5A 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 40 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    in_switches(grf, found);
    for (node, action) in grf.actions() {
        let read: Vec<Field> = match action {
            Action::Patch(patches) => patches.iter().map(|patch| patch.parameter).collect(),
            Action::Skip(skip) if skip.condition.byte() <= condition::GREATER => {
                Vec::from_iter(Some(skip.parameter).filter(|source| source.byte() != parameter::GRF_STATUS))
            }
            Action::Calculate(calculation) => {
                let target = calculation.target;
                let is_variable = !target.patched && target.byte() >= parameter::FIRST_VARIABLE;
                if is_variable && !parameter::WRITABLE.contains(&target.byte()) {
                    let message = format!("variable {:02X} cannot be set", target.value);
                    found.add((node.record, target), message).is(Detail::Target);
                }
                let is_read = |source: &Field| source.byte() != parameter::DATA && !calculation.is_special();
                calculation.read().iter().copied().filter(is_read).collect()
            }
            _ => continue,
        };
        for source in read.into_iter().filter(|it| !it.patched && !spec::is_readable_while_loading(it.byte())) {
            found
                .add((node.record, source), format!("there is no variable {:02X} to read while loading", source.value));
        }
    }
}

fn in_switches(grf: &NewGrf, found: &mut Findings) {
    let mut known = FxHashMap::default();
    for (node, group, switch) in grf.switches() {
        let info = group.feature.info();
        let scope = if switch.of_parent { info.parent_scope } else { info.own_scope };
        for term in &grf.graph().groups.terms[switch.terms] {
            if term.operator == Operator::StorePerm
                && !scope.is_some_and(Scope::has_persistent_storage)
                && let Some(operator) = node.operator(term).filter(|operator| !operator.patched)
            {
                let message = "there are no persistent registers here to store in";
                found.add((node.record, operator), message).is(Detail::Operator);
            }
            let variable = node.variable(term);
            let variable = node.parameter(term).filter(|_| variable.byte() == special::INDIRECT).unwrap_or(variable);
            let number = variable.byte();
            if !variable.patched && !*known.entry((scope, number)).or_insert_with(|| spec::has_variable(scope, number))
            {
                let owner = scope.map_or("global", Scope::noun);
                found
                    .add((node.record, variable), format!("there is no {owner} variable {number:02X}"))
                    .note("the switch then takes its first range, whatever the value");
            }
        }
    }
}
