//! Comments for decompiled NFO, in the words of a dump: what each property is, and what each switch and skip tests.

use super::cases::{CaseNames, slot_name};
use super::expression::{Variables, Writer};
use super::facts::{Facts, Placed};
use super::outline::Outline;
use super::phrase::{Hexadecimal, Mark, Phrase, Piece, Words};
use super::results::Purpose;
use super::values::Shown;
use super::{Style, Subject, about, globals, patchpack, vocabulary};
use crate::graph::spelling::Name;
use crate::graph::{Choice, Graph, Group, Kind, Meaning, Switch, Target};
use crate::grf::actions::{Action, Assignment, Field, Jump, Raw};
use crate::grf::read::Grf;
use crate::nfo::readable::Note;
use crate::spec::Feature;

/// A longer comment is cut off.
const LONGEST: usize = 200;

/// The notes of each record, by offset.
pub fn notes(grf: &Grf) -> Vec<Vec<Note>> {
    let records = Raw::of_file(grf);
    let mut graph = Graph::new(&records);
    patchpack::name_tests(&graph.mappings, &mut graph.values);
    let subject = Subject { grf, source: None, graph, records, pictures: Vec::new() };
    let mut facts = Facts::new(&subject, &subject.graph, Style::Words);
    facts.vocabulary.settings = vocabulary::setting_names(&about(grf).1, None);
    let purposes = vec![Purpose::Unknown; facts.graph.groups.all.len()];
    let mut notes = Notes { facts: &facts, variables: Variables::default(), purposes, written: Vec::new() };
    let mut all = vec![Vec::new(); grf.records.len()];
    // A switch leads only to earlier ones, so going backwards tells each what its results are for.
    for node in facts.graph.nodes.iter().rev() {
        notes.action(facts.at(node));
        all[node.record] = std::mem::take(&mut notes.written);
    }
    all
}

struct Notes<'f> {
    facts: &'f Facts<'f>,
    variables: Variables,
    /// For each group, that of the last way into it that has one.
    purposes: Vec<Purpose>,
    written: Vec<Note>,
}

