//! Action 4, which gives strings and names, and Action 13, which translates those of another NewGRF.

use super::Loader;
use crate::game::strings::STATION_CLASSES;
use crate::game::{ENGLISH, Fault, ItemId, Status, Text};
use crate::grf::actions::text::{self, Piece};
use crate::grf::actions::{self, Strings};
use crate::spec::{CodeForm, EXTENDED_CODE, Feature, LANGUAGE_IDS_SINCE};

const NEW_LINE: Piece = Piece::Code(CodeForm::Byte(0x0D), None);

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
            self.check_text(*text);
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
                (_, STATION_CLASSES) => (id, Some((Feature::Stations, id & 0xFF))),
                _ => continue,
            };
            let (string, mut fallback) = (Text::Own(grfid, key), Text::None);
            if let Some((feature, id)) = named {
                let Some(item) = self.find_item(feature, id as u16) else {
                    self.at(strings.first.range()).miss_item(feature, id as u16, "this name");
                    continue;
                };
                if self.world.setup.is_survey && text::pieces(text.bytes).any(|piece| piece.1 == NEW_LINE) {
                    self.at(text.range()).log(Fault::Ignored, "the game drops the line break in this name");
                }
                if key >> 8 != STATION_CLASSES {
                    let earlier = std::mem::replace(&mut self.world.item_mut(item).name, string);
                    if matches!(item, ItemId::Vehicle(_)) && earlier != string {
                        fallback = earlier;
                    }
                }
            }
            languages.iter().for_each(|&language| self.world.strings.add(string, language, text.bytes, fallback));
        }
    }

    /// The game reads a text's codes while it loads, whether or not it ever shows that text.
    pub(super) fn check_text(&mut self, text: actions::Text) {
        if !self.world.setup.is_survey || !text.bytes.contains(&EXTENDED_CODE) {
            return;
        }
        // The default choice has the number 0.
        let mut choices = Vec::new();
        for (_, piece) in text::pieces(text.bytes) {
            let Piece::Code(form, argument) = piece else { continue };
            self.at(text.range());
            match form {
                CodeForm::GENDER_CHOICES | CodeForm::CASE_CHOICES | CodeForm::PLURAL_CHOICES => choices.clear(),
                CodeForm::CHOICE | CodeForm::DEFAULT_CHOICE if choices.contains(&argument.unwrap_or(0)) => {
                    self.log(Fault::Ignored, "a list in this text has a choice twice, and the game drops the second");
                }
                CodeForm::CHOICE | CodeForm::DEFAULT_CHOICE => choices.push(argument.unwrap_or(0)),
                CodeForm::END_CHOICES if !choices.is_empty() && !choices.contains(&0) => {
                    self.log(
                        Fault::Ignored,
                        "a list in this text has no default choice, so the game takes an empty one",
                    );
                }
                _ => {}
            }
            let code = text::named(form);
            if let Some(said) = code.and_then(|code| self.too_new(code.since, || format!("`{{{}}}`", code.name))) {
                self.log(Fault::TooNew, said);
            }
        }
    }

    pub(super) fn translations(&mut self, grfid: u32, strings: &Strings) {
        match self.world.grf_with_id(grfid).map(|grf| self.world.grfs[grf].status) {
            Some(Status::Initialised) => self.switch_off("it must come after the NewGRF that it translates"),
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
