//! The rule `wrong-count`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::Kind;
use crate::grf::actions::{Action, Field, Value};
use crate::lint::views::Misfit;
use crate::spec::{Feature, parameter};

pub const RULE: Rule = Rule {
    name: "wrong-count",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A count or a size in an action does not fit what follows it.",
    page: "The game reads the bytes as they are, which is seldom what you meant. Examples are fewer properties or \
        strings than the count says, a random switch whose number of choices is not a power of two, and an Action D \
        without its data.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 02 01 00  09 \w160"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 01 01 00  09 \w160"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for &(node, misfit, repair) in &grf.form().misfits {
        if let Misfit::Shortfall(promised, actual, noun) = misfit {
            found
                .add((node.record, promised), format!("the number of {noun} is {actual}, not {}", promised.value))
                .mended_by(repair, node)
                .is(if node.bytes[0] == 0 { Detail::Properties } else { Detail::Strings });
        }
    }
    for (node, group) in grf.groups() {
        if let Kind::Random(random) = &group.kind
            && !random.choices.len().is_power_of_two()
        {
            let message = format!("the number of choices must be a power of two, not {}", random.choices.len());
            found.add((node.record, node.choice_count(random)), message).is(Detail::Group);
        }
    }
    for (record, feature, _, properties) in grf.assignments() {
        for (bytes, value) in properties.iter().flat_map(|property| &property.values) {
            let Value::Tiles(size, _) = *value else { continue };
            let actual = bytes.end - size.range().end;
            // The game passes over the size of an airport's layouts, and compilers count it in different ways.
            let is_wrong = |&claimed: &usize| claimed < actual || claimed > actual && feature == Feature::Industries;
            if let Some(claimed) = size.known().map(|size| size as usize).filter(is_wrong) {
                found.add((record, size), format!("these layouts take {actual} bytes, not {claimed}")).detail =
                    (claimed < actual).then_some(Detail::Layouts);
            }
        }
    }
    for (node, action) in grf.actions() {
        let mut add = |field: Field, detail, message: &str| _ = found.add((node.record, field), message).is(detail);
        match action {
            Action::Skip(skip) if skip.value.size < 4 => {
                let is_on_status =
                    skip.parameter.known().is_none_or(|source| source == u32::from(parameter::GRF_STATUS));
                if skip.is_about_label() || skip.is_about_grf() && is_on_status {
                    add(skip.size, Detail::Label, "an id or a label takes 4 bytes");
                }
            }
            Action::Calculate(calculation) if calculation.data.is_none() => {
                let needs_data = |source: &&Field| source.byte() == parameter::DATA || calculation.is_special();
                if let Some(&source) = calculation.read().iter().find(needs_data) {
                    add(source, Detail::Data, "this needs 4 bytes of data at the end of the action; the game takes 0");
                }
            }
            Action::TownNames { parts, .. } => {
                for part in parts {
                    if part.first_bit.known().zip(part.bits.known()).is_some_and(|(first, bits)| first + bits > 32) {
                        add(
                            part.bits,
                            Detail::RandomBits,
                            "this reaches past the 32 random bits that a name is made from",
                        );
                    }
                }
            }
            _ => {}
        }
    }
}
