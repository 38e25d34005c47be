//! Rail types, or road and tram types: which there are, and which a company can build.

use super::{GrfId, Item, Label, Text, Vehicle, World, set_bits};
use crate::spec::originals;
use crate::spec::{Feature, Table};

/// A bit for each track type.
pub type TrackSet = u64;

#[derive(Clone, Debug)]
pub struct Track {
    pub item: Item,
    pub label: Label,
    pub alternative_labels: Vec<Label>,
    /// Where its engines have power.
    pub powered: TrackSet,
    /// Where its vehicles can run.
    pub compatible: TrackSet,
    /// From this day it can be built, once the required ones can.
    pub introduction: Option<u32>,
    pub required: TrackSet,
    pub introduced: TrackSet,
    pub flags: u8,
}

pub struct Tracks {
    pub(super) all: Vec<Track>,
    /// Those that a company has in the chosen year. Some may be hidden from it.
    pub available: TrackSet,
}

impl Track {
    const CATENARY: u8 = 1;

    /// It goes with nothing but itself.
    pub(super) fn new(item: Item, label: Label, id: u8) -> Track {
        let own = 1 << id;
        Track {
            item,
            label,
            alternative_labels: vec![],
            powered: own,
            compatible: own,
            introduction: None,
            required: 0,
            introduced: own,
            flags: 0,
        }
    }

    pub fn has_catenary(&self) -> bool {
        self.flags & Self::CATENARY != 0
    }

    /// Whether the construction menu lacks it.
    pub fn is_hidden(&self) -> bool {
        self.flags & if self.item.feature == Feature::RailTypes { 1 << 2 } else { 1 << 3 } != 0
    }
}

impl Tracks {
    pub(super) fn new(originals: &[originals::Track]) -> Tracks {
        let track = |(id, original): (u8, &originals::Track)| Track {
            powered: original.powered.into(),
            compatible: original.compatible.into(),
            introduction: (original.feature == Feature::RoadTypes).then_some(0),
            flags: if original.has_catenary { Track::CATENARY } else { 0 },
            ..Track::new(Item::new(original.feature, id.into(), None, Text::Plain(original.name)), *original.label, id)
        };
        Tracks { all: (0..).zip(originals).map(track).collect(), available: 0 }
    }

    pub fn ids(&self) -> impl Iterator<Item = u8> + use<> {
        0..self.all.len() as u8
    }

    /// The one that has this as its own label.
    pub(super) fn labelled(&self, label: Label) -> Option<u8> {
        self.ids().find(|&id| self[id].label == label)
    }

    /// The one that has this label, or else stands in for it.
    pub fn find(&self, label: Label) -> Option<u8> {
        self.labelled(label).or_else(|| self.ids().find(|&id| self[id].alternative_labels.contains(&label)))
    }

    /// What any of some track types has in one of its sets.
    pub fn union(&self, tracks: TrackSet, set: impl Fn(&Track) -> TrackSet) -> TrackSet {
        set_bits(tracks).fold(0, |all, id| all | set(&self[id]))
    }

    /// `used` are those of the engines on sale, each of which brings its track type along.
    pub(super) fn introduce(&mut self, used: TrackSet, date: u32) {
        let mut available = self.union(used, |track| track.introduced);
        self.available = !available;
        while std::mem::replace(&mut self.available, available) != available {
            let is_due = |track: &&Track| track.introduction.is_some_and(|day| day <= date);
            let due = self.all.iter().filter(is_due).filter(|track| track.required & !self.available == 0);
            available = due.fold(available, |all, track| all | track.introduced);
        }
    }
}

impl std::ops::Index<u8> for Tracks {
    type Output = Track;

    fn index(&self, id: u8) -> &Track {
        &self.all[usize::from(id)]
    }
}

impl World {
    /// For a track feature or a kind of vehicle.
    pub fn tracks(&self, feature: Feature) -> &Tracks {
        if matches!(feature, Feature::RailTypes | Feature::Trains) { &self.rails } else { &self.roads }
    }

    pub(super) fn tracks_mut(&mut self, feature: Feature) -> &mut Tracks {
        if matches!(feature, Feature::RailTypes | Feature::Trains) { &mut self.rails } else { &mut self.roads }
    }

    /// The track type that a label means in one of the three tables.
    pub fn find_track(&self, table: Table, label: Label) -> Option<u8> {
        let feature = match table {
            Table::Rail => Feature::RailTypes,
            Table::Tram => Feature::TramTypes,
            _ => Feature::RoadTypes,
        };
        self.tracks(feature).find(label).filter(|&id| self.tracks(feature)[id].item.feature == feature)
    }

    /// The track type that a NewGRF's number means to a vehicle.
    pub(super) fn track_of(&self, grf: GrfId, vehicle: &Vehicle, number: u32) -> Option<u8> {
        match (vehicle.track_table(), self.grfs[grf].table(vehicle.track_table())) {
            (Table::Rail, []) => self.rails.ids().find(|&id| u32::from(id) == number),
            (table, labels) => self.find_track(table, *labels.get(number as usize)?),
        }
    }

    /// The number by which a NewGRF knows a track type, or FF.
    pub(super) fn track_number(&self, grf: GrfId, table: Table, track: u8) -> u8 {
        let label = if table == Table::Rail { self.rails[track].label } else { self.roads[track].label };
        match self.grfs[grf].table(table) {
            [] => track,
            labels => labels.iter().position(|&other| other == label).map_or(0xFF, |place| place as u8),
        }
    }
}
