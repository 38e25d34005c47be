//! The properties of rail, road and tram types.

use super::{Loader, Stage};
use crate::game::tracks::Track;
use crate::game::{Fault, Item, ItemId, Text};
use crate::grf::actions::Value;
use crate::spec::{Aspect, Date, Feature, Property};

fn item_id(feature: Feature, track: u8) -> ItemId {
    if feature == Feature::RailTypes { ItemId::Rail(track) } else { ItemId::Road(track) }
}

impl Loader<'_> {
    /// Until a NewGRF gives them other labels, its first ids mean the game's own track types.
    pub(super) fn add_original_tracks(&mut self) {
        for grf in self.world.grfs.ids() {
            for id in self.world.rails.ids() {
                self.items.insert((grf, Feature::RailTypes, id.into()), ItemId::Rail(id));
            }
            for id in self.world.roads.ids() {
                self.items.insert((grf, self.world.roads[id].item.feature, 0), ItemId::Road(id));
            }
        }
    }

    /// Labels count in the first of the two passes, and all else in the second.
    pub(super) fn track_to_change(
        &mut self,
        feature: Feature,
        id: u16,
        row: &Property,
        value: &Value,
    ) -> Option<ItemId> {
        match (self.stage, row.aspect) {
            (Stage::Reserve, Some(Aspect::Label)) => {
                match self.track_labelled(feature, value.as_number().to_le_bytes()) {
                    Some(track) => self.items.insert((self.grf, feature, id), item_id(feature, track)),
                    None => {
                        self.undefined.insert((self.grf, feature, id), usize::MAX);
                        self.items.remove(&(self.grf, feature, id))
                    }
                };
                None
            }
            (Stage::Reserve, Some(Aspect::AlternativeLabels)) => self.find_item(feature, id),
            (Stage::Reserve, _) => None,
            _ => {
                let Some(found) = self.find_item(feature, id) else {
                    self.miss_first_property(feature, id);
                    return None;
                };
                let grf = self.grf;
                let item = self.world.item_mut(found);
                (item.id, item.grf) = (id, Some(grf));
                Some(found)
            }
        }
    }

    fn track_labelled(&mut self, feature: Feature, label: [u8; 4]) -> Option<u8> {
        let room = feature.info().ids.map_or(0, |ids| usize::from(ids.last_in_game) + 1);
        let tracks = self.world.tracks_mut(feature);
        match tracks.labelled(label) {
            Some(track) if tracks[track].item.feature != feature => {
                let (owner, label) = (tracks[track].item.feature.info().noun, label.escape_ascii());
                self.disable(
                    Fault::Refused,
                    format!("a {owner} has the label {label}, and road and tram types cannot share one"),
                );
                None
            }
            None if tracks.all.len() < room => {
                let id = tracks.all.len() as u8;
                let first_of_kind = tracks.all.iter().find(|track| track.item.feature == feature);
                let name = first_of_kind.map(|track| track.item.name).filter(|name| matches!(name, Text::Plain(_)));
                tracks.all.push(Track::new(Item::new(feature, id.into(), None, name.unwrap_or(Text::None)), label, id));
                Some(id)
            }
            None => {
                self.disable(Fault::Refused, format!("the game has no room for another {}", feature.info().noun));
                None
            }
            found => found,
        }
    }

    pub(super) fn track_property(&mut self, feature: Feature, id: u8, aspect: Aspect, value: &Value) {
        let (stage, tracks) = (self.stage, self.world.tracks_mut(feature));
        let labels = || value.elements().map(u32::to_le_bytes);
        let can_power = |&other: &u8| aspect != Aspect::PoweredTracks || tracks[other].item.feature == feature;
        let foreign = labels().find(|&label| tracks.labelled(label).is_some_and(|other| !can_power(&other)));
        let named = labels().filter_map(|label| tracks.labelled(label)).filter(can_power);
        let named = named.fold(0, |all, other| all | 1 << other);
        let track = &mut tracks.all[usize::from(id)];
        match aspect {
            Aspect::AlternativeLabels if stage == Stage::Reserve => track.alternative_labels.extend(labels()),
            Aspect::PoweredTracks => {
                track.powered |= named;
                track.compatible |= named;
            }
            Aspect::CompatibleTracks => track.compatible |= named,
            Aspect::RequiredTracks => track.required |= named,
            Aspect::IntroducedTracks => track.introduced |= named,
            Aspect::Flags => track.flags = value.as_number() as u8,
            Aspect::Introduction => {
                let is_possible = |&day: &u32| Date::from_days(day.into()).year <= Date::LAST_YEAR;
                track.introduction = Some(value.as_number()).filter(is_possible);
            }
            _ => {}
        }
        if let Some(label) = foreign {
            let (noun, label) = (feature.info().noun, label.escape_ascii());
            self.log(Fault::Ignored, format!("there is no {noun} {label}, so the game drops it from this list"));
        }
    }
}
