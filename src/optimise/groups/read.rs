//! From the graph to nodes. It gives up on a file in which an id or a set's number can mean several things.

use super::liveness::Registers;
use super::nodes::{Link, Node, NodeId, Nodes, Other, Role, Source, Switch, Target, Term, is_global};
use super::patches::Steady;
use super::range::Range;
use super::sets::{Sets, Sprites};
use super::table::Table;
use crate::graph::{self, Choice, Graph, Group, Kind, Meaning, Operand, Reference};
use crate::grf::actions::{Action, Field};
use crate::optimise::edits::Edits;
use crate::optimise::flow::{self, Flow};
use crate::spec::{Feature, GRF_VERSIONS, Operator, Stage, callback_numbers, special};
use rustc_hash::FxHashMap;

/// A place where an Action 3 names a node.
pub struct Root {
    pub record: usize,
    pub at: u32,
    pub feature: Feature,
    pub node: NodeId,
}

pub struct File<'a> {
    pub nodes: Nodes,
    /// In the order of the file.
    pub roots: Vec<Root>,
    pub sets: Sets<'a>,
    pub steady: Steady,
    /// How many bytes its Action 2s had.
    pub size: usize,
}

struct Reader<'a, 'r> {
    graph: &'r Graph<'r>,
    flow: &'r Flow,
    file: File<'a>,
    /// For each group that has been read.
    ids: Vec<Target>,
    /// The ids that an Action 2 has been given so far, and the features that have had a sprite.
    has_group: [bool; 256],
    has_sprites: [bool; Feature::ALL.len()],
    is_fixed: Vec<bool>,
    /// Whether a feature's own variable can always be read.
    availability: FxHashMap<(Feature, u8), bool>,
}

impl<'a> File<'a> {
    /// It takes the Action 2s out of the file.
    pub fn new(graph: &Graph, flow: &Flow, sprites: Sprites<'a>, edits: &mut Edits) -> Option<File<'a>> {
        let version = graph.nodes.last().map_or(*GRF_VERSIONS.end(), |last| last.version);
        let (nodes, sets, steady) = (Nodes::new(version), Sets::new(sprites), Steady::new(graph));
        let file = File { nodes, roots: Vec::new(), sets, steady, size: 0 };
        let is_fixed = values_read_again(graph);
        let mut reader = Reader {
            graph,
            flow,
            file,
            ids: Vec::new(),
            has_group: [false; _],
            has_sprites: [false; _],
            is_fixed,
            availability: FxHashMap::default(),
        };
        let is_concerned = |node: &&graph::Node| {
            matches!(node.bytes.first(), Some(1..=3)) && !matches!(node.meaning, Meaning::Count | Meaning::Loose)
        };
        for node in graph.nodes.iter().filter(is_concerned) {
            let is_sure = node.decoded.as_ref().is_none_or(|decoded| decoded.fault.is_none() && !decoded.uncertain);
            (is_sure && !flow[node.record].is_in_loop && node.version == version).then_some(())?;
            match (node.action(), &node.meaning) {
                (_, &Meaning::Group(group)) => reader.group(node, &graph.groups.all[group], edits)?,
                (Some(Action::Graphics { feature, .. }), &Meaning::Graphics { choices, .. }) => {
                    reader.graphics(node, feature.feature()?, &graph.groups.choices[choices], edits)?
                }
                (Some(sets @ Action::SpriteSets { feature, .. }), _) => {
                    reader.has_sprites[feature.feature()? as usize] |= !node.followers.is_empty();
                    (node.fills.is_empty() && sets.followers() == node.followers.len()).then_some(())?
                }
                _ => return None,
            }
        }
        (!reader.file.roots.is_empty()).then_some(reader.file)
    }
}

/// For each group, whether variable 1C, the value of the last switch, may read what it computes.
fn values_read_again(graph: &Graph) -> Vec<bool> {
    let groups = &graph.groups;
    let reads_it = |term: &graph::Term<Field>| match term.operand {
        Operand::Variable(special::INDIRECT, variable) => variable.patched || variable.byte() == special::LAST_RESULT,
        operand => matches!(operand, Operand::Variable(special::LAST_RESULT, _)),
    };
    let terms =
        |group: &Group<Field>| if let Kind::Switch(switch) = group.kind { &groups.terms[switch.terms] } else { &[] };
    let children = |group: &Group<Field>| {
        let mut children = Vec::new();
        graph.references(group, |it| {
            children.extend(if let Some(graph::Target::Group(id)) = it.target { Some(id.index()) } else { None })
        });
        children
    };
    let mut leads_there = vec![false; groups.all.len()];
    if !groups.terms.iter().any(reads_it) {
        return leads_there;
    }
    for (index, group) in groups.all.iter().enumerate() {
        leads_there[index] =
            terms(group).iter().any(reads_it) || children(group).into_iter().any(|child| leads_there[child]);
    }
    // A procedure's last value is still there when its caller goes on.
    let mut is_called = vec![false; groups.all.len()];
    for (index, group) in groups.all.iter().enumerate().rev() {
        if is_called[index] {
            children(group).into_iter().for_each(|child| is_called[child] = true);
        }
        for term in terms(group).iter().filter(|_| leads_there[index]) {
            if let Operand::Procedure(Some(called)) = term.operand {
                is_called[called.index()] = true;
            }
        }
    }
    leads_there.into_iter().zip(is_called).map(|(one, other)| one || other).collect()
}

impl Reader<'_, '_> {
    /// Whether the game has certainly run the first record when it comes to the second.
    fn is_there(&self, definition: u32, user: &graph::Node) -> bool {
        self.flow[definition as usize].certain_until > user.record
    }

