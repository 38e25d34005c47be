//! The rule `missing-default`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::diagnostics::counted;
use crate::game::{Complaint, Fault};
use crate::grf::actions::Raw;
use crate::spec::Feature;

pub const RULE: Rule = Rule {
    name: "missing-default",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An Action 3 has no Action 2 as its default.",
    page: "The game writes this in its log. An item without default graphics keeps those of the game, and a station or \
        an object is never offered. A track type's default is never used, so the line in the log is the only effect. \
        For track types the rule reports once for each file, and never for NML, which has no way to give them a \
        default.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 0C 00 FF 00 00 80
-1 * 0 03 00 01 00 01 FF 01 00 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 0C 00 FF 00 00 80
-1 * 0 03 00 01 00 01 FF 01 00 01 00"#,
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let is_of_track = |said: &Complaint| match grf.file.records[said.place.record] {
        Raw::Pseudo(&[_, feature, ..]) => Feature::from_number(feature).is_some_and(|feature| !feature.reads_default()),
        _ => false,
    };
    let (of_tracks, others): (Vec<_>, Vec<_>) =
        grf.complaints(Fault::NoDefault).partition(|(_, said)| is_of_track(said));
    others.into_iter().for_each(|(played, said)| _ = found.add_complaint(played, said));
    if let (&[(played, first), ref later @ ..], None) = (&of_tracks[..], grf.nml) {
        let finding = found.add_complaint(played, first);
        if !later.is_empty() {
            finding.note(format!("it logs the same of {}", counted(later.len(), "later action")));
        }
    }
}
