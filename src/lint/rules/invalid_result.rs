//! The rule `invalid-result`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::{Operand, Switch, Term};
use crate::lint::ranges::Literal;
use crate::spec::{Answer, FIRST_OWN_STRING, Otherwise, Results, callback_numbers, special};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "invalid-result",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A callback can give a number that means nothing to the game.",
    page: "Most callbacks have only a few valid results. For any other result, the game shows players an error that \
        names the NewGRF. If a callback can return a text, the numbers below 0x400 mean strings. So a location check \
        that returns 0 or 1 forbids building. The rule follows branches, registers, procedures and the values of \
        settings. It does not report a result that depends on a variable whose values grfc does not know, if only some \
        values would make it wrong.",
    failing: Example(
        "item(FEAT_INDUSTRIES, mine) { property { substitute: 0; } graphics { colour: random_bits % 20; } }",
    ),
    passing: Example(
        "item(FEAT_INDUSTRIES, mine) { property { substitute: 0; } graphics { colour: random_bits % 16; } }",
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let (answers, mut said) = (grf.answers(), FxHashSet::default());
    let knows_text_in_register = grf.openttd.is_none_or(|release| release >= callback_numbers::TEXT_IN_REGISTER_SINCE);
    // A switch that asks for the game's release is taken to give each one a result that it knows.
    let is_release = |term: &Term<_>| matches!(term.operand, Operand::Variable(special::RELEASE, _));
    let asks_release =
        |switch: &Switch<_>| !knows_text_in_register && grf.graph().groups.terms[switch.terms].iter().any(is_release);
    let by_release: FxHashSet<_> =
        grf.switches().filter(|(.., switch)| asks_release(switch)).map(|(node, ..)| node.record as u32).collect();
    // A number in place of graphics has its own rule, though every callback that falls through comes to it too.
    let in_graphics =
        answers.numbers().filter(|(_, question, value)| question.callback() == 0 && value.known() != Some(0));
    let in_graphics: FxHashSet<_> = in_graphics.map(|(ending, ..)| ending.place).collect();
    for (ending, question, value) in answers.numbers() {
        let results = question.row.results.in_version(grf.file.header.grf_version);
        if ending.is_procedure || question.row.answer == Answer::Length || in_graphics.contains(&ending.place) {
            continue;
        }
        let (name, known) = (question.row.name, value.known().map(|number| number as u16 & Results::MOST));
        let is_plain_number = || matches!(grf.literal(ending), Some(Literal::Number(_)));
        let is_missing = |index| !grf.items().strings.contains_key(&(FIRST_OWN_STRING + u32::from(index)));
        let (message, label) = match (value.refused_by(results), known) {
            (Some(_), _) if question.row.answer != Answer::Text && grf.literal(ending) == Some(Literal::String) => {
                continue;
            }
            (Some(result), _) => (format!("`{name}` cannot be {}", spelled(result, results)), consequence(results)),
            (_, Some(result)) if results.string(result).is_some_and(|index| is_missing(index) || is_plain_number()) => {
                (
                    format!("`{name}` reads {result} as the number of a string"),
                    match results.otherwise {
                        Otherwise::Refuses => "a string makes the game refuse; return 0x400 to allow it".to_owned(),
                        _ => "the game shows another text, or \"(undefined string)\"".to_owned(),
                    },
                )
            }
            (_, Some(callback_numbers::TEXT_IN_REGISTER))
                if !knows_text_in_register
                    && !results.strings.is_empty()
                    && !by_release.contains(&ending.place.record) =>
            {
                (format!("`{name}` can be 0x40F only from OpenTTD 15 on"), String::new())
            }
            _ => continue,
        };
        if said.insert(ending.place) {
            let finding = found.add(ending.place, message).label(label).falling_through(ending, question);
            if let Some(origin) = value.origin {
                finding.related(origin, "it comes from this result");
            }
            finding.on_way(grf, ending.way);
        }
    }
}

fn spelled(result: u16, results: &Results) -> String {
    if results.strings.is_empty() || result < 10 { result.to_string() } else { format!("0x{result:X}") }
}

fn consequence(results: &Results) -> String {
    let valid =
        results.valid.iter().map(|range| match [range.start(), range.end()].map(|&end| spelled(end, results)) {
            [least, most] if least == most => least,
            [least, most] => format!("{least} to {most}"),
        });
    let otherwise = match results.otherwise {
        Otherwise::ShowsError => "shows players an error",
        Otherwise::KeepsLowByte => "keeps only the low byte",
        Otherwise::Refuses => "refuses",
        Otherwise::Ignores => "ignores the result",
    };
    format!("the game takes {}, and otherwise {otherwise}", valid.collect::<Vec<_>>().join(" or "))
}
