//! The rule `unused-id`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::{Meaning, Space};
use crate::grf::actions::{Action, Jump};
use crate::lint::views::Unused;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "unused-id",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "Nothing uses an Action 2, a sprite set, a list of town names or a label.",
    page: "It only wastes space, but often the cause is a wrong id in a later action. `//@@USEID2 ID` and `//@@USESET \
        SET` mark one as used.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 40 00 FF 00 00 80"#,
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
    let noun = |space| if space == Space::Groups { "Action 2" } else { "Action F" };
    for (at, unused, noticed) in &grf.uses().unused {
        let (detail, message) = match *unused {
            Unused::Replaced(space) => {
                (Detail::Group, format!("this {} is replaced before anything uses it", noun(space)))
            }
            Unused::Left(space) => (Detail::Group, format!("nothing uses this {}", noun(space))),
            Unused::Sets(set, 0) => (Detail::Sprites, format!("nothing uses set {set} of this Action 1")),
            Unused::Sets(set, more) => {
                (Detail::Sprites, format!("nothing uses set {set} of this Action 1, or {more} more"))
            }
        };
        let finding = found.add(at.clone(), message).is(detail);
        finding.noticed = Some(*noticed);
        if let Unused::Replaced(_) = unused {
            finding.related(*noticed, "this takes its id");
        }
    }
    labels(grf, found);
}

fn labels(grf: &NewGrf, found: &mut Findings) {
    let mut used = FxHashSet::default();
    for node in &grf.graph().nodes {
        match (node.action(), &node.meaning) {
            // Such a skip could lead to any of them.
            (Some(Action::Skip(skip)), _) if skip.target.patched || !grf.form().is_readable(node) => return,
            (_, Meaning::Skip { jump: Jump::Label(label), .. }) => _ = used.insert(*label),
            _ => {}
        }
    }
    for (node, action) in grf.actions().filter(|(node, _)| !used.contains(&node.record)) {
        if let Action::Label(label, _) = *action {
            let finding = found.add((node.record, label), format!("no skip leads to this label {:02X}", label.value));
            finding.is(Detail::Label).noticed = Some(grf.file.records.len());
        }
    }
}
