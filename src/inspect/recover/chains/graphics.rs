//! Action 3, as a `graphics` block with an entry for each callback.

use super::asking::Ask;
use super::groups::Place;
use super::{Body, Effects, Link, Switch, Target};
use crate::graph::{self, Meaning};
use crate::grf::actions::{Action, Field};
use crate::inspect::recover::values::Expr;
use crate::inspect::recover::{Outcome, Recovery, Unsayable};
use crate::spec::{Callback, Feature, PURCHASE_SLOT, Purchase, Role, Table, special};

pub struct Graphics {
    pub node: usize,
    pub feature: Feature,
    pub id: u32,
    /// For a `livery_override`, the vehicle that it is for.
    pub wagon: Option<u32>,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub key: Key,
    /// Only a station has entries with several.
    pub targets: Vec<Target>,
}

#[derive(Clone, Copy)]
pub enum Key {
    Named(&'static Callback),
    Cargo(u8),
}

/// What the file's Action 3s become.
#[derive(Default)]
pub struct Plans {
    pub graphics: Vec<Graphics>,
    /// Those that stay NFO, by their nodes.
    pub nfo: Vec<(usize, Vec<(Field, Link)>)>,
}

/// A cargo of an Action 3, or its default; the place of its id; and what has that id.
type Root = (Option<u8>, Field, Option<Target>);

/// Where an Action 3 leads.
#[derive(Clone)]
pub(super) struct Slots {
    pub default: Target,
    pub purchase: Option<Target>,
    pub cargos: Vec<(u8, Target)>,
}

impl Entry {
    pub(super) fn named(feature: Feature, name: &str, targets: Vec<Target>) -> Option<Entry> {
        Some(Entry { key: Key::Named(&feature.callback(name)?[0]), targets })
    }
}

impl Slots {
    pub fn all(&mut self) -> impl Iterator<Item = &mut Target> {
        self.cargos.iter_mut().map(|cargo| &mut cargo.1).chain(&mut self.purchase).chain([&mut self.default])
    }
}

impl Recovery<'_> {
    pub(in crate::inspect::recover) fn plan_graphics(&mut self) -> Outcome<Plans> {
        let (graph, mut plans) = (self.graph, Plans::default());
        // The index of the first plan of the last Action 3 that is not for wagons, with its ids.
        let mut engines: Option<(usize, &[Field])> = None;
        for (node, stored) in graph.nodes.iter().enumerate() {
            let (Some(Action::Graphics { feature, is_override, ids, .. }), Meaning::Graphics { .. }) =
                (stored.action(), &stored.meaning)
            else {
                continue;
            };
            let Some(feature) = feature.feature() else { continue };
            let is_plain = stored.fills.is_empty() && !ids.is_empty() && !(*is_override && engines.is_none());
            let mut planned = Vec::new();
            for id in ids.iter().filter(|_| is_plain) {
                planned.push(self.entries((node, feature), id.value, *is_override)?.map(|entries| (id.value, entries)));
            }
            let Some(planned) = planned.into_iter().collect::<Option<Vec<_>>>().filter(|_| is_plain) else {
                if *is_override && engines.is_some_and(|engines| engines.1.len() > 1) {
                    return Err(Unsayable::at(stored, "a parameter changes a livery that several engines share"));
                }
                self.lessons.masks_as_nfo.extend(ids.iter().map(|id| (feature, id.value)));
                plans.nfo.push((node, self.links_of_graphics((node, feature))?));
                engines = engines.filter(|_| *is_override);
                continue;
            };
            match engines.filter(|_| *is_override) {
                // An override is for the engines of the last Action 3, and NML writes one of those for each engine.
                Some((first, engines)) => {
                    let node =
                        if engines.len() > 1 { self.beside_engines(plans.graphics[first].node, node)? } else { node };
                    for engine in engines {
                        let plan = |(wagon, entries): &(u32, Vec<Entry>)| Graphics {
                            node,
                            feature,
                            id: engine.value,
                            wagon: Some(*wagon),
                            entries: entries.clone(),
                        };
                        plans.graphics.extend(planned.iter().map(plan));
                    }
                    if engines.len() > 1 {
                        plans.graphics[first..].iter_mut().for_each(|plan| plan.node = node);
                        plans.graphics[first..].sort_by_key(|plan| engines.iter().position(|it| it.value == plan.id));
                    }
                }
                None => {
                    engines = Some((plans.graphics.len(), ids));
                    let plan = |(id, entries)| Graphics { node, feature, id, wagon: None, entries };
                    plans.graphics.extend(planned.into_iter().map(plan));
                }
            }
        }
        self.join_house_tiles(&mut plans.graphics);
        Ok(plans)
    }

