//! The rule `repeated-tile`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "repeated-tile",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A tile layout has two tiles in one place.",
    page: "The game drops the whole layout of an industry. In an airport, the later tile is built over the earlier one.",
    failing: Example("tilelayout yard { 0, 0: 1; 0, 1: 2; 0, 1: 3; }"),
    passing: Example("tilelayout yard { 0, 0: 1; 0, 1: 2; 1, 1: 3; }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for layout in subject.model.tile_layouts.iter() {
        let mut taken = FxHashSet::default();
        if let Some(([x, y], _)) = layout.tiles.iter().find(|(place, _)| !taken.insert(place)) {
            report.add(
                layout.name.span,
                format!("`{}` has two tiles at {}, {}", subject.spelling(layout.name), *x as i8, *y as i8),
            );
        }
    }
}
