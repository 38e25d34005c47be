//! From an Action 2 of any kind to a block. Only those that an item leads to are looked at.

use super::registers::each_register;
use super::{BlockId, Body, Effects, Produce, Random, Switch, Target};
use crate::graph::{self, Choice, GroupId, Kind, Meaning, Operand, Space, SpriteSet, Term};
use crate::grf::actions::{Field, Production};
use crate::inspect::recover::values::{Expr, ExprList, Node, Op};
use crate::inspect::recover::{Outcome, Recovery, Unsayable};
use crate::spec::{Drawing, Feature, IS_NUMBER, Results, Table};

/// A group whose sprite sets depend on skips is written out for at most so many cases.
const MOST_CASES: u32 = 256;
/// In the counting of a random switch: how far.
const DISTANCE: u32 = 0x0F;

/// The index of a node, and the feature that a block in its place is for.
pub type Place = (usize, Feature);

impl Recovery<'_> {
    fn lifted(&mut self, id: GroupId<Field>, feature: Feature) -> Outcome<Target> {
        self.blocks.lifted.resize(self.graph.groups.all.len(), None);
        match (self.blocks.lifted[id.index()], self.blocks.shared.get(&(id, feature))) {
            (Some((first, target)), _) if first == feature => return Ok(target),
            (_, Some(&target)) => return Ok(target),
            _ => {}
        }
        let group = &self.graph.groups.all[id];
        let node = self.node_of(group.record as usize);
        let stored = &self.graph.nodes[node];
        if stored.decoded.as_ref().is_some_and(|decoded| decoded.uncertain) || stored.group_id().patched {
            return Err(Unsayable::at(stored, "a parameter decides the id or the form of an Action 2"));
        }
        let target = crate::nml::with_stack(|| match (&group.kind, feature.info().drawing) {
            (Kind::Switch(switch), _) => self.switch(node, feature, switch),
            (Kind::Random(random), _) => self.random((node, feature), random),
            (Kind::Sets(_), _) | (Kind::Layout(_), Drawing::Layouts) => self.drawn(id, (node, feature), &[]),
            (Kind::Production(production), Drawing::Production) => {
                self.production(&self.graph.groups.productions[*production], (node, feature))
            }
            _ => Ok(Target::Fail),
        })?;
        match &mut self.blocks.lifted[id.index()] {
            Some(_) => _ = self.blocks.shared.insert((id, feature), target),
            first => *first = Some((feature, target)),
        }
        Ok(target)
    }

    /// What an id means to a node. If the last Action 2 with that id can be skipped, it is a choice between two.
    pub(super) fn reached(&mut self, id: GroupId<Field>, place @ (node, feature): Place) -> Outcome<Target> {
        let (graph, mut doubtful, mut next) = (self.graph, Vec::<(Expr, Target)>::new(), Some(id));
        let mut target = Target::Fail;
        while let Some(id) = next {
            let defining = graph.node(graph.groups.all[id].record as usize);
            let condition = defining.guards.and_then(|_| self.runs_if(defining.record, node));
            let opposite = condition.map(|condition| self.exprs.not(condition));
            match condition.filter(|_| doubtful.iter().all(|later| Some(later.0) != opposite)) {
                None => {
                    target = self.lifted(id, feature)?;
                    break;
                }
                // Where this one counts, so does a later one.
                Some(condition) if doubtful.iter().any(|later| later.0 == condition) => {}
                Some(condition) => doubtful.push((condition, self.lifted(id, feature)?)),
            }
            let earlier = graph.definition(Space::Groups, defining.group_id().value, defining.record);
            next = earlier.and_then(|it| if let Meaning::Group(earlier) = it.meaning { Some(earlier) } else { None });
        }
        Ok(doubtful
            .into_iter()
            .rfold(target, |otherwise, (condition, then)| self.either(condition, [then, otherwise], place)))
    }

    /// The condition under which a record has counted, unless it always has where the node does.
    fn runs_if(&mut self, record: usize, node: usize) -> Option<Expr> {
        let missing = self.exprs.missing(self.loading.guards[self.node_of(record)], self.loading.guards[node]);
        (!missing.is_empty()).then(|| self.exprs.all(&missing))
    }

    fn either(&mut self, condition: Expr, targets: [Target; 2], place: Place) -> Target {
        if let Some(holds) = self.exprs.constant(condition) {
            return targets[usize::from(holds == 0)];
        }
        let parameters = targets.iter().fold(0, |all, &target| all | self.blocks.effects(target).parameters);
        let [then, default] = targets.map(|target| match target {
            Target::Block(block, _) => Target::Block(block, self.passed_on(block)),
            other => other,
        });
        let one = self.exprs.number(1);
        let switch = Switch { of_parent: false, steps: vec![condition], ranges: vec![(one, one, then)], default };
        Target::of(self.blocks.add(
            place,
            Body::Switch(switch),
            Effects { parameters, ..Effects::default() },
            &self.exprs,
        ))
    }

    /// The arguments that hand a block the same registers as its user was given.
    pub(in crate::inspect::recover) fn passed_on(&mut self, block: BlockId) -> ExprList {
        let registers = each_register(self.blocks[block].effects.parameters);
        let arguments: Vec<Expr> = registers.map(|register| self.exprs.add(Node::Argument(register))).collect();
        self.exprs.list(&arguments)
    }

    /// Each parameter of a block, with its argument.
    pub(super) fn filled(&self, block: BlockId, arguments: ExprList) -> Vec<(u8, Expr)> {
        each_register(self.blocks[block].effects.parameters).zip(self.exprs[arguments].iter().copied()).collect()
    }

    pub(super) fn procedure(&mut self, node: usize, feature: Feature, term: &Term<Field>) -> Outcome<Target> {
        let stored = &self.graph.nodes[node];
        match term.operand {
            _ if !stored.fills.is_empty() && stored.parameter(term).is_some_and(|id| id.patched) => {
                Err(Unsayable::at(stored, "a parameter decides which switch is called"))
            }
            Operand::Procedure(Some(called)) => self.reached(called, (node, feature)),
            _ => Ok(Target::Fail),
        }
    }

    /// One way out of a group, without arguments. `None` if a parameter can make it lead to a group.
    pub(super) fn choice(&mut self, node: usize, feature: Feature, choice: Choice<Field>) -> Outcome<Option<Target>> {
        let stored = &self.graph.nodes[node];
        if !stored.fills.is_empty()
            && let field @ Field { patched: true, .. } = stored.outcome(choice).field
        {
            let value = self.loading.fills(node).loose(field, &mut self.exprs);
            return Ok(self.patched_result(value, stored.version).map(Target::Result));
        }
        Ok(Some(match choice.target {
            graph::Target::Group(group) => self.reached(group, (node, feature))?,
            graph::Target::Result(result) => Target::Result(self.exprs.number(result.value)),
            graph::Target::Computed => Target::Own,
            graph::Target::Sprites(_) | graph::Target::Failed => Target::Fail,
        }))
    }

    /// A result is a value with its highest bit set.
    fn patched_result(&mut self, value: Expr, version: u8) -> Option<Expr> {
        let result = |number: u32| Field { value: number & 0xFFFF, ..Field::default() }.result(version);
        match self.exprs[value] {
            Node::Number(number) => result(number).map(|result| self.exprs.number(result)),
            Node::Binary(Op::Or | Op::Add, part, flags) => {
                let fixed = self.exprs.constant(flags).filter(|fixed| fixed & u32::from(IS_NUMBER) != 0)?;
                let is_sum = self.exprs.operands(value, Op::Add).is_some();
                Some(self.exprs.apply(if is_sum { Op::Add } else { Op::Or }, part, result(fixed)?))
            }
            Node::Choice(condition, then, otherwise) => {
                let (then, otherwise) = (self.patched_result(then, version)?, self.patched_result(otherwise, version)?);
                Some(self.exprs.choice(condition, then, otherwise))
            }
            _ => None,
        }
    }

    /// For the places that can only name a block, and can give it no arguments.
    pub(super) fn as_block(&mut self, target: Target, place: Place) -> BlockId {
        let zero = self.exprs.number(0);
        let (steps, default) = match target {
            Target::Block(block, arguments) if arguments == ExprList::default() => {
                self.share_registers(place.1, self.blocks[block].effects.parameters);
                return block;
            }
            // NML would put a lone constant in the place of the switch.
            Target::Result(value) => (vec![zero, self.exprs.apply(Op::And, value, Results::MOST.into())], Target::Own),
            _ => (vec![zero], target),
        };
        let switch = Switch { of_parent: false, steps, ranges: Vec::new(), default };
        self.blocks.add(place, Body::Switch(switch), Effects::default(), &self.exprs)
    }

    fn random(&mut self, (node, feature): Place, random: &graph::Random<Field>) -> Outcome<Target> {
        let unsayable = Unsayable::at(&self.graph.nodes[node], "a parameter changes how a random switch chooses");
        let stored = &self.graph.groups.choices[random.choices];
        let mut choices = Vec::with_capacity(stored.len());
        // The game takes the number of choices, less one, for a mask.
        for index in (0..stored.len().next_power_of_two()).filter(|_| !stored.is_empty()) {
            let target = self.choice(node, feature, stored[index & (stored.len() - 1)])?.ok_or(unsayable)?;
            self.share_registers(feature, self.blocks.effects(target).parameters);
            choices.push(if target == Target::Own { Target::Fail } else { target });
        }
        let counting = random.counting.map(|counting| counting.known().ok_or(unsayable)).transpose()?;
        let distance = |counting: u32| Some(counting & DISTANCE).filter(|&distance| distance > 0);
        let random = Random {
            of_parent: random.of_parent,
            counting: counting.map(|it| ((it & 0xC0) as u8, distance(it).map(|distance| self.exprs.number(distance)))),
            triggers: random.triggers.known().ok_or(unsayable)? as u8 | u8::from(random.needs_all_triggers) << 7,
            first_bit: random.first_bit.known().ok_or(unsayable)? as u8,
            choices,
        };
        Ok(match random.choices[..] {
            [] => Target::Fail,
            [only] if random.triggers == 0 => only,
            _ => Target::of(self.blocks.add((node, feature), Body::Random(random), Effects::default(), &self.exprs)),
        })
    }

    /// A group of sprite sets, or a layout. `filled` has the registers whose expressions go into the layout.
    pub(super) fn drawn(&mut self, id: GroupId<Field>, place: Place, filled: &[(u8, Expr)]) -> Outcome<Target> {
        self.drawn_without(id, place, filled, &mut Vec::new(), &mut 0)
    }

    /// `assumed` tells of some Action 1s, by their records, whether they have been skipped.
    fn drawn_without(
        &mut self,
        id: GroupId<Field>,
        place: Place,
        filled: &[(u8, Expr)],
        assumed: &mut Vec<(u32, bool)>,
        cases: &mut u32,
    ) -> Outcome<Target> {
        let (graph, group) = (self.graph, &self.graph.groups.all[id]);
        let node = self.node_of(group.record as usize);
        let mut open = None;
        let mut resolve = |recovery: &mut Self, number: u32, mut set: SpriteSet| {
            while let Some(earlier) = graph.node(set.action as usize).replaced_set(number) {
                match assumed.iter().find(|known| known.0 == set.action) {
                    Some((_, true)) => set = earlier,
                    Some((_, false)) => break,
                    None => {
                        open = open.or_else(|| Some((set.action, recovery.runs_if(set.action as usize, node)?)));
                        break;
                    }
                }
            }
            recovery.sprite_set(set, node)
        };
        let target = match group.kind {
            Kind::Sets(lists) => {
                self.sets(lists.map(|list| &graph.groups.choices[list]), (node, place.1), &mut resolve)?
            }
            Kind::Layout(parts) => self.layout(&graph.groups.parts[parts], node, place, filled, &mut resolve)?,
            _ => Target::Fail,
        };
        let Some((action, condition)) = open else { return Ok(target) };
        *cases += 1;
        if *cases > MOST_CASES {
            return Err(Unsayable::at(&graph.nodes[node], "too many skips decide which sprites a group has"));
        }
        let mut targets = [Target::Fail; 2];
        for (target, is_skipped) in targets.iter_mut().zip([false, true]) {
            assumed.push((action, is_skipped));
            *target = self.drawn_without(id, place, filled, assumed, cases)?;
            assumed.pop();
        }
        Ok(self.either(condition, targets, place))
    }

    /// `None` for a set without sprites.
    fn sprite_set(&mut self, set: SpriteSet, user: usize) -> Option<BlockId> {
        let action = self.graph.node(set.action as usize);
        if set.count == 0 || set.first as usize + usize::from(set.count) > action.followers.end {
            return None;
        }
        let block = self.blocks.sets.get(&set).copied().unwrap_or_else(|| {
            let feature = Feature::from_number(action.bytes[1]).unwrap_or(Feature::Trains);
            self.blocks.add((user, feature), Body::Set(set), Effects::default(), &self.exprs)
        });
        self.blocks.sets.insert(set, block);
        let first_user = &mut self.blocks.all[block.0 as usize].node;
        *first_user = user.min(*first_user);
        Some(block)
    }

    fn sets(
        &mut self,
        lists: [&[Choice<Field>]; 2],
        (node, feature): Place,
        resolve: &mut Resolve<Self>,
    ) -> Outcome<Target> {
        let stored = &self.graph.nodes[node];
        let unsayable = Unsayable::at(stored, "a group has sprite sets that are missing, or mixed with results");
        let mut targets = [Vec::new(), Vec::new()];
        for (list, choices) in targets.iter_mut().zip(lists) {
            for &choice in choices {
                let number = stored.reference(choice).field.known().ok_or(unsayable)?;
                list.push(match choice.target {
                    graph::Target::Sprites(set) if feature.info().drawing == Drawing::SpriteSets => {
                        resolve(self, number, set).map_or(Target::Fail, Target::of)
                    }
                    graph::Target::Result(result) => Target::Result(self.exprs.number(result.value)),
                    _ => Target::Fail,
                });
            }
        }
        let Some(&first) = targets.iter().flatten().next() else { return Ok(Target::Fail) };
        if feature > Feature::Stations || targets.iter().flatten().all(|&target| target == first) {
            return Ok(first);
        }
        let set = |target| if let Target::Block(set, _) = target { Ok(set) } else { Err(unsayable) };
        let [moving, loading] = targets.map(|list| list.into_iter().map(set).collect::<Outcome<Vec<_>>>());
        let lists = [moving?, loading?];
        if lists[1].is_empty() || lists[0].is_empty() && feature != Feature::Stations {
            return Err(Unsayable::at(stored, "a group has sprite sets for only one of its two states"));
        }
        Ok(Target::of(self.blocks.add((node, feature), Body::Sets(lists), Effects::default(), &self.exprs)))
    }

    fn production(&mut self, production: &Production, (node, feature): Place) -> Outcome<Target> {
        let unsayable = Unsayable::at(&self.graph.nodes[node], "a production names a cargo that has no label");
        let amount = |recovery: &mut Self, field: Field| match production.in_registers {
            true => recovery.register_value(feature, field.known().ok_or(unsayable)? as u8, &[]),
            false => Ok(recovery.loading.fills(node).value(field, &mut recovery.exprs)),
        };
        let mut produce = Produce { amounts: Default::default(), again: amount(self, production.again)? };
        for (list, stored) in produce.amounts.iter_mut().zip(&production.amounts) {
            for &(cargo, field) in stored {
                let has_name =
                    |cargo: &Field| !cargo.patched && self.names.label_word(Table::Cargo, cargo.value).is_some();
                let cargo = cargo.map(|cargo| Some(cargo).filter(has_name).ok_or(unsayable)).transpose()?;
                list.push((cargo.map(Field::byte), amount(self, field)?));
            }
        }
        Ok(self.produce_block(produce, (node, feature)))
    }

    fn produce_block(&mut self, produce: Produce, place: Place) -> Target {
        let parameters = self.parameters_of(produce.amounts.iter().flatten().map(|it| it.1).chain([produce.again]));
        let own = Effects { parameters, ..Effects::default() };
        Target::of(self.blocks.add(place, Body::Produce(produce), own, &self.exprs))
    }

    /// A `produce` takes no arguments, so each way to it gets one of its own with the expressions in it.
    pub(super) fn with_production_filled(&mut self, target: Target, place: Place, of_parent: bool) -> Outcome<Target> {
        let Target::Block(block, arguments) = target else { return Ok(target) };
        let (Body::Produce(produce), parameters @ 1..) =
            (&self.blocks[block].body, self.blocks[block].effects.parameters)
        else {
            return Ok(target);
        };
        let (mut produce, filled) = (produce.clone(), self.filled(block, arguments));
        if of_parent || self.parameters_of(filled.iter().map(|it| it.1)) != 0 {
            self.share_registers(place.1, parameters);
        }
        for amount in produce.amounts.iter_mut().flatten().map(|it| &mut it.1).chain([&mut produce.again]) {
            if let Node::Argument(register) = self.exprs[*amount] {
                *amount = self.register_value(place.1, register, &filled)?;
            }
        }
        Ok(self.produce_block(produce, place))
    }
}

/// Gives the block of a sprite set, from its number and what the file last gave that number.
pub type Resolve<'r, R> = dyn FnMut(&mut R, u32, SpriteSet) -> Option<BlockId> + 'r;