    /// Where the graphics of several engines can stand together with an override for them.
    fn beside_engines(&self, engines: usize, wagons: usize) -> Outcome<usize> {
        match self.loading.guards[engines] == self.loading.guards[wagons] {
            true => Ok(wagons),
            false => Err(Unsayable::at(&self.graph.nodes[wagons], "a skip passes over a livery of several engines")),
        }
    }

    fn roots(&mut self, (node, feature): Place) -> Outcome<Vec<Root>> {
        let stored = &self.graph.nodes[node];
        let (Some(Action::Graphics { cargos, .. }), &Meaning::Graphics { choices, .. }) =
            (stored.action(), &stored.meaning)
        else {
            return Ok(Vec::new());
        };
        let (cargos, mut roots) = (cargos.iter().map(|cargo| Some(cargo.0.byte())).chain([None]), Vec::new());
        for (cargo, &choice) in cargos.zip(&self.graph.groups.choices[choices]) {
            let field = stored.reference(choice).field;
            let target = match choice.target {
                _ if field.patched => {
                    return Err(Unsayable::at(stored, "a parameter decides which graphics an item has"));
                }
                graph::Target::Group(group) => Some(self.reached(group, (node, feature))?),
                _ => None,
            };
            // Nothing has filled a register when the game starts to ask.
            let target = match target {
                Some(Target::Block(block, _)) => {
                    let zeros = vec![self.exprs.number(0); self.blocks[block].effects.parameters.count_ones() as usize];
                    let target = Target::Block(block, self.exprs.list(&zeros));
                    Some(self.with_production_filled(target, (node, feature), false)?)
                }
                other => other,
            };
            roots.push((cargo, field, target));
        }
        Ok(roots)
    }

    fn links_of_graphics(&mut self, place: Place) -> Outcome<Vec<(Field, Link)>> {
        let roots = self.roots(place)?;
        let link = |(_, field, target): (_, Field, Option<Target>)| match target.unwrap_or(Target::Fail) {
            Target::Fail => (field, Link::Fail),
            target => (field, Link::Block(self.as_block(target, place))),
        };
        Ok(roots.into_iter().map(link).collect())
    }

