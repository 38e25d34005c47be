//! The rule `station-layout`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::spec::Encoding;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "station-layout",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "`station_layouts` gives a size twice, or has an odd tile type.",
    page: "If two layouts have the same size, only the last one is written. Tile types must be even, because the game \
        adds 1 for the other direction. An odd type is written as the even one below it.",
    failing: Example(
        r#"item(FEAT_STATIONS, halt) {
    property { class: "HALT"; name: string(STR_NAME); station_layouts: [[[0, 3]]]; }
}"#,
    ),
    passing: Example(
        r#"item(FEAT_STATIONS, halt) {
    property { class: "HALT"; name: string(STR_NAME); station_layouts: [[[0, 2]]]; }
}"#,
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let elements = |value| subject.model.values.array(value).unwrap_or_default();
    for (_, property) in
        subject.properties().filter(|(_, property)| property.rows.iter().any(|row| row.encoding == Encoding::Platforms))
    {
        let (mut sizes, span) = (FxHashSet::default(), property.value.span);
        for platforms in elements(property.value.value).iter().map(|&layout| elements(layout)) {
            let (length, count) = (platforms.first().map_or(0, |&first| elements(first).len()), platforms.len());
            if !sizes.insert((length, count)) {
                report.add(span, format!("there are two layouts of {length} by {count} tiles, and the first is lost"));
            }
            let mut tiles = platforms.iter().flat_map(|&platform| elements(platform)).filter_map(|tile| tile.int());
            if let Some(odd) = tiles.find(|tile| tile % 2 == 1) {
                report.add(span, format!("the tile type {odd} is odd, and is written as {}", odd - 1));
            }
        }
    }
}
