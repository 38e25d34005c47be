//! The rule `too-new`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::Fault;
use crate::graph::{Operand, Target};
use crate::grf::actions::Field;
use crate::lint::games::Played;
use crate::lint::loaded::{each_target, roots};
use crate::spec::{Role, Scope, Variable, Version, special};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "too-new",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "The NewGRF uses something that is too new for the release given with `--openttd`.",
    page: "grfc loads the NewGRF as that release of OpenTTD would. Code that the release skips, because of an `if` or \
        an `exit`, is not reported. An older game disables a NewGRF that has an unknown property, table or id. It \
        skips unknown features and types of sprites, drops unknown string codes, never runs an unknown callback, and \
        cannot read an unknown variable. A switch is checked only if an item uses it. Single flags and results are not \
        checked. The example is checked with `--openttd 13`.",
    failing: Example("item(FEAT_SHIPS, ferry) { property { acceleration: 4; } }"),
    passing: Example(
        "if (openttd_version >= version_openttd(14, 0)) {
    item(FEAT_SHIPS, ferry) { property { acceleration: 4; } }
}",
    ),
    check: Check::Compiled(check),
};

/// The name of a row, and the release that brought it.
type Row = (&'static str, Option<Version>);

fn check(grf: &NewGrf, found: &mut Findings) {
    let Some(release) = grf.openttd else { return };
    found.relay(grf, Fault::TooNew);

    let (users, graph, mut variables) = (users(grf), grf.graph(), FxHashMap::default());
    for (node, group, switch) in grf.switches() {
        let Some(played) = users[node.record] else { continue };
        let mut note = |row: Option<Row>, field: Field| {
            if let Some((name, Some(since))) = row.filter(|row| row.1 > Some(release)) {
                found.add_in(played, (node.record, field), since.missed_in(release, &format!("`{name}`")));
            }
        };
        let (feature, info) = (group.feature, group.feature.info());
        let scope = if switch.of_parent { info.parent_scope } else { info.own_scope };
        for term in &graph.groups.terms[switch.terms] {
            let (Operand::Variable(number, parameter), Some(scope)) = (term.operand, scope) else { continue };
            let number = if number == special::INDIRECT { parameter.byte() } else { number };
            if number != special::CONSTANT {
                let bits = term.mask.value.wrapping_shl(term.shift.value);
                let row = variables.entry((scope, number, bits)).or_insert_with(|| variable(scope, number, bits));
                note(*row, node.variable(term));
            }
        }
        for case in graph.groups.cases[switch.cases].iter().filter(|case| case.low.value == case.high.value) {
            let role = match case.low.value {
                number if graph.is_on(switch, special::CALLBACK) => Role::Callback(number as u16),
                number if graph.is_on(switch, special::CALLBACK_INFO_1) => Role::Property(number as u8),
                _ => break,
            };
            let rows = feature.callbacks().filter(|row| row.role == role);
            note(oldest(rows.map(|row| (row.name, row.since))), Field { at: case.choice.at, ..case.low });
        }
    }
}

/// For the record of each group, the first game in which an item leads to it.
pub(super) fn users<'p, 'a>(grf: &'p NewGrf<'a>) -> Vec<Option<&'p Played<'a>>> {
    let mut users = vec![None; grf.file.records.len()];
    grf.games().for_each(|played| mark_used(played, &mut users));
    users
}

/// Gives this game to the record of each group that one of its items leads to, unless an earlier game has that.
fn mark_used<'p, 'a>(played: &'p Played<'a>, users: &mut [Option<&'p Played<'a>>]) {
    let (world, groups) = (&played.game.world, played.groups());
    let mut is_used = vec![false; groups.all.len()];
    world.items().flat_map(|id| roots(world, id)).for_each(|root| is_used[root] = true);
    for (index, group) in groups.all.iter().enumerate().rev() {
        if is_used[index] {
            users[group.record as usize].get_or_insert(played);
            each_target(groups, group, |target| {
                if let Target::Group(next) = target {
                    is_used[next.index()] = true
                }
            });
        }
    }
}

/// A variable can have gained some of its bits later than others.
fn variable(scope: Scope, number: u8, bits: u32) -> Option<Row> {
    let is_read =
        |row: &&Variable| row.number == number && !(u64::from(bits) >> row.first_bit).is_multiple_of(1 << row.bits);
    oldest(scope.variables().filter(is_read).map(|row| (row.name, row.since)))
}

fn oldest(rows: impl Iterator<Item = Row>) -> Option<Row> {
    rows.min_by_key(|row| row.1)
}