    /// `None` if NML has no name for one of its cargos.
    fn entries(&mut self, place @ (node, feature): Place, id: u32, is_override: bool) -> Outcome<Option<Vec<Entry>>> {
        let mut slots = Slots { default: Target::Fail, purchase: None, cargos: Vec::new() };
        let has_purchase = feature.callback("purchase").is_some();
        for (cargo, _, target) in self.roots(place)? {
            match (cargo, target) {
                (_, None) => {}
                (None, Some(target)) => slots.default = target,
                (Some(PURCHASE_SLOT), _) if has_purchase => slots.purchase = target,
                (Some(cargo), Some(target)) => {
                    slots.cargos.retain(|earlier| earlier.0 != cargo);
                    slots.cargos.push((cargo, target));
                }
            }
        }
        let key = |cargo| match feature.callbacks().find(|row| row.role == Role::Slot(cargo)) {
            None => (feature <= Feature::Stations).then_some(Key::Cargo(cargo)),
            row => row.map(Key::Named),
        };
        let Some(keys) = slots.cargos.iter().map(|cargo| key(cargo.0)).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        if feature.info().own_scope.is_none() || feature.info().ids.is_none_or(|ids| id > ids.last.into()) {
            return Ok(None);
        }
        let mut entries = Vec::new();
        if self.has_plain_mask(feature, id) {
            let mut drawn = slots.clone();
            drawn.all().for_each(|target| *target = self.asked(*target, Ask::default()));
            // An industry's default is asked only for a production, and that has entries of its own.
            drawn.default = if feature == Feature::Industries { Target::Fail } else { drawn.default };
            match self.callbacks(place, id, is_override, &slots, &drawn) {
                Some(callbacks) => entries = callbacks,
                None => _ = self.lessons.masks_as_nfo.insert((feature, id)),
            }
            slots = drawn;
            if feature == Feature::Stations {
                entries.extend(self.station_entries(node, id, &mut slots)?);
            }
        }
        // An Action 3 can only name a block.
        for target in slots.all().filter(|target| matches!(target, Target::Result(_))) {
            *target = Target::of(self.as_block(*target, place));
        }
        let has_callbacks = !entries.is_empty();
        entries.extend(keys.into_iter().zip(&slots.cargos).map(|(key, cargo)| Entry { key, targets: vec![cargo.1] }));
        let purchase = slots.purchase.filter(|&purchase| purchase != slots.default || !slots.cargos.is_empty());
        entries.extend(purchase.and_then(|purchase| Entry::named(feature, "purchase", vec![purchase])));
        if slots.default != Target::Fail || !has_callbacks && feature != Feature::Badges {
            entries.extend(Entry::named(feature, "default", vec![slots.default]));
        }
        Ok(Some(entries))
    }

    /// `None` if the entries of a `graphics` block cannot give the same answers.
    fn callbacks(
        &mut self,
        place: Place,
        id: u32,
        is_override: bool,
        slots: &Slots,
        drawn: &Slots,
    ) -> Option<Vec<Entry>> {
        let (feature, mask) = (place.1, self.mask(place.1, id, place.0));
        let has_own = |item: &graph::Item| item.graphics.iter().any(|action| action.bytes[2] < 0x80);
        let mut lists_mask = !is_override || !self.items.all.get(&(feature, Some(id))).is_some_and(has_own);
        loop {
            let mut entries = Vec::new();
            for rows in self.callback_names(feature).iter() {
                self.callback(rows, place, (mask, lists_mask), [slots, drawn], &mut entries)?;
            }
            // nmlc gives a wagon the mask of its last override that has any.
            let sets_mask = |entry: &Entry| matches!(entry.key, Key::Named(row) if row.mask_bit.is_some());
            if lists_mask || !entries.iter().any(sets_mask) {
                return Some(entries);
            }
            lists_mask = true;
        }
    }

    /// The rows of each name, without those that only mean what an earlier name does.
    fn callback_names(&mut self, feature: Feature) -> std::rc::Rc<[&'static [Callback]]> {
        let version = self.header.grf_version;
        let names = self.callback_names.entry(feature).or_insert_with(|| {
            let mut names: Vec<&'static [Callback]> = Vec::new();
            for rows in feature.callbacks().filter_map(|row| feature.callback_in(version, row.name)) {
                if Ask::of(&rows[0]).is_some()
                    && names.iter().copied().flatten().all(|known| known.role != rows[0].role)
                {
                    names.push(rows);
                }
            }
            names.into()
        });
        names.clone()
    }

