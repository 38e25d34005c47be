//! What the items of every feature have in common.

use super::{CargoId, GrfId, Place, Text, VehicleId};
use crate::graph::GroupId;
use crate::source::List;
use crate::spec::{Aspect, Feature};
use indexmap::IndexMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemId {
    Vehicle(VehicleId),
    Cargo(CargoId),
    Industry(usize),
    Rail(u8),
    Road(u8),
    Other(usize),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub feature: Feature,
    /// As its NewGRF knows it.
    pub id: u16,
    /// `None` for one of the game's own that no NewGRF has touched.
    pub grf: Option<GrfId>,
    pub name: Text,
    /// The last value of each property that was set, by number.
    pub properties: Vec<(u8, Stored)>,
    /// In a survey, where each property was set, in the order of loading.
    pub places: Vec<(u8, Place)>,
    pub callback_mask: u32,
    pub roots: Vec<(Slot, Root)>,
    /// It has been given tile layouts, and the game has kept none of them.
    pub lacks_layouts: bool,
    /// Places in [`Badges`].
    pub badges: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Stored {
    Number(u32),
    Bytes(List<u8>),
}

/// When an Action 3 leads to a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Default,
    Purchase,
    Cargo(CargoId),
    /// A part of a track type, or the feature that a badge is shown for.
    Part(u8),
}

impl Slot {
    /// A station's "cargo" for when it has graphics for none of those that wait.
    pub const NO_CARGO: Slot = Slot::Part(0xFE);
}

/// The first group of a chain, and where the Action 3 names it.
#[derive(Clone, Copy, Debug)]
pub struct Root {
    pub grf: GrfId,
    pub group: GroupId<u32>,
    pub record: u32,
    pub at: u32,
}

impl Item {
    pub(super) fn new(feature: Feature, id: u16, grf: Option<GrfId>, name: Text) -> Item {
        Item {
            feature,
            id,
            grf,
            name,
            properties: vec![],
            places: vec![],
            callback_mask: 0,
            roots: vec![],
            lacks_layouts: false,
            badges: vec![],
        }
    }

    pub fn property(&self, number: u8) -> Option<Stored> {
        self.properties.iter().find(|property| property.0 == number).map(|property| property.1)
    }

    /// The value of a property that is a plain number, if it was set.
    pub fn number(&self, aspect: Aspect) -> Option<u32> {
        self.number_of(self.feature.property_for(aspect)?)
    }

    pub fn number_of(&self, row: &crate::spec::Property) -> Option<u32> {
        match self.property(row.number?)? {
            Stored::Number(number) => Some(number),
            Stored::Bytes(_) => None,
        }
    }

    /// Where a property was set last, or else the item's first Action 0.
    pub fn place(&self, aspect: Option<Aspect>) -> Place {
        let number = aspect.and_then(|aspect| self.feature.property_for(aspect)?.number);
        match self.places.iter().rfind(|place| Some(place.0) == number) {
            Some((_, place)) => place.clone(),
            None => Place { record: self.places.first().map_or(0, |first| first.1.record), bytes: 0..0 },
        }
    }

    pub(super) fn make_room_for(&mut self, properties: usize) {
        self.properties.reserve(properties.saturating_sub(self.properties.len()));
    }

    #[inline]
    pub(super) fn set_property(&mut self, number: u8, value: Stored) {
        replace(&mut self.properties, number, value);
    }

    pub fn root(&self, slot: Slot) -> Option<Root> {
        self.roots.iter().find(|root| root.0 == slot).map(|root| root.1)
    }

    pub fn root_or_default(&self, slot: Slot) -> Option<Root> {
        self.root(slot).or_else(|| self.root(Slot::Default))
    }

    pub(super) fn set_root(&mut self, slot: Slot, root: Root) {
        replace(&mut self.roots, slot, root);
    }

    pub fn has_callback_bit(&self, bit: u8) -> bool {
        self.callback_mask >> bit & 1 != 0
    }
}

fn replace<K: PartialEq, V>(pairs: &mut Vec<(K, V)>, key: K, value: V) {
    match pairs.iter_mut().find(|pair| pair.0 == key) {
        Some(pair) => pair.1 = value,
        None => pairs.push((key, value)),
    }
}

#[derive(Clone, Debug)]
pub struct Industry {
    pub item: Item,
    pub is_enabled: bool,
    /// `None` keeps the place of a cargo that the game lacks.
    pub accepted: Vec<Option<CargoId>>,
    pub produced: Vec<Option<CargoId>>,
    /// For each produced cargo.
    pub rates: Vec<u8>,
    pub flags: u32,
}

/// The flags of each badge, by its label.
#[derive(Default)]
pub struct Badges(pub(super) IndexMap<Vec<u8>, u32>);

impl Badges {
    /// A vehicle takes such a badge over from its track type.
    const IS_COPIED: u32 = 1;

    pub(super) fn add(&mut self, label: &[u8]) -> u32 {
        let entry = self.0.entry(label.to_owned());
        let index = entry.index() as u32;
        entry.or_default();
        index
    }

    pub fn label(&self, badge: u32) -> &[u8] {
        self.0.get_index(badge as usize).map_or(&[], |entry| entry.0)
    }

    pub fn labels(&self) -> impl Iterator<Item = &[u8]> {
        self.0.keys().map(Vec::as_slice)
    }

    pub(super) fn is_copied(&self, badge: u32) -> bool {
        self.0[badge as usize] & Self::IS_COPIED != 0
    }
}
