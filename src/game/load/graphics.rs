//! Action 2, which defines groups, and Action 3, which gives them to items.

use super::Loader;
use super::economy::MAX_CARGOS;
use crate::game::vehicles::Livery;
use crate::game::{Fault, ItemId, Root, Slot};
use crate::graph::{Numbers, Undefined};
use crate::grf::actions::{Field, Group, Production};
use crate::spec::{Feature, PURCHASE_SLOT, Role, Table, Version};

/// In place of an id: the switch's own value, and a failure. Older releases fail for both, since neither is defined.
const COMPUTED: u32 = 0x7FFE;
const FAILED: u32 = 0x7FFF;

/// After an Action 6 has done its work, a number is just what it says.
#[derive(Default)]
struct AsWritten {
    first_missing: Option<(Undefined, Field)>,
}

impl Numbers for AsWritten {
    type Number = u32;

    #[inline]
    fn number(&mut self, field: Field) -> u32 {
        field.value
    }

    fn undefined(&mut self, what: Undefined, field: Field) {
        if (what, field.value) != (Undefined::Group, FAILED) {
            self.first_missing.get_or_insert((what, field));
        }
    }
}

impl Loader<'_> {
    pub(super) fn group(&mut self, feature: Feature, id: u8, group: &Group) {
        match group {
            Group::Sets(lists) if lists.iter().all(Vec::is_empty) => {
                self.log(Fault::Ignored, "this group has no sprite set, so the game drops it");
                if self.ids.has_sets(feature) {
                    self.ids.define_group(id, None);
                }
                return;
            }
            Group::Sets(_) if !self.ids.has_sets(feature) => {
                return self.log(
                    Fault::UndefinedId,
                    "the game skips this group, since no Action 1 of its feature comes before it",
                );
            }
            Group::Sets(lists) => {
                let is_lost =
                    |set: &&Field| set.result(self.ids.version).is_some() && self.ids.set(feature, set.value).is_some();
                if let Some(set) = lists.iter().flatten().find(is_lost) {
                    let text = format!("the game reads the number of sprite set {} as a callback's result", set.value);
                    self.at(set.range()).notice(Fault::SetAsResult, text);
                }
            }
            Group::Random(random) if !random.targets.len().is_power_of_two() => {
                self.log(Fault::Malformed, "the number of a random switch's choices must be a power of two");
            }
            Group::Production(production) => self.check_production(production),
            Group::Layout(sprites) => self.check_drawn_layout(feature, sprites),
            _ => {}
        }
        let mut numbers = AsWritten::default();
        let resolved =
            self.ids.resolve(&mut self.world.grfs[self.grf].groups, (self.record, feature, group), &mut numbers);
        self.ids.define_group(id, resolved);
        self.log_missing(numbers);
    }

    fn log_missing(&mut self, numbers: AsWritten) {
        let Some((what, field)) = numbers.first_missing else { return };
        let too_new = self.too_new(Some(Version(15, 0)), || "the result 0x7FFE".to_owned());
        self.at(field.range());
        match (what, field.value, too_new) {
            (Undefined::Group, COMPUTED, Some(text)) => self.log(Fault::TooNew, text),
            (Undefined::Group, id, _) => {
                self.log(Fault::UndefinedId, format!("no Action 2 has the id 0x{id:02X} here"))
            }
            (Undefined::SpriteSet, set, _) => {
                self.log(Fault::UndefinedId, format!("there is no sprite set {set} here"))
            }
        }
    }

    fn check_production(&mut self, production: &Production) {
        for amounts in &production.amounts {
            let named = amounts.iter().filter_map(|amount| self.world.cargo_of(self.grf, amount.0?.byte()));
            let (count, set) = named.fold((0, 0u64), |(count, set), cargo| (count + 1, set | 1 << cargo));
            if amounts.len() > MAX_CARGOS || count > set.count_ones() {
                self.disable(
                    Fault::Malformed,
                    format!("a production takes and makes up to {MAX_CARGOS} cargos, each of them once"),
                );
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
            return self.log(
                Fault::Ignored,
                "the game drops this livery override, since no graphics for an engine come before it",
            );
        }
        self.current_mut().features |= 1 << feature.number();
        let mut items = Vec::with_capacity(ids.len());
        for id in ids {
            match self.at(id.range()).find_item(feature, id.value as u16) {
                Some(item) => items.push(item),
                None => self.miss_item(feature, id.value as u16, "its graphics"),
            }
        }
        if feature.is_vehicle() && !is_override {
            let vehicle = |item: &ItemId| if let ItemId::Vehicle(id) = item { Some(*id) } else { None };
            self.last_engines = items.iter().filter_map(vehicle).collect();
        }
        let lacks_default = self.ids.group(default.value).is_none()
            && (!feature.reads_default() || default.value == 0 && !cargos.is_empty());
        if lacks_default && feature.reads_default() {
            let text = format!("this {} has no default graphics, which the game logs", feature.info().noun);
            self.at(default.range()).log(Fault::NoDefault, text);
        } else if lacks_default {
            self.at(default.range()).notice(
                Fault::NoDefault,
                "the game logs that a track type's default is not an Action 2, though it never uses that default",
            );
        }
        let slots = cargos
            .iter()
            .filter_map(|&(cargo, group)| Some((self.at(cargo.range()).slot(feature, cargo.byte())?, group)));
        let slots: Vec<_> =
            slots.chain((feature.reads_default() && !lacks_default).then_some((Slot::Default, default))).collect();
        let mut numbers = AsWritten::default();
        for (slot, field) in slots {
            let Some(group) = self.ids.needed_group(field, &mut numbers) else { continue };
            let root = Root { grf: self.grf, group, record: self.record as u32, at: field.at };
            items.iter().for_each(|&item| self.at(field.range()).attach(item, slot, root, is_override));
        }
        self.log_missing(numbers);
    }

    /// `None` for a cargo that the game lacks.
    fn slot(&mut self, feature: Feature, number: u8) -> Option<Slot> {
        match feature {
            Feature::RailTypes | Feature::RoadTypes | Feature::TramTypes | Feature::Badges => {
                let row = feature.callbacks().find(|row| row.role == Role::Slot(number));
                if let Some(text) = row.and_then(|row| self.too_new(row.since, || format!("`{}`", row.name))) {
                    self.notice(Fault::TooNew, text);
                    return None;
                }
                Some(Slot::Part(number))
            }
            Feature::Stations | Feature::RoadStops if Slot::Part(number) == Slot::NO_CARGO => Some(Slot::NO_CARGO),
            _ if number == PURCHASE_SLOT => Some(Slot::Purchase),
            _ if feature.is_vehicle() || matches!(feature, Feature::Stations | Feature::RoadStops) => {
                let Some(&label) = self.world.cargo_table(self.grf).get(usize::from(number)) else {
                    self.log_beyond(Table::Cargo, number.into(), "drops these graphics");
                    return None;
                };
                self.world.cargos.find(label).map(Slot::Cargo)
            }
            _ => {
                self.log(
                    Fault::Ignored,
                    format!(
                        "the game drops these graphics, since no {} can have graphics for a cargo",
                        feature.info().noun
                    ),
                );
                None
            }
        }
    }

    fn attach(&mut self, id: ItemId, slot: Slot, root: Root, is_override: bool) {
        if let (ItemId::Vehicle(wagon), true) = (id, is_override) {
            return self.world.vehicles[wagon].liveries.push(Livery { engines: self.last_engines.clone(), slot, root });
        }
        let item = self.world.item_mut(id);
        let is_final = matches!(item.feature, Feature::Stations | Feature::RoadStops) && slot == Slot::Default;
        if is_final && item.root(slot).is_some() {
            let text = format!("this {} has graphics already, so the game drops these", item.feature.info().noun);
            return self.log(Fault::Ignored, text);
        }
        item.set_root(slot, root);
        if matches!(slot, Slot::Default | Slot::Part(_)) {
            item.grf = Some(root.grf);
        }
    }
}
