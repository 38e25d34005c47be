//! Action 4, which gives strings and names, and Action 13, which translates those of another NewGRF.

use super::Loader;
use crate::game::{ENGLISH, ItemId, Status, Text};
use crate::grf::actions::Strings;
use crate::spec::{Feature, LANGUAGE_IDS_SINCE};

fn is_own_id(id: u32) -> bool {
    matches!(id, 0xD000..0xD400 | 0xD800..=0xFFFF)
}

impl Loader<'_> {
    pub(super) fn strings(&mut self, feature: Option<Feature>, is_generic: bool, strings: &Strings) {
        let languages = match strings.language.byte() {
            language if self.current().grf_version >= LANGUAGE_IDS_SINCE => vec![language],
            // There is a bit for each of the first five languages, and either kind of English wins.
            bits if bits & 0b11 != 0 => vec![ENGLISH],
            bits => (2..5).filter(|language| bits >> language & 1 != 0).collect(),
        };
        let grfid = self.current().id;
        for (id, text) in (strings.first.value..).zip(&strings.texts) {
            let direct = feature.filter(|&feature| feature.is_vehicle() || feature == Feature::Badges);
            let (key, named) = match (direct, id >> 8) {
                (Some(feature), _) if !is_generic => {
                    ((u32::from(feature.number()) + 1) << 16 | id, Some((feature, id)))
                }
                (Some(_), _) => (id, None),
                _ if is_own_id(id) => (id, None),
                (_, 0xC5) => (id, Some((Feature::Stations, id & 0xFF))),
                (_, 0xC7) => (id, Some((Feature::AirportTiles, id & 0xFF))),
                (_, 0xC9) => (id, Some((Feature::Houses, id & 0xFF))),
                // The name of a station's class.
                (_, 0xC4) => (id, None),
                _ => continue,
            };
            let (string, mut fallback) = (Text::Own(grfid, key), Text::None);
            if let Some((feature, id)) = named {
                let Some(item) = self.find_item(feature, id as u16) else {
                    self.log(format!("it names an undefined {}", feature.info().noun));
                    continue;
                };
                let earlier = std::mem::replace(&mut self.world.item_mut(item).name, string);
                if matches!(item, ItemId::Vehicle(_)) && earlier != string {
                    fallback = earlier;
                }
            }
            languages.iter().for_each(|&language| self.world.strings.add(string, language, text.bytes, fallback));
        }
    }

    pub(super) fn translations(&mut self, grfid: u32, strings: &Strings) {
        match self.world.grf_with_id(grfid).map(|grf| self.world.grfs[grf].status) {
            Some(Status::Initialised) => self.disable("it must come after the NewGRF that it translates"),
            Some(Status::Active) => {
                for (id, text) in (strings.first.value..).zip(&strings.texts) {
                    if is_own_id(id) && !text.bytes.is_empty() {
                        self.world.strings.add(Text::Own(grfid, id), strings.language.byte(), text.bytes, Text::None);
                    }
                }
            }
            _ => {}
        }
    }
}