    fn target(&self, user: &graph::Node, feature: Feature, Reference { field, target }: Reference) -> Option<Target> {
        match target {
            Some(graph::Target::Result(result)) => Some(Target::Result(result.value as u16)),
            _ if field.patched => None,
            Some(graph::Target::Group(id)) => {
                let group = &self.graph.groups.all[id];
                (group.feature == feature && self.is_there(group.record, user)).then(|| self.ids[id.index()])
            }
            Some(graph::Target::Computed) => Some(Target::Computed),
            Some(graph::Target::Failed) | None => Some(Target::Failed),
            Some(graph::Target::Sprites(_)) => None,
        }
    }

    fn graphics(
        &mut self,
        node: &graph::Node,
        feature: Feature,
        choices: &[Choice<Field>],
        edits: &mut Edits,
    ) -> Option<()> {
        let mut bytes = node.bytes.to_vec();
        for (index, &choice) in choices.iter().enumerate() {
            let reference = node.reference(choice);
            (!reference.field.patched).then_some(())?;
            // nmlc writes 0 for the default of a track type, which the game does not read.
            let is_read = index + 1 < choices.len() || feature.reads_default();
            match if is_read { self.target(node, feature, reference)? } else { Target::Failed } {
                Target::Node(root) => {
                    self.file.roots.push(Root { record: node.record, at: choice.at, feature, node: root })
                }
                // The game passes over an id that means nothing, but this one may soon be given to a group.
                Target::Failed => bytes[reference.field.range()].copy_from_slice(&(graph::FAILED as u16).to_le_bytes()),
                _ => {}
            }
        }
        edits.replace(node.record, &bytes);
        Some(())
    }

