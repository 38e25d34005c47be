//! The rule `unknown-mapping`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::diagnostics::closest;
use crate::grf::actions::mappings::Subject;
use crate::spec::patchpack::{ANY_PROPERTY, NAME, TESTS};
use crate::spec::{Feature, Scope, UNKNOWN_PROPERTY, all_sprite_blocks};

pub const RULE: Rule = Rule {
    name: "unknown-mapping",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "A feature test or a mapping has a name that JGR's patchpack does not know.",
    page: "Such a test never passes, such a property is skipped, and such a variable reads as 0. The patchpack also \
        skips a mapped property whose value has the wrong length. Allow the rule for a name that a later version or \
        another patchpack has added.",
    failing: Example(r#"if (extended_feature_test("action0_signal_style")) { param[0] = 1; }"#),
    passing: Example(r#"if (extended_feature_test("action0_signals_style")) { param[0] = 1; }"#),
    check: Check::Compiled(check),
};

/// What the patchpack has of a kind, and all the names for it.
fn known(subject: Subject) -> Option<(String, Vec<&'static str>)> {
    Some(match subject {
        Subject::Test(_) => ("addition".to_owned(), TESTS.to_vec()),
        Subject::Feature(_) => {
            ("feature".to_owned(), Feature::ALL.into_iter().filter_map(Feature::mapped_name).collect())
        }
        Subject::Sprites(_) => ("type of sprites".to_owned(), all_sprite_blocks().filter_map(|it| it.mapped).collect()),
        Subject::Property(feature, _) => {
            let names = feature?.mapped_properties().map(|(name, _)| name).chain([ANY_PROPERTY]);
            (format!("{} property", feature?.info().noun), names.collect())
        }
        Subject::Variable(feature, ..) => {
            let info = feature?.info();
            (format!("{} variable", info.noun), info.own_scope.into_iter().flat_map(Scope::mapped_names).collect())
        }
    })
}

fn check(grf: &NewGrf, found: &mut Findings) {
    let mappings = &grf.graph().mappings;
    for mapping in &mappings.all {
        let Some((what, names)) = known(mapping.subject).filter(|known| !known.1.contains(&&*mapping.name)) else {
            continue;
        };
        let message = format!("{NAME} has no {what} called `{}`", mapping.name.escape_debug());
        let finding = found.add((mapping.record, mapping.name_bytes.clone()), message);
        if let Some(name) = closest(&mapping.name, names) {
            finding.note(format!("did you mean `{name}`?"));
        }
    }
    for (record, feature, _, properties) in grf.assignments() {
        for skipped in properties.iter().filter(|property| std::ptr::eq(property.row, &UNKNOWN_PROPERTY)) {
            if let Some(mapping) =
                mappings.property(feature, skipped.number.byte()).filter(|it| it.property().is_some())
            {
                found.add((record, skipped.number), format!("this value has the wrong length for `{}`", mapping.name));
            }
        }
    }
}
