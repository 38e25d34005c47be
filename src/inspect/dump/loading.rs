//! The section for what the game does step by step: assignments, messages, loops and stops.

use super::facts::{Facts, Placed};
use super::named;
use super::order::Order;
use super::outline::Outline;
use super::phrase::{Mark, Phrase, list};
use super::strings::quoted;
use crate::graph::spelling::{Name, label};
use crate::graph::{Language, Meaning};
use crate::grf::actions::{Action, Jump, Message};
use crate::spec::parameter::FIRST_VARIABLE;
use crate::spec::{ERROR_MESSAGES, ERROR_SEVERITIES};

/// Players' parameters below `given` have values from the start.
pub fn write(facts: &Facts, given: usize, out: &mut Outline) {
    let is_old = facts.style.is_old();
    let (order, mut with_values) = (if is_old { Order::default() } else { Order::new(facts) }, given);
    for placed @ Placed { node, .. } in facts.all() {
        let first = out.lines.len();
        let target = match node.sound_action() {
            Some(Action::Calculate(action)) => action.target.known().filter(|&it| it < FIRST_VARIABLE.into()),
            _ => None,
        };
        let last = target.and_then(|target| facts.scratch.last_set_with(target as u8));
        let count = last.map_or(0, |last| usize::from(last) + 1);
        if !target.is_some_and(|target| facts.scratch.has(target as u8)) {
            step(placed, out);
            order.write(node, out);
        } else if count > with_values {
            placed.line(out, 1, "default to 0", ("up to ", Name(count as u8 - 1)));
        }
        with_values = with_values.max(if node.guards.is_none() { count } else { 0 });
        out.lines[first..].iter_mut().for_each(|line| line.moment = node.moment);
    }
}

fn step(placed: Placed, out: &mut Outline) {
    let (node, values) = (placed.node, &placed.facts.graph.values);
    let (Some(action), is_old) = (node.sound_action(), placed.facts.style.is_old()) else { return };
    match (action, &node.meaning) {
        (Action::Calculate(action), &Meaning::Assignment(value)) => {
            let target = match action.target.known() {
                Some(target) => placed.facts.parameter(target as u8),
                None => Phrase::of(("param[", placed.number(action.target), "]")),
            };
            let verb = if action.only_if_unset { "default " } else { "set " };
            placed.line(out, 1, (verb, target), Mark::Value(values[value]));
            placed.add_first_pass(out);
        }
        (Action::Label(number, _), Meaning::Loop) => _ = out.line(1, "label", placed.number(*number)),
        (Action::Skip(skip), &Meaning::Skip { skips, jump }) => {
            let when = ("when ", Mark::Value(values[skips]));
            match jump {
                Jump::End => _ = placed.line(out, 1, "stop", when),
                Jump::Label(label) if label < node.record => {
                    placed.line(out, 1, "repeat", ("from label ", placed.number(skip.target), " ", when));
                }
                Jump::Label(_) | Jump::Over(_) => return,
            }
            out.add((!is_old && !skip.early).then_some(", but not while initialising"));
        }
        (Action::Message(contents), _) => message(placed, contents, out),
        (Action::Deactivate(ids), _) => {
            placed.line(out, 1, "deactivate", list(ids.iter().map(|&id| placed.spelled(id, label))));
        }
        (Action::Comment(bytes), _) => _ = out.line(1, "comment", quoted(bytes)),
        _ => {}
    }
    let is_early = match action {
        Action::Skip(skip) => skip.early,
        Action::Message(message) => message.early,
        other => matches!(other, Action::Deactivate(_)),
    };
    if is_early && !is_old {
        placed.add_first_pass(out);
    }
}

fn message(placed: Placed, message: &Message, out: &mut Outline) {
    let text = message.text.map_or_else(|| named(ERROR_MESSAGES, message.kind.value), |text| quoted(text.bytes));
    let data = message.data.map(|data| (", ", quoted(data.bytes)));
    let mut value = Phrase::of((named(ERROR_SEVERITIES, message.severity.value), ", ", text, data));
    for &parameter in &message.parameters {
        value.add((", ", placed.spelled(parameter, |number| placed.facts.parameter(number as u8))));
    }
    let language = Language::new(message.language.byte(), placed.node.version);
    let language = (language != Language::Default).then(|| format!(" in {language}"));
    placed.line(out, 1, (if message.early { "early message" } else { "message" }, language), value);
}
