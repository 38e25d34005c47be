//! The actions that become statements in their own places: all but the skips and the chains of graphics.

mod bridges;
pub mod globals;
mod header;
mod messages;
mod properties;
mod replacements;
mod sounds;
mod strings;
mod tables;
mod town_names;

use super::loading::{Step, StepKind};
use super::output::{Kind, nfo};
use super::values::print::{At, global};
use super::values::{Expr, Node, Op};
use super::{Outcome, Recovery, Unsayable};
use crate::graph::Meaning;
use crate::grf::actions::{Action, Field};
use crate::nfo::text::hexadecimal;
use crate::nml::model::USER_PARAMETERS;
use crate::spec::{Feature, Source};

impl Recovery<'_> {
    /// What must come before all else, and what gives names to the rest.
    pub(super) fn opening(&mut self) -> Outcome<()> {
        self.header_block()?;
        self.parameter_defaults();
        self.grammars();
        self.sounds();
        self.town_names();
        self.bridge_sets();
        Ok(())
    }

    pub(super) fn actions(&mut self) -> Outcome<()> {
        for (index, node) in self.graph.nodes.iter().enumerate() {
            if self.said.contains(&index) || matches!(node.meaning, Meaning::Count | Meaning::Group(_)) {
                continue;
            }
            if node.action().is_some_and(|action| action.followers() != node.followers.len()) {
                return Err(Unsayable::at(node, "an action lacks some of its sprites"));
            }
            let is_said = match node.sound_action() {
                None if matches!(node.meaning, Meaning::Loose) => {
                    return Err(Unsayable::at(node, "a sprite belongs to no action"));
                }
                None if matches!(node.bytes, [0x01..=0x03 | 0x06 | 0x07 | 0x09 | 0x0D | 0x10, ..]) => {
                    return Err(Unsayable::at(node, "an action cannot be read"));
                }
                None | Some(Action::Unknown) => None,
                Some(Action::SpriteSets { .. } | Action::Group { .. } | Action::Graphics { .. }) => continue,
                Some(Action::Patch(_) | Action::Skip(_) | Action::Calculate(_) | Action::Label(..)) => continue,
                Some(action) => self.action(index, action),
            };
            if is_said.is_none() {
                self.texts.is_pinned |= matches!(node.bytes, [0x00 | 0x04, ..]);
                self.keep_as_nfo(index, Vec::new(), reason(node.sound_action()));
            }
        }
        Ok(())
    }

    /// `None` if NML has no words for it.
    fn action(&mut self, node: usize, action: &Action) -> Option<()> {
        match action {
            Action::Properties { feature, first, items, properties, .. } => {
                match Feature::from_number(feature.known()? as u8)? {
                    Feature::Globals => self.global_property(node, first.known()?, properties),
                    feature => self.item_properties(node, feature, first.known()?..first.value + items.value),
                }
            }
            Action::Strings { feature, generic, strings } => self.strings(node, *feature, *generic, strings),
            Action::ReplaceBase(runs) => self.replace_original(node, runs),
            Action::ReplaceAdded { kind, count, offset } => self.replace_added(node, *kind, *count, *offset),
            Action::Glyphs(runs) => self.replace_glyphs(node, runs),
            Action::Message(_) => self.message(node),
            Action::Deactivate(ids) => self.deactivate(node, ids),
            Action::Comment(bytes) => self.comment(node, bytes),
            _ => None,
        }
    }

    fn comment(&mut self, node: usize, bytes: &[u8]) -> Option<()> {
        let text = bytes.strip_suffix(&[0]).unwrap_or(bytes);
        let readable = str::from_utf8(text).ok().filter(|text| !text.contains(char::is_control));
        let text = readable.map_or_else(|| format!("0C {}", hexadecimal(bytes)), str::to_owned);
        self.say(node, Kind::Plain, None, super::output::comment_line(&text));
        Some(())
    }

    /// A number of an action, which an Action 6 may have written.
    fn field(&mut self, node: usize, field: Field) -> Expr {
        self.loading.fills(node).value(field, &mut self.exprs)
    }

    fn is_unguarded(&self, node: usize) -> bool {
        self.exprs[self.loading.guards[node]].is_empty()
    }

    /// The nodes from this one on that share its conditions, without those that only prepare numbers for others.
    fn alike_from(&self, node: usize) -> impl Iterator<Item = usize> + use<> {
        let is_preparing =
            |&index: &usize| matches!(self.graph.nodes[index].bytes, [0x06 | 0x07 | 0x09 | 0x0C | 0x0D | 0x10, ..]);
        let kind = self.graph.nodes[node].bytes.first();
        let is_alike = |&index: &usize| {
            self.loading.guards[index] == self.loading.guards[node] && self.graph.nodes[index].bytes.first() == kind
        };
        let all = (node..self.graph.nodes.len()).filter(|index| !is_preparing(index)).take_while(is_alike);
        all.take(MOST_ALIKE).collect::<Vec<_>>().into_iter()
    }

    pub(super) fn steps(&mut self) {
        for Step { node, guards, kind } in std::mem::take(&mut self.loading.steps) {
            let at = At::node(node);
            let (kind, text) = match kind {
                StepKind::Assign(number, value) => (Kind::Plain, self.assignment(number, value, at)),
                StepKind::AssignAt(number, value) => {
                    (Kind::Plain, format!("param[{}] = {};\n", self.text(number, at), self.text(value, at)))
                }
                StepKind::Nfo(bytes) => {
                    self.as_nfo.insert(node);
                    (nfo::BLOCK, format!("// NML cannot make this calculation.\n-1 * 0 {}\n", hexadecimal(&bytes)))
                }
                StepKind::Exit => (Kind::Plain, "exit;\n".to_owned()),
                StepKind::Repeat(again) => (Kind::Repeat(again), String::new()),
            };
            self.statements.push(super::output::Statement { node, guards, kind, text, section: None });
        }
    }

    fn assignment(&mut self, number: u16, value: Expr, at: At) -> String {
        let one_bit = |op, state: u32| {
            let (before, mask) = self.exprs.operands(value, op)?;
            let mask = self.exprs.constant(mask)? ^ state.wrapping_sub(1);
            let is_own = matches!(self.exprs[before], Node::Parameter(read, _) if read == number);
            let row = global(Source::Bit(u8::try_from(number).ok()?, mask.checked_ilog2()? as u8))?;
            (is_own && mask.is_power_of_two()).then(|| format!("{} = {state};\n", row.name))
        };
        let named = one_bit(Op::Or, 1).or_else(|| one_bit(Op::And, 0));
        named.unwrap_or_else(|| {
            let signed = u8::try_from(number).ok().and_then(|number| global(Source::SignedByte(number)));
            let name = signed.map_or_else(|| self.parameter_name(number), |row| row.name.to_owned());
            let value = self.text(value, at);
            // An assignment to the name of a setting would make a new variable of that name.
            let is_setting = number < USER_PARAMETERS.into() && self.names.parameters.contains_key(&number);
            if is_setting { format!("param[{number}] = {value}; // {name}\n") } else { format!("{name} = {value};\n") }
        })
    }
}

/// No statement of NML is made of more actions than this.
const MOST_ALIKE: usize = 0x4000;

fn reason(action: Option<&Action>) -> &'static str {
    match action {
        None | Some(Action::Unknown) => "grfc cannot read all of this action.",
        Some(Action::Properties { .. }) => "NML cannot set these properties in this way.",
        Some(Action::Strings { .. }) => "NML cannot give texts to these ids, or not under a condition.",
        Some(Action::Translations { .. }) => "NML cannot translate the texts of another NewGRF.",
        Some(Action::TownNames { .. }) => "NML would choose these town names with other random bits.",
        Some(Action::Sounds(_)) => "NML would give these sounds other numbers or properties.",
        Some(Action::Message(_)) => "NML needs a message in the default language.",
        _ => "NML has no words for this action as it is.",
    }
}
