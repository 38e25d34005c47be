//! The rule `duplicate-item-id`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::Statement;
use rustc_hash::{FxHashMap, FxHashSet};

pub const RULE: Rule = Rule {
    name: "duplicate-item-id",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "Two items with different names have one id.",
    page: "The game has one item for each id, so the second changes the first. Items under different conditions may \
        share an id. Two blocks may also share one if they have the same name, or if one has the properties and the \
        other has the graphics.",
    failing: Example(
        "item(FEAT_TRAINS, small, 200) { property { power: 500 hp; } }
item(FEAT_TRAINS, large, 200) { property { power: 900 hp; } }",
    ),
    passing: Example(
        "item(FEAT_TRAINS, small, 200) { property { power: 500 hp; } }
item(FEAT_TRAINS, large, 201) { property { power: 900 hp; } }",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let model = subject.model;
    let (mut holders, mut seen) = (FxHashMap::default(), FxHashSet::default());
    for act in subject.acts() {
        let (id, is_graphics) = match *act.statement {
            Statement::Properties(block) => (model.properties[block].item, false),
            Statement::Graphics(block) => (model.graphics[block].item, true),
            _ => continue,
        };
        let item = model.items[id];
        let Some(name) = item.name.filter(|_| is_graphics || !item.feature.has_one_item()) else { continue };
        let (first, first_span) =
            *holders.entry((item.feature, item.id, act.branch, is_graphics)).or_insert((name, item.span));
        if first.symbol != name.symbol && seen.insert(name.symbol) {
            let (name, first) = (subject.spelling(name), subject.spelling(first));
            report
                .add(item.span, format!("`{name}` has the id {}, and overwrites `{first}`", item.id))
                .related(first_span, "the same id");
        }
    }
}