    fn group(&mut self, node: &graph::Node, group: &Group<Field>, edits: &mut Edits) -> Option<()> {
        (!node.group_id().patched).then_some(())?;
        let start = flow::start(self.graph, node.record);
        // `ids` puts a pinned one back, if it is still needed.
        (start..=node.record).for_each(|record| edits.remove(record));
        let has_group = &mut self.has_group[usize::from(node.group_id().byte())];
        let had_group = std::mem::replace(has_group, true);
        if self.may_be_ignored(node, group) {
            // Its id would then keep the meaning that it had.
            self.ids.push(Target::Failed);
            return (!had_group).then_some(());
        }
        let loaded = match &group.kind {
            _ if start == node.record => Some(Vec::new()),
            Kind::Switch(switch) if start + 1 == node.record && !self.is_fixed[self.ids.len()] => {
                let is_constant = |term: &&graph::Term<Field>| {
                    matches!(term.operand, Operand::Variable(special::CONSTANT, _)) && term.shift.known() == Some(0)
                };
                let constants: Vec<_> =
                    self.graph.groups.terms[switch.terms].iter().filter(is_constant).map(|term| term.mask).collect();
                self.file.steady.free(node, &constants, self.graph, self.flow, edits)
            }
            _ => None,
        };
        let read = match (&group.kind, &loaded) {
            (Kind::Switch(switch), Some(loaded)) => Node::Switch(self.switch(node, group.feature, switch, loaded)?),
            _ => Node::Other(self.other(node, group, loaded.is_none())?),
        };
        self.file.size += node.bytes.len();
        self.ids.push(Target::Node(self.file.nodes.add(read)));
        Some(())
    }

    /// nmlc lets a callback fail through a group with an empty set, whose Action 1 may stand in an `if`. The game ignores
    /// such a group if it has not read that. Either way it gives no answer.
    fn may_be_ignored(&self, node: &graph::Node, group: &Group<Field>) -> bool {
        let mut has_set = true;
        self.graph.references(group, |it| {
            has_set &= matches!(it.target, Some(graph::Target::Sprites(set)) if self.is_there(set.action, node))
        });
        matches!(group.kind, Kind::Sets(lists) if !self.graph.groups.have_result(lists))
            && !has_set
            && !self.has_sprites[group.feature as usize]
    }

    fn switch(
        &mut self,
        node: &graph::Node,
        feature: Feature,
        switch: &graph::Switch<Field>,
        loaded: &[(u32, u8)],
    ) -> Option<Switch> {
        let groups = &self.graph.groups;
        let mut terms = Vec::with_capacity(switch.terms.len());
        for term in &groups.terms[switch.terms] {
            let operator = if terms.is_empty() { Operator::Then } else { term.operator };
            let source = match term.operand {
                _ if let Some(&(_, parameter)) = loaded.iter().rfind(|it| it.0 == term.mask.at) => {
                    Source::Loaded(parameter)
                }
                Operand::Procedure(_) => Source::Call(self.target(node, feature, node.procedure(term)?)?),
                Operand::Variable(special::CONSTANT, _) => Source::Constant,
                Operand::Variable(special::TEMPORARY, register) => Source::Register(register.byte()),
                Operand::Variable(special::INDIRECT, variable) => Source::Indirect(variable.byte()),
                Operand::Variable(number, parameter) => Source::Variable(number, parameter.byte()),
            };
            let (shift, mask) = match source {
                Source::Constant => (0, term.mask.value & u32::MAX >> term.shift.value),
                Source::Loaded(_) => (0, u32::MAX),
                _ => (term.shift.byte(), term.mask.value),
            };
            let divide = |remainder| if remainder { Operator::Remainder } else { Operator::Divide };
            // The game divides by 1 in place of 0.
            let adjust = term.adjust.map(|it| (it.add.value, divide(it.remainder), it.divisor.value.max(1)));
            let can_fail = match source {
                Source::Variable(number, _) | Source::Indirect(number) => {
                    !self.is_available(feature, switch.of_parent, number)
                }
                _ => false,
            };
            if terms.is_empty() && matches!(source, Source::Indirect(_)) {
                terms.push(Term::constant(Operator::Then, 0));
            }
            terms.push(Term { operator, source, shift, mask, adjust, can_fail });
        }
        let way = |choice: Choice<Field>| self.target(node, feature, node.outcome(choice));
        let range =
            |case: &graph::Case<Field>| Some((Range { low: case.low.value, high: case.high.value }, way(case.choice)?));
        let (ranges, default) =
            (groups.cases[switch.cases].iter().map(range).collect::<Option<Vec<_>>>()?, way(switch.default)?);
        let on_failure = match ranges.first().map_or(default, |first| first.1) {
            Target::Computed => Target::Failed,
            other => other,
        };
        let is_one_reading = matches!(terms[..], [Term { adjust: None, .. }]);
        Some(Switch {
            feature,
            of_parent: switch.of_parent,
            size: switch.size,
            is_fixed: self.is_fixed[self.ids.len()] || switch.size < 4 && !is_one_reading,
            table: Table::of_ranges(&ranges, if ranges.is_empty() { Target::Computed } else { default }),
            on_failure: terms.iter().any(|term| term.can_fail).then_some(on_failure),
            terms,
        })
    }