impl Notes<'_> {
    fn action(&mut self, placed: Placed) {
        let (graph, node) = (self.facts.graph, placed.node);
        match (node.sound_action(), &node.meaning) {
            (_, &Meaning::Group(group)) => self.group(placed, &graph.groups.all[group], self.purposes[group.index()]),
            (Some(Action::Properties { feature, first, properties, .. }), _) => {
                let Some(feature) = feature.feature() else { return };
                properties.iter().for_each(|property| self.property(placed, feature, *first, property));
            }
            (Some(Action::Graphics { feature, cargos, default, .. }), _) => {
                let Some(feature) = feature.feature() else { return };
                cargos.iter().for_each(|(cargo, _)| self.add(cargo.at, slot_name(self.facts, feature, cargo.value)));
                self.add(default.at, "default");
            }
            (Some(Action::Strings { strings, .. }), _) if strings.texts.len() > 1 => {
                (strings.first.value..).zip(&strings.texts).for_each(|(id, text)| self.add(text.at, Hexadecimal(id)));
            }
            (Some(Action::Patch(patches)), _) => {
                for patch in patches {
                    let (verb, bytes) = (if patch.adds { " is added to " } else { " replaces " }, patch.range());
                    let place = format!("bytes {} to {}", bytes.start, bytes.end.saturating_sub(1));
                    self.add(patch.parameter.at, (Name(patch.parameter.byte()), verb, place));
                }
            }
            (Some(Action::Calculate(action)), &Meaning::Assignment(value)) => {
                let (target, value) = (self.facts.parameter(action.target.byte()), Mark::Value(graph.values[value]));
                self.add(0, (target, " = ", value, action.only_if_unset.then_some(", unless it is set")));
            }
            (Some(Action::Skip(_)), &Meaning::Skip { skips, jump }) => {
                let verb = match jump {
                    Jump::End => "stop".to_owned(),
                    Jump::Label(record) | Jump::Over(record) => format!("go to sprite {record}"),
                };
                self.add(0, (verb, " when ", Mark::Value(graph.values[skips])));
            }
            _ => {}
        }
    }

    fn property(&mut self, placed: Placed, feature: Feature, first: Field, property: &Assignment) {
        let shown = Shown::new(placed, feature, property.row);
        let name = patchpack::property_name(self.facts, feature, property, shown.name());
        let has_ids = property.values.len() > 1 || globals::table(property.row).is_some();
        for (id, (range, value)) in (first.value..).zip(&property.values) {
            let mut line = Outline::default();
            shown.write((name.as_str(), has_ids.then_some((" of ", id))), value, &mut line);
            let at = if id == first.value { property.number.at } else { range.start as u32 };
            self.add_line(at, &line, 0);
        }
    }

    fn group(&mut self, placed: Placed, group: &Group<Field>, purpose: Purpose) {
        match &group.kind {
            Kind::Switch(switch) => self.switch(placed, group.feature, switch, purpose),
            Kind::Random(random) => {
                let choices = &self.facts.graph.groups.choices[random.choices];
                choices.iter().for_each(|&choice| _ = self.way_out(placed, choice, purpose));
            }
            _ => {}
        }
    }

    fn switch(&mut self, placed: Placed, feature: Feature, switch: &Switch<Field>, purpose: Purpose) {
        let (groups, mut lines) = (&self.facts.graph.groups, Outline::default());
        let calls = groups.terms[switch.terms].iter().filter_map(|term| placed.node.procedure(term));
        let calls: Vec<_> = calls.map(|call| Phrase::of(format!("id_{:02X}", call.field.value))).collect();
        let scope = if switch.of_parent { feature.info().parent_scope } else { feature.info().own_scope };
        lines.line(1, "", "");
        let writer = &mut Writer { placed, scope, variables: &mut self.variables, subject: None };
        let variable = writer.write(switch, &calls, &mut lines);
        // The writer puts what is worked out first after the value.
        (1..lines.lines.len()).chain([0]).for_each(|line| self.add_line(0, &lines, line));
        let names = CaseNames::new(placed, feature, switch, variable, purpose);
        for case in &groups.cases[switch.cases] {
            let (name, onward) = names.of(case);
            let way = self.way_out(placed, case.choice, onward);
            self.add(case.choice.at, (name, ": ", way));
        }
        if !switch.cases.is_empty() {
            let way = self.way_out(placed, switch.default, names.onward());
            self.add(switch.default.at, ("default: ", way));
        }
    }

    fn way_out(&mut self, placed: Placed, choice: Choice<Field>, purpose: Purpose) -> Phrase {
        let field = placed.node.outcome(choice).field;
        match choice.target {
            _ if field.patched => Phrase::of("what the Action 6 writes"),
            Target::Result(result) => Phrase::of(("return ", purpose.result(placed, result.value))),
            Target::Computed => Phrase::of("return the value"),
            Target::Failed => Phrase::of("no result"),
            Target::Group(_) | Target::Sprites(_) => {
                if let Target::Group(group) = choice.target
                    && purpose != Purpose::Unknown
                {
                    self.purposes[group.index()] = purpose;
                }
                Phrase::of(format!("id {:02X}", field.value))
            }
        }
    }

    fn add(&mut self, at: u32, words: impl Words) {
        let phrase = Phrase::of(words);
        let text = self.text(phrase.pieces(Default::default(), phrase.end()));
        self.written.push((at, shortened(text)));
    }

    fn add_line(&mut self, at: u32, lines: &Outline, line: usize) {
        let [name, value] = lines.halves(line).map(|half| self.text(half));
        let joint = if name.is_empty() || value.is_empty() { "" } else { ": " };
        self.written.push((at, shortened(name + joint + &value)));
    }

    fn text<'p>(&self, pieces: impl Iterator<Item = Piece<'p>>) -> String {
        let mut text = String::new();
        for piece in pieces {
            match piece {
                _ if text.len() > LONGEST => break,
                Piece::Text(part) => text += part,
                Piece::Mark(Mark::Value(value)) => text += &self.facts.graph.values.text(value),
                Piece::Mark(Mark::Item(_, id)) => text += &id.to_string(),
                Piece::Mark(Mark::Setting(bits)) => text += &self.facts.vocabulary.settings[&bits],
                Piece::Mark(Mark::Reworded(words)) => text += words.now,
                Piece::Mark(Mark::Reference(_) | Mark::Idle(_)) => {}
            }
        }
        text
    }
}

/// One line, whatever the file's own texts hold.
fn shortened(mut text: String) -> Box<str> {
    if text.len() > LONGEST {
        text.truncate(text.floor_char_boundary(LONGEST));
        text += "...";
    }
    if text.contains(char::is_control) { text.replace(char::is_control, " ").into() } else { text.into() }
}
