//! Action 0: finds each item, and keeps what all features have in common.

use super::{Loader, Stage};
use crate::game::{Item, ItemId, Status, Stored, Text};
use crate::grf::actions::{Assignment, Value};
use crate::spec::{Aspect, Feature, Property};
use std::ops::Range;

/// As a substitute, this switches off the game's own item.
const NO_SUBSTITUTE: u32 = 0xFF;

impl Value<'_> {
    pub(super) fn as_number(&self) -> u32 {
        match self {
            Value::Number(field) | Value::Label(field) => field.value,
            _ => 0,
        }
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = u32> {
        let elements = if let Value::List(elements) = self { &elements[..] } else { &[] };
        elements.iter().map(Value::as_number)
    }
}

impl Loader<'_> {
    pub(super) fn properties(&mut self, feature: Feature, ids: Range<u32>, properties: &[Assignment], bytes: &[u8]) {
        let info = feature.info();
        if !self.world.setup.knows(info.since) {
            return self.log(format!("OpenTTD {} knows no {}s", self.world.setup.release, info.noun));
        }
        if self.stage == Stage::Activation {
            self.current_mut().features |= 1 << feature.number();
        }
        for Assignment { number, row, values } in properties {
            if !self.world.setup.knows(row.since) {
                return self.unknown_property(feature, number.byte());
            }
            if info.ids.is_some_and(|limits| ids.end > u32::from(limits.last_in_game) + 1) {
                return self.disable(format!("the game has no {} with the id {}", info.noun, ids.end - 1));
            }
            if feature == Feature::Globals {
                self.global_property(row, ids.start, values);
                continue;
            }
            for (id, (range, value)) in ids.clone().zip(values) {
                if let Some(item) = self.item_to_change(feature, id as u16, row, value) {
                    self.set(item, row, value, &bytes[range.clone()]);
                }
                if self.current().status == Status::Disabled {
                    return;
                }
            }
        }
    }

    /// The item that an id means to the current NewGRF, if it has defined one.
    pub(super) fn find_item(&mut self, feature: Feature, id: u16) -> Option<ItemId> {
        match feature {
            _ if feature.is_vehicle() => self.claim_vehicle(feature, id).map(ItemId::Vehicle),
            Feature::Cargos => (usize::from(id) < self.world.cargos.slots.len()).then_some(ItemId::Cargo(id as u8)),
            // These exist without being defined.
            Feature::Canals | Feature::Bridges | Feature::Sounds => Some(self.find_or_add(feature, id)),
            _ => self.items.get(&(self.grf, feature, id)).copied(),
        }
    }

    fn find_or_add(&mut self, feature: Feature, id: u16) -> ItemId {
        *self.items.entry((self.grf, feature, id)).or_insert_with(|| {
            self.world.others.push(Item::new(feature, id, Some(self.grf), Text::None));
            ItemId::Other(self.world.others.len() - 1)
        })
    }

    /// One property brings an item into being. Others are ignored until then, or are fatal.
    fn item_to_change(&mut self, feature: Feature, id: u16, row: &Property, value: &Value) -> Option<ItemId> {
        if matches!(feature, Feature::RailTypes | Feature::RoadTypes | Feature::TramTypes) {
            return self.track_to_change(feature, id, row, value);
        }
        let noun = feature.info().noun;
        if row.aspect == Some(Aspect::Substitute) {
            let (number, originals) = (value.as_number(), feature.info().disabling.map(|disabling| disabling.count));
            if number == NO_SUBSTITUTE && originals.is_some() {
                self.disable_original(feature, id);
                return None;
            }
            let last = originals.map(|count| i64::from(count) - 1).or(row.range.map(|range| range.1));
            if last.is_some_and(|last| i64::from(number) > last) {
                self.log(format!("the game has no {noun} {number} to copy"));
                return None;
            }
        }
        match self.find_item(feature, id) {
            None if row.first && feature == Feature::Industries => Some(self.add_industry(id, value.as_number())),
            None if row.first => Some(self.find_or_add(feature, id)),
            None => {
                if feature.properties().any(|row| row.required) {
                    self.disable(format!("it sets a property of {noun} {id} before it defines that"));
                }
                None
            }
            found => found,
        }
    }

    fn set(&mut self, id: ItemId, row: &Property, value: &Value, bytes: &[u8]) {
        let stored = match value {
            Value::Number(field) | Value::Label(field) => Stored::Number(field.value),
            _ => Stored::Bytes(self.world.bytes.extend(bytes.iter().copied())),
        };
        self.world.item_mut(id).set_property(row.number.unwrap_or(0), stored);
        let Some(aspect) = row.aspect else { return };
        let number = value.as_number();
        match (aspect, id) {
            (Aspect::Name, _) => self.world.item_mut(id).name = self.string(number),
            (Aspect::CallbackMask(shift), _) => {
                let mask = &mut self.world.item_mut(id).callback_mask;
                let bits = (1 << (8 * bytes.len())) - 1;
                *mask = *mask & !(bits << shift) | number << shift;
            }
            (Aspect::Badges, _) if self.stage == Stage::Activation => {
                let table = &self.current().badge_table;
                let badges: Vec<u32> =
                    value.elements().filter_map(|index| table.get(index as usize).copied()).collect();
                if badges.len() < value.elements().count() {
                    self.log("it names a badge beyond its badge table");
                }
                self.world.item_mut(id).badges = badges;
            }
            (_, ItemId::Vehicle(vehicle)) => self.vehicle_property(vehicle, aspect, value),
            (_, ItemId::Cargo(cargo)) => self.cargo_property(cargo, aspect, number),
            (_, ItemId::Industry(industry)) => self.industry_property(industry, aspect, value, bytes),
            (_, ItemId::Rail(track) | ItemId::Road(track)) => {
                self.track_property(self.world.item(id).feature, track, aspect, value);
            }
            (_, ItemId::Other(index)) => self.badge_property(index, aspect, value),
        }
    }

    /// A badge's item has the badge that it defines as its only one.
    fn badge_property(&mut self, index: usize, aspect: Aspect, value: &Value) {
        let item = &mut self.world.others[index];
        match (item.feature, aspect, value, item.badges.first()) {
            (Feature::Badges, Aspect::Label, Value::Text(label), _) => {
                item.badges = vec![self.world.badges.add(label.bytes)];
            }
            (Feature::Badges, Aspect::Flags, _, Some(&badge)) => {
                self.world.badges.0[badge as usize] = value.as_number()
            }
            _ => {}
        }
    }

    pub(super) fn string(&self, id: u32) -> Text {
        Text::of_id(self.current().id, id as u16)
    }
}
