//! The rule `patchpack-only`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::Fault;
use crate::graph::{Graph, Guard, Node};
use crate::grf::actions::mappings::Subject;
use crate::grf::actions::{Action, Field};
use crate::spec::patchpack::{NAME, test};
use crate::spec::{Scope, special};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "patchpack-only",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "`--openttd` names a release of plain OpenTTD, and the NewGRF uses something of JGR's patchpack.",
    page: "Plain OpenTTD skips the patchpack's properties, graphics and sprites, never runs its callbacks, and reads \
        its variables as 0. It disables the NewGRF if NFO gives it such a property without a skip. Each name is \
        reported once, but not inside an `if` that calls `extended_feature_test`. The example is checked with \
        `--openttd 13`.",
    failing: Example(r#"item(FEAT_RAILTYPES, rail) { property { label: "RAIL"; extra_aspects: 1; } }"#),
    passing: Example(
        r#"item(FEAT_RAILTYPES, rail) { property { label: "RAIL"; } }
if (extended_feature_test("action0_railtype_extra_aspects")) {
    item(FEAT_RAILTYPES, rail) { property { extra_aspects: 1; } }
}"#,
    ),
    check: Check::Compiled(check),
};

/// A place, what stands there, and what plain OpenTTD does with it.
type Use = ((usize, Field), String, &'static str);

const IGNORES: &str = "ignores it";

fn check(grf: &NewGrf, found: &mut Findings) {
    if grf.openttd.is_none() || !grf.graph().mappings.is_for_patchpack() {
        return;
    }
    let mut fatal = FxHashSet::default();
    let complaints = [Fault::Malformed, Fault::IdBeyondLimit].into_iter().flat_map(|fault| grf.complaints(fault));
    for (played, said) in complaints.filter(|(_, said)| said.is_fatal && grf.suits_patchpack(said)) {
        fatal.insert(said.place.record);
        found.add_complaint(played, said).note(format!("only {NAME} takes it"));
    }
    let mut seen = FxHashSet::default();
    for (at, what, outcome) in in_actions(grf).into_iter().chain(in_switches(grf)) {
        if !fatal.contains(&at.0) && seen.insert(what.clone()) {
            found.add(at, format!("{what} needs {NAME}, and plain OpenTTD {outcome}"));
        }
    }
}

/// How many tests must pass for the game to come to a record, besides those that any mapping needs.
fn tests_around(graph: &Graph, node: &Node) -> usize {
    let asked = |guard: Guard| graph.values.asked_test(&graph.mappings, graph.values[guard.runs]);
    let tests = graph.values.guards(node.guards).filter_map(asked).map(|index| &*graph.mappings.all[index].name);
    tests.filter(|name| !test::MECHANISMS.contains(name)).count()
}

fn in_actions(grf: &NewGrf) -> Vec<Use> {
    let (graph, mut uses) = (grf.graph(), Vec::new());
    for (node, action) in grf.actions() {
        match action {
            Action::Properties { feature, properties, .. } => {
                for property in properties.iter().filter(|it| it.is_mapped || !it.row.dialect.is_plain()) {
                    // A row of plain OpenTTD, or one for any unknown name, is here only by its mapping.
                    let mapping = feature.feature().and_then(|it| graph.mappings.property(it, property.number.byte()));
                    let mapping = mapping.filter(|it| property.row.dialect.mapped_name() != Some(&it.name));
                    let name = mapping.map_or(property.row.name, |it| &it.name);
                    // The compiler itself writes the test that a row needs.
                    if tests_around(graph, node) <= usize::from(property.row.needs.is_some()) {
                        uses.push(((node.record, property.number), format!("`{}`", name.escape_debug()), IGNORES));
                    }
                }
            }
            Action::Graphics { feature, .. }
                if let Some(info) = feature.feature().map(|it| it.info()).filter(|info| !info.dialect.is_plain())
                    && tests_around(graph, node) == 0 =>
            {
                uses.push(((node.record, *feature), format!("`{}`", info.name), IGNORES))
            }
            Action::ReplaceAdded { kind, .. }
                if let Some(block) = graph.mappings.of(Subject::Sprites(kind.byte())).and_then(|it| it.sprites())
                    && !block.dialect.is_plain()
                    && tests_around(graph, node) == 0 =>
            {
                uses.push(((node.record, *kind), format!("`{}`", block.name), IGNORES))
            }
            _ => {}
        }
    }
    uses
}

fn in_switches(grf: &NewGrf) -> Vec<Use> {
    let (graph, users, mut uses) = (grf.graph(), super::too_new::users(grf), Vec::new());
    for (node, group, switch) in grf.switches() {
        if let Some(relative) = switch.relative {
            uses.push(((node.record, node.group_type()), format!("a switch on `{relative}`"), "lets it fail"));
        }
        if users[node.record].is_none() {
            continue;
        }
        let info = group.feature.info();
        let scope = if switch.of_parent { info.parent_scope } else { info.own_scope };
        for term in &graph.groups.terms[switch.terms] {
            let Some(mapping) = graph.mapped_variable(term) else { continue };
            let rows = scope.into_iter().flat_map(Scope::patchpack_variables);
            let read = term.mask.value.wrapping_shl(term.shift.value);
            let rows = rows.filter(|row| row.dialect.mapped_name() == Some(&mapping.name) && read & !row.field() == 0);
            let name = rows.min_by_key(|row| row.bits).map_or(&*mapping.name, |row| row.name);
            uses.push(((node.record, node.variable(term)), format!("`{name}`"), "reads it as 0"));
        }
        for case in graph.groups.cases[switch.cases].iter().filter(|_| graph.is_on(switch, special::CALLBACK)) {
            let Some(row) = group.feature.patchpack_callback(case.low.value) else { continue };
            let at = (node.record, Field { at: case.choice.at, ..case.low });
            uses.push((at, format!("`{}` of a {}", row.name, info.noun), "never asks it"));
        }
    }
    uses
}
