//! Action 0: finds each item, and keeps what all features have in common.

use super::{Loader, Stage};
use crate::game::{Fault, Item, ItemId, Status, Stored, Text};
use crate::grf::actions::{Assignment, Field, Value};
use crate::spec::{Aspect, FIRST_OWN_SOUND, Feature, Property, Table};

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
    pub(super) fn properties(
        &mut self,
        feature: Feature,
        (first, count): (Field, u32),
        properties: &[Assignment],
        bytes: &[u8],
    ) {
        let (info, ids) = (feature.info(), first.value..first.value + count);
        if let Some(text) = self.too_new(info.since, || format!("a {}", info.noun)) {
            return self.log(Fault::TooNew, text);
        }
        if !properties.is_empty() && count > 0 && !self.at(first.range()).takes_id(feature, ids.end - 1) {
            return;
        }
        if self.stage == Stage::Activation {
            self.current_mut().features |= 1 << feature.number();
        }
        // An action has dozens of properties for one vehicle, which is looked up only once.
        let mut last_vehicle = None;
        for Assignment { number, row, values, .. } in properties {
            self.at(number.range());
            if let Some(text) = self.too_new(row.since, || format!("`{}`", row.name)) {
                self.disable(Fault::TooNew, text);
            }
            if self.current().status == Status::Disabled {
                return;
            }
            if feature == Feature::Globals {
                self.global_property(row, ids.start, values);
                continue;
            }
            for (id, (range, value)) in ids.clone().zip(values) {
                // Of a vehicle's values, only a weight can be an error.
                let is_weight = matches!(row.aspect, Some(Aspect::Weight | Aspect::WeightHighByte));
                let is_skipped = self.world.setup.is_only_properties && feature.is_vehicle() && !is_weight;
                if is_skipped && number.at != properties[0].number.at {
                    continue;
                }
                self.at(range.clone());
                let known = last_vehicle.filter(|&(last, _)| last == id).map(|(_, item)| item);
                if let Some(item) = known.or_else(|| self.item_to_change(feature, id as u16, row, value)) {
                    if known.is_none() && feature.is_vehicle() {
                        last_vehicle = Some((id, item));
                        self.world.item_mut(item).make_room_for(properties.len());
                    }
                    self.set(item, row, value, &bytes[range.clone()]);
                }
                if self.current().status == Status::Disabled {
                    return;
                }
            }
        }
    }

    /// Whether properties can be set for this id.
    fn takes_id(&mut self, feature: Feature, id: u32) -> bool {
        let (limits, noun) = (feature.info().ids, feature.info().noun);
        let since =
            limits.and_then(|limits| limits.raised).filter(|raised| id > raised.1.into()).map(|raised| raised.0);
        let has_sound = |sounds: u32| sounds > 0 && (FIRST_OWN_SOUND - 1..FIRST_OWN_SOUND + sounds).contains(&id);
        if let Some(last) = limits.map(|limits| limits.last_in_game).filter(|&last| id > last.into()) {
            if self.is_newly_missed(feature, id as u16) {
                self.disable(
                    Fault::IdBeyondLimit,
                    format!("this {noun} has the id {id}, but the highest that the game allows is {last}"),
                );
            }
            return false;
        } else if feature == Feature::Sounds && !has_sound(self.current().sounds) {
            self.disable(Fault::Refused, format!("the NewGRF has not defined sound {id} before this"));
            return false;
        } else if let Some(text) = self.too_new(since, || format!("the {noun} id {id}")) {
            self.disable(Fault::TooNew, text);
        }
        true
    }

    /// The item that an id means to the current NewGRF, if it has defined one.
    pub(super) fn find_item(&mut self, feature: Feature, id: u16) -> Option<ItemId> {
        match feature {
            _ if feature.is_vehicle() => self.claim_vehicle(feature, id).map(ItemId::Vehicle),
            Feature::Cargos => (usize::from(id) < self.world.cargos.slots.len()).then_some(ItemId::Cargo(id as u8)),
            // These exist without being defined.
            Feature::Canals if feature.info().ids.is_some_and(|ids| id > ids.last_in_game) => None,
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
                self.is_newly_missed(feature, id);
                self.log(
                    Fault::OutOfRange,
                    format!("the game has no {noun} {number} to copy, so it drops this {noun}"),
                );
                return None;
            }
        }
        match self.find_item(feature, id) {
            None if row.first => Some(self.define(feature, id, row, value)),
            None => {
                self.miss_first_property(feature, id);
                None
            }
            found => found,
        }
    }

    fn define(&mut self, feature: Feature, id: u16, row: &Property, value: &Value) -> ItemId {
        let noun = feature.info().noun;
        let earlier = self.undefined.remove(&(self.grf, feature, id));
        if let Some(earlier) = earlier.and_then(|index| self.world.complaints.get_mut(index))
            && matches!(earlier.fault, Fault::NeverDefined | Fault::MissingProperty)
        {
            earlier.text = format!("this {noun} needs the property `{}` before all others", row.name);
            earlier.fault = if earlier.is_fatal { Fault::MissingProperty } else { Fault::DefinedLate };
        }
        if feature.room(self.world.setup.release) == Some(self.added[feature as usize]) {
            let room = self.added[feature as usize];
            self.log(
                Fault::Ignored,
                format!("the game has room for {room} new {noun}s, and drops them from this one on"),
            );
        }
        self.added[feature as usize] += 1;
        match feature {
            Feature::Industries => self.add_industry(id, value.as_number()),
            _ => self.find_or_add(feature, id),
        }
    }

    pub(super) fn miss_first_property(&mut self, feature: Feature, id: u16) {
        let Some(row) = feature.properties().find(|row| row.first || row.required) else { return };
        // Where it is fatal, a lesser complaint about the same item must not hide it.
        let earlier = self.undefined.get(&(self.grf, feature, id)).map(|&index| self.world.complaints.get(index));
        if row.required && earlier.flatten().is_some_and(|earlier| !earlier.is_fatal) {
            self.undefined.remove(&(self.grf, feature, id));
        }
        if self.is_newly_missed(feature, id) {
            let (noun, name) = (feature.info().noun, row.name);
            match row.required {
                true => self.disable(Fault::MissingProperty, format!("this {noun} needs the property `{name}`")),
                false => self.notice(
                    Fault::NeverDefined,
                    format!("this {noun} has no `{name}`, so the game ignores its properties"),
                ),
            }
        }
    }

    fn set(&mut self, id: ItemId, row: &Property, value: &Value, bytes: &[u8]) {
        let stored = match value {
            Value::Number(field) | Value::Label(field) => Stored::Number(field.value),
            _ => Stored::Bytes(self.world.bytes.extend(bytes.iter().copied())),
        };
        let (place, is_survey) = (self.place(), self.world.setup.is_survey);
        let item = self.world.item_mut(id);
        match (row.aspect, stored) {
            (Some(Aspect::ShortFormOf { number, base }), Stored::Number(short)) => {
                item.set_property(number, Stored::Number(if short == 0 { 0 } else { short + u32::from(base) }));
            }
            _ => item.set_property(row.number.unwrap_or(0), stored),
        }
        if is_survey {
            item.places.push((row.number.unwrap_or(0), place));
        }
        self.check_value(row, value);
        let Some(aspect) = row.aspect else { return };
        let number = value.as_number();
        self.keep_plans(id, aspect, value);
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
                if let Some(index) = value.elements().find(|&index| index as usize >= table.len()) {
                    self.log_beyond(Table::Badge, index, "ignores it");
                }
                self.world.item_mut(id).badges = badges;
            }
            (Aspect::TileLayouts, _) => self.tile_layouts(id, value),
            (Aspect::SpriteLayouts, _) => self.check_station_layouts(value),
            (Aspect::CopiedSpriteLayouts | Aspect::CopiedPlatforms, _) => {
                if self.find_item(Feature::Stations, number as u16).is_none() {
                    self.log(
                        Fault::UndefinedItem,
                        format!("station {number} is not defined here, so the game copies nothing"),
                    );
                }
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