    /// Adds the entries for one name and for its partner in the purchase list, unless the default gives the same.
    fn callback(
        &mut self,
        rows: &'static [Callback],
        place @ (_, feature): Place,
        (mask, lists_mask): (u32, bool),
        [slots, drawn]: [&Slots; 2],
        entries: &mut Vec<Entry>,
    ) -> Option<()> {
        let is_asked = |row: &Callback| row.mask_bit.is_none_or(|bit| mask >> bit & 1 != 0);
        let (row, others) = rows.split_last()?;
        if !is_asked(row) {
            return Some(());
        }
        let ask = Ask::of(row)?;
        let is_needed = lists_mask && rows.iter().any(|row| row.mask_bit.is_some() && is_asked(row));
        // The default is not turned into a length.
        let is_implied = |recovery: &Self, answer: Target, fallbacks: &mut dyn Iterator<Item = Target>| {
            let is_alike =
                |fallback| recovery.answer_alike(answer, fallback, ask) && (!ask.is_length || answer == Target::Fail);
            fallbacks.chain([drawn.default]).all(is_alike)
        };
        let is_only_offered = row.purchase == Purchase::Only || row.is_answered_needlessly();
        let offered =
            (row.purchase != Purchase::Never).then(|| self.asked(slots.purchase.unwrap_or(slots.default), ask));
        let offer_is_implied = offered.is_none_or(|offered| is_implied(self, offered, &mut drawn.purchase.into_iter()));
        let mut add = |row, target| entries.push(Entry { key: Key::Named(row), targets: vec![target] });
        if is_only_offered {
            offered.filter(|_| is_needed || !offer_is_implied).into_iter().for_each(|offered| add(row, offered));
            return Some(());
        }
        let built = self.when_built(slots, ask, place)?;
        let mut answer = built;
        // A capacity is asked for in two ways, and has one entry for both.
        for other in others {
            let other_ask = Ask::of(other)?;
            let its_own = if is_asked(other) { self.when_built(slots, other_ask, place)? } else { Target::Fail };
            if !self.answer_alike(its_own, built, ask) {
                let value = self.variable_bits(special::CALLBACK, 0, 0xFFFF);
                answer = self.choosing(value, &[(other_ask.callback.into(), its_own)], built, place);
            }
        }
        let is_listed = is_needed || !is_implied(self, answer, &mut drawn.cargos.iter().map(|cargo| cargo.1));
        let differs = offered.filter(|&offered| !self.answer_alike(offered, built, ask));
        match row.purchase {
            Purchase::Unless(partner) => {
                is_listed.then(|| add(&rows[0], answer));
                let own = if is_listed { differs } else { offered.filter(|_| !offer_is_implied) };
                own.zip(feature.callback(partner)).into_iter().for_each(|(own, partner)| add(&partner[0], own));
            }
            _ if let Some(offered) = differs => {
                // The first range is taken where a variable is unavailable, as a vehicle's position is before it is built.
                let value = feature.is_vehicle().then(|| self.variable_bits(special::POSITION, 0, 0xFF))?;
                add(row, self.choosing(value, &[(0x100, offered)], built, place));
            }
            _ if is_listed || !offer_is_implied => add(&rows[0], answer),
            _ => {}
        }
        Some(())
    }

    /// `None` if a station's answer depends on the cargo.
    fn when_built(&mut self, slots: &Slots, ask: Ask, place: Place) -> Option<Target> {
        let (default, mut ranges) = (self.asked(slots.default, ask), Vec::new());
        // The other features have kinds of sprite in place of cargos.
        for &(cargo, root) in slots.cargos.iter().filter(|_| place.1 <= Feature::Stations) {
            let answer = self.asked(root, ask);
            if !self.answer_alike(answer, default, ask) {
                ranges.push((self.names.first_with_label(Table::Cargo, cargo.into()), answer));
            }
        }
        if ranges.is_empty() {
            return Some(default);
        }
        let value = place.1.is_vehicle().then(|| self.variable_bits(special::CARGO, 0, 0xFF))?;
        Some(self.choosing(value, &ranges, default, place))
    }

    fn choosing(&mut self, value: Expr, cases: &[(u32, Target)], default: Target, place: Place) -> Target {
        let range = |&(number, target): &(u32, Target)| (self.exprs.number(number), self.exprs.number(number), target);
        let switch =
            Switch { of_parent: false, steps: vec![value], ranges: cases.iter().map(range).collect(), default };
        Target::of(self.blocks.add(place, Body::Switch(switch), Effects::default(), &self.exprs))
    }
}
