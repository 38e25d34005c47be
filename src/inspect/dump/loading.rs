//! The section for what the game does step by step: assignments, messages, loops and stops.

use super::facts::{Facts, Placed};
use super::named;
use super::outline::Outline;
use super::phrase::{Mark, Phrase, list};
use super::strings::quoted;
use crate::graph::spelling::{Name, label};
use crate::graph::{Language, Meaning};
use crate::grf::actions::{Action, Jump, Message};
use crate::spec::{ERROR_MESSAGES, ERROR_SEVERITIES};

pub fn write(facts: &Facts, out: &mut Outline) {
    for placed in facts.all() {
        let first = out.lines.len();
        step(placed, out);
        out.lines[first..].iter_mut().for_each(|line| line.moment = placed.node.moment);
    }
}

fn step(placed: Placed, out: &mut Outline) {
    let (node, values) = (placed.node, &placed.facts.graph.values);
    let Some(action) = node.sound_action() else { return };
    match (action, &node.meaning) {
        (Action::Calculate(action), &Meaning::Assignment(value)) => {
            let target = match action.target.known() {
                Some(target) => Phrase::of(Name(target as u8)),
                None => Phrase::of(("param[", placed.number(action.target), "]")),
            };
            let verb = if action.only_if_unset { "default " } else { "set " };
            placed.line(out, 1, (verb, target), Mark::Value(values[value]));
            // It also runs when the game first goes through the file, where Action 7 is ignored.
            out.add(values.has_late_guard(node.guards).then_some(", or while initialising"));
        }
        (Action::Label(number, _), Meaning::Loop) => _ = out.line(1, "label", placed.number(*number)),
        (Action::Skip(skip), &Meaning::Skip { skips, jump }) => {
            let when = ("when ", Mark::Value(values[skips]));
            match jump {
                Jump::End => _ = placed.line(out, 1, "stop", when),
                Jump::Label(label) if label < node.record => {
                    placed.line(out, 1, "repeat", ("from label ", placed.number(skip.target), " ", when));
                }
                Jump::Label(_) | Jump::Over(_) => {}
            }
        }
        (Action::Message(contents), _) => message(placed, contents, out),
        (Action::Deactivate(ids), _) => {
            placed.line(out, 1, "deactivate", list(ids.iter().map(|&id| placed.spelled(id, label))));
        }
        (Action::Comment(bytes), _) => _ = out.line(1, "comment", quoted(bytes)),
        _ => {}
    }
}

fn message(placed: Placed, message: &Message, out: &mut Outline) {
    let text = message.text.map_or_else(|| named(ERROR_MESSAGES, message.kind.value), |text| quoted(text.bytes));
    let data = message.data.map(|data| (", ", quoted(data.bytes)));
    let mut value = Phrase::of((named(ERROR_SEVERITIES, message.severity.value), ", ", text, data));
    for &parameter in &message.parameters {
        value.add((", ", placed.spelled(parameter, |number| Name(number as u8))));
    }
    let language = Language::new(message.language.byte(), placed.node.version);
    let language = (language != Language::Default).then(|| format!(" in {language}"));
    placed.line(out, 1, (if message.early { "early message" } else { "message" }, language), value);
}
