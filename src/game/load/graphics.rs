//! Action 2, which defines groups, and Action 3, which gives them to items.

use super::Loader;
use super::economy::MAX_CARGOS;
use crate::game::vehicles::Livery;
use crate::game::{ItemId, Root, Slot};
use crate::graph::{Numbers, Undefined};
use crate::grf::actions::{Field, Group, Production};
use crate::spec::Feature;

/// The "cargo" of the purchase list.
const PURCHASE: u8 = 0xFF;

/// After an Action 6 has done its work, a number is just what it says.
#[derive(Default)]
struct AsWritten {
    first_missing: Option<(Undefined, u32)>,
}

impl Numbers for AsWritten {
    type Number = u32;

    #[inline]
    fn number(&mut self, field: Field) -> u32 {
        field.value
    }

    fn undefined(&mut self, what: Undefined, field: Field) {
        self.first_missing.get_or_insert((what, field.value));
    }
}

impl Loader<'_> {
    pub(super) fn group(&mut self, feature: Feature, id: u8, group: &Group) {
        match group {
            Group::Sets(_) if !self.ids.has_sets(feature) => {
                return self.log("the game skips this group, since no Action 1 of its feature comes before it");
            }
            Group::Sets(lists) if lists.iter().all(Vec::is_empty) => {
                self.log("this group has no sprite set");
                return self.ids.define_group(id, None);
            }
            Group::Random(random) if !random.targets.len().is_power_of_two() => {
                self.log("the number of a random switch's choices must be a power of two");
            }
            Group::Production(production) => self.check_production(production),
            _ => {}
        }
        let mut numbers = AsWritten::default();
        let resolved =
            self.ids.resolve(&mut self.world.grfs[self.grf].groups, (self.record, feature, group), &mut numbers);
        self.ids.define_group(id, resolved);
        self.log_missing(numbers);
    }

    fn log_missing(&mut self, numbers: AsWritten) {
        match numbers.first_missing {
            Some((Undefined::Group, id)) => self.log(format!("no Action 2 has the id 0x{id:02X} here")),
            Some((Undefined::SpriteSet, number)) => self.log(format!("there is no sprite set {number} here")),
            None => {}
        }
    }

    fn check_production(&mut self, production: &Production) {
        for amounts in &production.amounts {
            let named = amounts.iter().filter_map(|amount| self.world.cargo_of(self.grf, amount.0?.byte()));
            let (count, set) = named.fold((0, 0u64), |(count, set), cargo| (count + 1, set | 1 << cargo));
            if amounts.len() > MAX_CARGOS || count > set.count_ones() {
                self.disable(format!("a production takes and makes up to {MAX_CARGOS} cargos, each of them once"));
            }
        }
    }

    pub(super) fn graphics(
        &mut self,
        feature: Feature,
        is_override: bool,
        ids: &[Field],
        cargos: &[(Field, Field)],
        default: Field,
    ) {
        // Without ids it is for the feature as a whole, which the model never asks.
        if ids.is_empty() || !self.world.setup.knows(feature.info().since) {
            return;
        }
        if is_override && self.last_engines.is_empty() {
            return self.log("the game skips this override, since no engine comes before it");
        }
        self.current_mut().features |= 1 << feature.number();
        let items: Vec<ItemId> = ids.iter().filter_map(|id| self.find_item(feature, id.value as u16)).collect();
        if items.len() < ids.len() {
            self.log(format!("it gives graphics to an undefined {}", feature.info().noun));
        }
        if feature.is_vehicle() && !is_override {
            let vehicle = |item: &ItemId| if let ItemId::Vehicle(id) = item { Some(*id) } else { None };
            self.last_engines = items.iter().filter_map(vehicle).collect();
        }
        let slots = cargos.iter().filter_map(|&(cargo, group)| Some((self.slot(feature, cargo.byte())?, group)));
        let slots: Vec<_> = slots.chain(feature.reads_default().then_some((Slot::Default, default))).collect();
        let mut numbers = AsWritten::default();
        for (slot, field) in slots {
            let Some(group) = self.ids.needed_group(field, &mut numbers) else { continue };
            let root = Root { grf: self.grf, group, record: self.record as u32, at: field.at };
            items.iter().for_each(|&item| self.attach(item, slot, root, is_override));
        }
        self.log_missing(numbers);
    }

    /// `None` for a cargo that the game lacks.
    fn slot(&self, feature: Feature, number: u8) -> Option<Slot> {
        match feature {
            Feature::RailTypes | Feature::RoadTypes | Feature::TramTypes | Feature::Badges => Some(Slot::Part(number)),
            _ if number == PURCHASE => Some(Slot::Purchase),
            _ if feature.is_vehicle() || matches!(feature, Feature::Stations | Feature::RoadStops) => {
                self.world.cargos.find(*self.world.cargo_table(self.grf).get(usize::from(number))?).map(Slot::Cargo)
            }
            _ => None,
        }
    }

    fn attach(&mut self, id: ItemId, slot: Slot, root: Root, is_override: bool) {
        if let (ItemId::Vehicle(wagon), true) = (id, is_override) {
            return self.world.vehicles[wagon].liveries.push(Livery { engines: self.last_engines.clone(), slot, root });
        }
        let item = self.world.item_mut(id);
        let is_final = matches!(item.feature, Feature::Stations | Feature::RoadStops) && slot == Slot::Default;
        if is_final && item.root(slot).is_some() {
            return self.log("the game keeps the graphics that this station or road stop already has");
        }
        item.set_root(slot, root);
        if matches!(slot, Slot::Default | Slot::Part(_)) {
            item.grf = Some(root.grf);
        }
    }
}
