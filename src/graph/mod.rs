//! One typed form of a NewGRF, for all settings at once, from the records of NML, NFO or a .grf.
//!
//! Every part knows its record, and every number its offset there, from which its place in a source follows.

mod build;
mod flow;
mod groups;
mod header;
mod ids;
mod items;
mod mapped;
mod node;
mod parameters;
mod plain;
pub(crate) mod spelling;
mod values;

pub use groups::*;
pub use header::{Header, Setting, Texts};
pub use ids::{COMPUTED, FAILED, Ids, Numbers, Undefined};
pub use items::{Item, Items, Language, Property, Text};
pub use node::{Fill, Meaning, Node, Reference};
pub use plain::{Plain, Scratch};
pub use values::{Cause, Fingerprints, Guard, Guards, Moment, Relation, Status, Value, ValueId, Values};

use crate::grf::actions::{Field, Mappings};
use crate::spec::special;

/// The variables that every switch can read.
const ALWAYS_AVAILABLE: [u8; 7] = {
    use special::*;
    [CALLBACK, CALLBACK_INFO_1, CALLBACK_INFO_2, CONSTANT, LAST_RESULT, TEMPORARY, PARAMETER]
};

#[derive(Debug)]
pub struct Graph<'a> {
    /// In the order of the file.
    pub nodes: Vec<Node<'a>>,
    pub groups: Groups<Field>,
    pub values: Values,
    /// What it tells JGR's patchpack. The nodes and groups are read as the patchpack reads them.
    pub mappings: Mappings,
    /// For each record, the index of its node, or of the one that asks for it.
    owners: Vec<u32>,
    /// By space and id, the records that give something that id.
    definitions: [Vec<Vec<usize>>; 2],
}

/// The kinds of action that have ids, which later ones can take over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Groups,
    TownNames,
}

impl<'a> Graph<'a> {
    /// The node of a record; for a sprite or a sound, that of the action that asks for it.
    pub fn node(&self, record: usize) -> &Node<'a> {
        &self.nodes[self.owners[record] as usize]
    }

    /// The last action before a record that has this id. If that can be skipped, the one before it may stay.
    pub fn definition(&self, space: Space, id: u32, before: usize) -> Option<&Node<'a>> {
        let records = self.definitions[space as usize].get(id as usize)?;
        records[..records.partition_point(|&record| record < before)].last().map(|&record| self.node(record))
    }

    /// Whether a switch's value is just this variable, or the low bits of it.
    pub fn is_on(&self, switch: &Switch<Field>, variable: u8) -> bool {
        matches!(self.groups.terms[switch.terms], [Term { operand: Operand::Variable(read, _), shift, adjust: None, .. }] if read == variable && shift.value == 0)
    }

    /// Whether a switch can take its range of this index. It takes the first too if a variable is unavailable.
    pub fn can_take(&self, switch: &Switch<Field>, index: usize) -> bool {
        let Case { low, high, .. } = self.groups.cases[switch.cases][index];
        let can_fail = |term: &Term<Field>| match term.operand {
            Operand::Variable(variable, _) => !ALWAYS_AVAILABLE.contains(&variable),
            Operand::Procedure(_) => false,
        };
        low.value <= high.value
            || low.patched
            || high.patched
            || index == 0 && self.groups.terms[switch.terms].iter().any(can_fail)
    }

    /// Whether only callbacks reach a switch's default, and find nothing but sprites there, which makes them fail.
    pub fn fails_by_default(&self, switch: &Switch<Field>) -> bool {
        let Target::Group(default) = switch.default.target else { return false };
        let (group, takes_graphics) = (&self.groups.all[default], |case: &Case<Field>| case.low.known() == Some(0));
        self.is_on(switch, special::CALLBACK)
            && self.groups.cases[switch.cases].iter().any(takes_graphics)
            && self.has_only_tests(self.node(group.record as usize).guards)
            && match &group.kind {
                Kind::Sets(lists) => !self.groups.have_result(*lists),
                Kind::Layout(_) => true,
                _ => false,
            }
    }

    /// The Action 2s and sprite sets that a group names, and the results in their place, in the order of its bytes.
    pub fn references(&self, group: &Group<Field>, mut each: impl FnMut(Reference)) {
        let (node, groups) = (self.node(group.record as usize), &self.groups);
        match &group.kind {
            Kind::Switch(switch) => {
                groups.terms[switch.terms].iter().filter_map(|term| node.procedure(term)).for_each(&mut each);
                let choices = groups.cases[switch.cases].iter().map(|case| case.choice).chain([switch.default]);
                choices.for_each(|choice| each(node.outcome(choice)));
            }
            Kind::Random(random) => {
                groups.choices[random.choices].iter().for_each(|&choice| each(node.outcome(choice)))
            }
            Kind::Sets(lists) => {
                lists.iter().flat_map(|&list| &groups.choices[list]).for_each(|&choice| each(node.reference(choice)))
            }
            Kind::Layout(parts) => groups.parts[*parts].iter().flat_map(Part::references).flatten().for_each(each),
            Kind::Production(_) => {}
        }
    }
}
