//! The one pass through a file, which notes what each action's ids and parameters mean where it stands.

use super::flow::Flow;
use super::ids::{Ids, Numbers, Undefined};
use super::parameters::Parameters;
use super::{Choice, Fill, Graph, Groups, Meaning, Node, Space, Target, Values};
use crate::grf::actions::{self, Action, Decoded, Field, Mappings, Patch, Raw, Role, Step};

/// Keeps every number with its place, from which follows what an Action 6 makes of it.
struct AsWritten;

impl Numbers for AsWritten {
    type Number = Field;

    fn number(&mut self, field: Field) -> Field {
        field
    }

    fn undefined(&mut self, _: Undefined, _: Field) {}
}

struct Builder<'m> {
    mappings: &'m Mappings,
    groups: Groups<Field>,
    ids: Ids<Field>,
    definitions: [Vec<Vec<usize>>; 2],
    parameters: Parameters,
    flow: Flow,
    /// The record of the last Action 3 that is not for wagons.
    engines: Option<usize>,
}

impl<'a> Graph<'a> {
    /// Never fails: an action that cannot be read is kept as far as it goes, and changes nothing.
    pub fn new(records: &[Raw<'a>]) -> Graph<'a> {
        Graph::with(records, Values::default(), Mappings::read(records))
    }

    /// The values are empty so far, and decide which expressions count as the same.
    /// Without mappings, the file is read as plain OpenTTD reads it.
    pub fn with(records: &[Raw<'a>], values: Values, mappings: Mappings) -> Graph<'a> {
        let mut builder = Builder {
            mappings: &mappings,
            groups: Groups::default(),
            ids: Ids::new(0),
            definitions: [(); 2].map(|()| vec![Vec::new(); 256]),
            parameters: Parameters::new(values),
            flow: Flow::new(records, mappings.is_for_patchpack()),
            engines: None,
        };
        // Room that stays untouched costs nothing, while growing a table copies it.
        let steps = records.iter().filter(|raw| matches!(raw, Raw::Pseudo([0x07 | 0x09 | 0x0D, ..]))).count();
        builder.parameters.values.reserve(2 * steps);
        let (mut nodes, mut owners) = (Vec::with_capacity(records.len()), Vec::with_capacity(records.len()));
        for step in actions::walk_with(records, &mappings) {
            let node = builder.node(step);
            owners.resize(node.followers.end, nodes.len() as u32);
            nodes.push(node);
        }
        let Builder { groups, definitions, parameters, .. } = builder;
        Graph { nodes, groups, values: parameters.values, mappings, owners, definitions }
    }
}

impl Builder<'_> {
    fn node<'a>(&mut self, Step { record, bytes, version, patches, role }: Step<'a>) -> Node<'a> {
        let guards = self.flow.arrive(record, &mut self.parameters.values);
        let moment = self.parameters.values.now();
        let (followers, fills) = (record + 1..record + 1, Box::default());
        let mut node =
            Node { record, bytes, version, followers, guards, moment, fills, decoded: None, meaning: Meaning::Plain };
        match role {
            Role::Count => node.meaning = Meaning::Count,
            Role::Loose => node.meaning = Meaning::Loose,
            Role::Action(decoded, followers) => {
                let fill = |patch: &Patch| Fill {
                    range: patch.range(),
                    value: self.parameters.read(patch.parameter.byte(), guards),
                    adds: patch.adds,
                    is_in_expression: false,
                };
                node.fills = patches.iter().map(fill).collect();
                node.followers.end += followers;
                if decoded.fault.is_none() {
                    node.meaning = self.meaning(&mut node, &decoded);
                }
                let is_regular = !decoded.uncertain && decoded.length == bytes.len();
                if !(is_regular && matches!(node.meaning, Meaning::Group(_))) {
                    node.decoded = Some(Box::new(decoded));
                }
            }
        }
        node
    }

    fn define(&mut self, space: Space, id: Field, record: usize) {
        self.definitions[space as usize][usize::from(id.byte())].push(record);
    }

    fn meaning(&mut self, node: &mut Node, decoded: &Decoded) -> Meaning {
        let record = node.record;
        self.ids.version = node.version;
        match &decoded.action {
            Action::SpriteSets { feature, first, sets, size } => {
                let Some(feature) = feature.feature() else { return Meaning::Plain };
                let numbers = *first..first + sets.value;
                let with_sprites = if node.guards.is_some() { node.followers.len().max(1) } else { 0 };
                let replaced = numbers.clone().take(with_sprites).map(|set| self.ids.set(feature, set)).collect();
                self.ids.define_sets(feature, numbers, size.value as u16, record);
                Meaning::SpriteSets { replaced }
            }
            Action::Group { feature, id, group } => {
                let resolve = |feature| self.ids.resolve(&mut self.groups, (record, feature, group), &mut AsWritten);
                let Some(group) = feature.feature().and_then(resolve) else { return Meaning::Plain };
                if !self.mappings.all.is_empty() {
                    super::mapped::follow(self.mappings, &mut self.groups, group);
                }
                self.ids.define_group(id.byte(), Some(group));
                self.define(Space::Groups, *id, record);
                Meaning::Group(group)
            }
            Action::Graphics { is_override, cargos, default, .. } => {
                let choice = |field: Field| {
                    let result = field.result(node.version).map(|value| Target::Result(Field { value, ..field }));
                    let target = result.or(self.ids.group(field.value).map(Target::Group));
                    Choice { target: target.unwrap_or(Target::Failed), at: field.at }
                };
                let choices =
                    self.groups.choices.extend(cargos.iter().map(|cargo| cargo.1).chain([*default]).map(choice));
                let engines = self.engines.filter(|_| *is_override);
                self.engines = engines.or(Some(record));
                Meaning::Graphics { choices, engines }
            }
            Action::TownNames { id, .. } => {
                self.define(Space::TownNames, *id, record);
                Meaning::Plain
            }
            Action::Calculate(calculation) => Meaning::Assignment(self.parameters.assign(node, calculation)),
            Action::Skip(skip) => self.flow.skip(node, skip, &mut self.parameters),
            Action::Label(..) => self.flow.label(record, &mut self.parameters),
            _ => Meaning::Plain,
        }
    }
}
