//! The rule `undefined-id`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::text::Piece;
use crate::grf::actions::{Action, Field, Value};
use crate::lint::views::Undefined;
use crate::spec::{CodeForm, Encoding, FIRST_OWN_STRING};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "undefined-id",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action names an Action 2, a sprite set or a string that is not defined.",
    page: "The game goes on without it: a callback fails, a sprite is a question mark, a text is undefined. An Action \
        2 or a sprite set must be defined before it is used. `//@@DEFINEID2 FEATURE ID` tells grfc about an Action 2 \
        that an Action 6 makes.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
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
    for (at, undefined) in &grf.uses().undefined {
        let (detail, message) = match *undefined {
            Undefined::Group(id) => (
                if id > 0xFF { Detail::Result } else { Detail::Group },
                format!("no Action 2 before this has the id {id:02X}"),
            ),
            Undefined::Result => {
                (Detail::Result, "an Action 3 needs the id of an Action 2, and ignores a callback's result".to_owned())
            }
            Undefined::Hinted(id) => {
                (Detail::Group, format!("a comment command before this names Action 2 {id:02X}, which is not defined"))
            }
            Undefined::Set(feature, set) => {
                (Detail::Sprites, format!("no Action 1 for {} before this has a set {set}", feature.info().name))
            }
            Undefined::TownNames(_) => continue,
        };
        found.add(at.clone(), message).is(detail);
    }
    strings(grf, found);
}

/// A string may be defined after its use.
fn strings(grf: &NewGrf, found: &mut Findings) {
    let mut defined = FxHashSet::default();
    for node in &grf.graph().nodes {
        match node.action() {
            Some(Action::Strings { strings, generic: true, .. }) if strings.first.patched => return,
            Some(Action::Strings { strings, generic: true, .. }) => {
                defined.extend((strings.first.value..).take(strings.promised.value as usize))
            }
            _ => {}
        }
    }
    let mut refer = |record: usize, id: Field| {
        // The game takes the ids from D400 to D7FF for those from D000, and FFFF for no string at all.
        let meant = if (0xD400..0xD800).contains(&id.value) { id.value - 0x400 } else { id.value };
        if !id.patched && (FIRST_OWN_STRING..0xFFFF).contains(&id.value) && !defined.contains(&meant) {
            let finding = found.add((record, id), format!("no Action 4 defines string {:04X}", id.value));
            finding.is(Detail::Strings).noticed = Some(grf.file.records.len());
        }
    };
    for (record, .., properties) in grf.assignments() {
        let names = properties.iter().filter(|property| matches!(property.row.encoding, Encoding::String(_)));
        for (_, value) in names.flat_map(|property| &property.values) {
            if let Value::Number(id) = value {
                refer(record, *id);
            }
        }
    }
    for (record, codes) in grf.text_codes() {
        for (range, piece) in codes {
            if let Piece::Code(CodeForm::INCLUDE, Some(id)) = piece {
                refer(record, Field { value: id.into(), at: range.end as u32 - 2, size: 2, patched: false });
            }
        }
    }
}