    /// A thing may have no parent, and an older game lacks the newer variables.
    fn is_available(&mut self, feature: Feature, of_parent: bool, number: u8) -> bool {
        let of_own = || {
            let Some(scope) = feature.info().own_scope else { return false };
            let stages = [Stage::Built, Stage::Founded, Stage::Site, Stage::Menu];
            scope.variables().any(|row| row.number == number && row.since.is_none())
                && stages.into_iter().all(|stage| scope.gives(number, stage, callback_numbers::GRAPHICS))
        };
        is_global(number)
            || number == special::RANDOM_BITS
            || !of_parent && *self.availability.entry((feature, number)).or_insert_with(of_own)
    }

    fn other(&mut self, node: &graph::Node, group: &Group<Field>, is_pinned: bool) -> Option<Other> {
        let (groups, mut references) = (&self.graph.groups, Vec::new());
        self.graph.references(group, |reference| references.push(reference));
        let (mut bytes, mut links, mut reads) = (node.bytes.to_vec(), Vec::new(), Registers::NONE);
        bytes[node.group_id().at as usize] = 0;
        let is_end = !matches!(group.kind, Kind::Switch(_) | Kind::Random(_));
        let gives_results = is_end && references.iter().any(|it| matches!(it.target, Some(graph::Target::Result(_))));
        for reference @ Reference { field, target } in references {
            let link = match target {
                Some(graph::Target::Sprites(set)) if !field.patched && self.is_there(set.action, node) => {
                    Link::Set(self.file.sets.add(group.feature, set, self.flow))
                }
                Some(graph::Target::Result(_)) if is_end || field.patched => continue,
                _ if is_end => return None,
                _ if field.size == 1 => Link::Call(self.target(node, group.feature, reference)?),
                _ => Link::Way(self.target(node, group.feature, reference)?),
            };
            // Above the number of its set, a sprite of a layout has two bits for its colours.
            let kept: u16 = if matches!(group.kind, Kind::Layout(_)) { 0xC000 } else { 0 };
            bytes[field.range()].iter_mut().zip(kept.to_le_bytes()).for_each(|(byte, kept)| *byte &= kept);
            links.push((field.at, link));
        }
        let mut read =
            |register: Field| if register.patched { reads = Registers::ALL } else { reads.insert(register.byte()) };
        let role = match &group.kind {
            Kind::Switch(_) => Role::Patched,
            Kind::Random(random) => {
                Role::Random { has_triggers: random.triggers.value != 0 || random.needs_all_triggers }
            }
            // The game ignores such a group until its feature has a sprite set.
            Kind::Sets(_) => (!links.is_empty()).then_some(Role::End)?,
            Kind::Layout(parts) => {
                let sprites = groups.parts[*parts].iter().map(|part| &part.sprite);
                sprites.flat_map(|it| &it.registers[..it.register_count()]).for_each(|register| read(register.1));
                Role::End
            }
            Kind::Production(id) => {
                let production = &groups.productions[*id];
                let numbers = production.amounts.iter().flatten().map(|amount| amount.1).chain([production.again]);
                numbers.filter(|_| production.in_registers).for_each(read);
                Role::End
            }
        };
        Some(Other { role, bytes, links, reads, gives_results, pinned_at: is_pinned.then_some(node.record) })
    }
}
