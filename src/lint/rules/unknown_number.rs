//! The rule `unknown-number`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::Kind;
use crate::grf::actions::mappings::Subject;
use crate::grf::actions::{Action, Field, Mappings, Selector, Skip};
use crate::lint::views::Misfit;
use crate::spec::{
    self, DEFAULT_LANGUAGE, ERROR_MESSAGES, ERROR_SEVERITIES, FONT_SIZES, Operation, Operator, SPRITE_BLOCKS,
    condition, parameter,
};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "unknown-number",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action, feature, type, operator, condition, recolour mode or language is one that the game does not have.",
    page: "The game skips the action, or that part of it. Only a patched or a later game can know the number.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 40 01 01 00  09 \w160"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 01 01 00  09 \w160"#,
    ),
    check: Check::Actions(check),
};

/// The two highest bits of a layout's sprite say how to recolour it.
const RECOLOUR_SHIFT: u32 = 14;

fn check(grf: &NewGrf, found: &mut Findings) {
    for &(node, misfit, _) in &grf.form().misfits {
        let Misfit::Unknown(what, field) = misfit else { continue };
        let detail = match what {
            Selector::Action => Detail::Action,
            Selector::Feature => Detail::Feature,
            _ => Detail::Type,
        };
        unknown(found, node.record, field, detail, &what.to_string());
    }
    for (node, _, switch) in grf.switches() {
        for operator in grf.graph().groups.terms[switch.terms].iter().filter_map(|term| node.operator(term)) {
            if !operator.patched && Operator::from_number(operator.value).is_none() {
                unknown(found, node.record, operator, Detail::Operator, "operator");
            }
        }
    }
    for (node, group) in grf.groups() {
        let Kind::Layout(parts) = group.kind else { continue };
        for sprite in grf.graph().groups.parts[parts].iter().map(|part| part.sprite.sprite) {
            if sprite.known().is_some_and(|word| word >> RECOLOUR_SHIFT & 3 == 3) {
                found.add((node.record, sprite), "the game knows no recolour mode 3, and draws this as transparent");
            }
        }
    }
    grf.actions().for_each(|(node, action)| in_action(node.record, action, &grf.graph().mappings, found));
    // Each is reported once.
    let mut seen = FxHashSet::default();
    for (record, language) in grf.languages() {
        let id = language.byte();
        if !language.patched && id != DEFAULT_LANGUAGE && spec::language_code(id).is_none() && seen.insert(id) {
            found.add((record, language), format!("the game has no language {id:02X}"));
        }
    }
}

fn unknown(found: &mut Findings, record: usize, field: Field, detail: Detail, what: &str) {
    found.add((record, field), format!("the game knows no {what} {:02X}", field.value)).is(detail);
}

fn in_action(record: usize, action: &Action, mappings: &Mappings, found: &mut Findings) {
    let is_beyond = |field: Field, count: usize| field.known().is_some_and(|number| number as usize >= count);
    match action {
        Action::SpriteSets { feature, .. } if feature.feature().is_none() => {
            unknown(found, record, *feature, Detail::Sprites, "feature")
        }
        Action::ReplaceAdded { kind, .. } if mappings.of(Subject::Sprites(kind.byte())).is_some() => {}
        Action::ReplaceAdded { kind, .. } if SPRITE_BLOCKS.iter().all(|block| block.kind != kind.byte()) => {
            unknown(found, record, *kind, Detail::Sprites, "type of sprites")
        }
        Action::Glyphs(runs) => {
            for run in runs.iter().filter(|run| is_beyond(run.font, FONT_SIZES.len())) {
                unknown(found, record, run.font, Detail::Font, "font");
            }
        }
        Action::Skip(skip) => in_skip(record, skip, found),
        Action::Calculate(calculation) => {
            let operation = calculation.operation;
            if !operation.patched && Operation::from_number(operation.value).is_none() {
                unknown(found, record, operation, Detail::Operator, "operation");
            }
        }
        Action::Message(message) => {
            if is_beyond(message.severity, ERROR_SEVERITIES.len()) {
                unknown(found, record, message.severity, Detail::Severity, "severity");
            }
            if message.kind.value != 0xFF && message.kind.value as usize >= ERROR_MESSAGES.len() {
                unknown(found, record, message.kind, Detail::Message, "message");
            }
        }
        _ => {}
    }
}

fn in_skip(record: usize, skip: &Skip, found: &mut Findings) {
    let is_on_status = skip.parameter.known().map(|source| source == u32::from(parameter::GRF_STATUS));
    let test = skip.condition.byte();
    if skip.is_about_grf() {
        if is_on_status == Some(false) {
            let message = format!("condition {test:02X} works only on variable 88");
            found.add((record, skip.parameter), message).is(Detail::Variable);
        }
    } else if !skip.is_about_label() && test > condition::GREATER {
        unknown(found, record, skip.condition, Detail::Condition, "condition");
    } else if !skip.is_about_label() && is_on_status == Some(true) {
        found.add((record, skip.condition), "variable 88 works only with the conditions 06 to 0A").is(Detail::Grfs);
    }
}
