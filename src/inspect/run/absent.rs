//! Why an item is not in a game, or a vehicle not on sale.

use super::choices::Game;
use super::label_text;
use crate::game::{ENGLISH, GrfId, Level, Obstacle, Runner, Status, Unsold, Vehicle, plain_text, set_bits};
use crate::grf::actions::{Action, Raw, Value, decode};
use crate::spec::originals::CLIMATES;
use crate::spec::{Aspect, DEFAULT_LANGUAGE, Date, Feature};
use std::collections::BTreeMap;

/// What the game did not come to of one item.
#[derive(Default)]
pub struct Skipped {
    /// The action that made the game go elsewhere, or stop.
    pub by: u32,
    pub name: Option<String>,
    /// It would have been sold in this climate.
    pub sells: bool,
}

impl Game<'_> {
    pub(super) fn skipped(&self, grf: GrfId) -> BTreeMap<(Feature, u16), Skipped> {
        let (loaded, mut all, mut by) = (&self.world.grfs[grf], BTreeMap::<_, Skipped>::new(), 0);
        for (record, raw) in self.file(grf).records.iter().enumerate().skip(1) {
            let bytes = match raw {
                _ if loaded.reached[record] => {
                    by = record as u32;
                    continue;
                }
                Raw::Pseudo(bytes @ [0x00 | 0x04, ..]) if !raw.is_drawable() => bytes,
                _ => continue,
            };
            match decode(bytes, loaded.grf_version, &[]).action {
                Action::Properties { feature, first, items, properties, .. } => {
                    let Some(feature) = feature.feature() else { continue };
                    let climates = properties.iter().rfind(|property| property.row.aspect == Some(Aspect::Climates));
                    for offset in 0..items.value {
                        let item = all
                            .entry((feature, (first.value + offset) as u16))
                            .or_insert(Skipped { by, ..Default::default() });
                        if let Some((_, Value::Number(mask))) =
                            climates.and_then(|climates| climates.values.get(offset as usize))
                            && mask.value >> self.world.setup.climate & 1 != 0
                        {
                            (item.by, item.sells) = (by, true);
                        }
                    }
                }
                Action::Strings { feature, generic: false, strings }
                    if [DEFAULT_LANGUAGE, ENGLISH].contains(&strings.language.byte()) =>
                {
                    for (id, text) in (strings.first.value..).zip(&strings.texts) {
                        if let Some(item) = feature.feature().and_then(|feature| all.get_mut(&(feature, id as u16))) {
                            item.name = Some(plain_text(text.bytes));
                        }
                    }
                }
                _ => {}
            }
        }
        all
    }

    pub(super) fn why_skipped(&self, grf: GrfId, skipped: &Skipped) -> String {
        let is_fatal = |message: &&crate::game::Message| message.grf == grf && message.level == Level::Fatal;
        match self.world.messages.iter().find(is_fatal) {
            Some(fatal)
                if self.world.grfs[grf].status == Status::Disabled
                    && (skipped.by == 0 || skipped.by == fatal.record) =>
            {
                format!("the game disables the NewGRF: {}", self.placed(grf, fatal.record, &fatal.text))
            }
            _ => match self.action(grf, skipped.by) {
                Some(spot) if spot.text.is_empty() => format!("its block is skipped at {spot}"),
                Some(spot) => format!("its block is skipped at {spot}: {}", spot.text),
                None => "its block is skipped".to_owned(),
            },
        }
    }

    pub(super) fn why_absent(&self, feature: Feature, id: u16) -> String {
        match self.skipped(self.main).get(&(feature, id)) {
            Some(skipped) => self.why_skipped(self.main, skipped),
            None => "no property defines it, or a later one takes it away".to_owned(),
        }
    }

    /// `None` if it is on sale.
    pub fn why_not_on_sale(&self, runner: &Runner, vehicle: &Vehicle) -> Option<String> {
        (vehicle.unsold.as_ref().map(|unsold| self.why_unsold(vehicle, unsold)))
            .or_else(|| runner.obstacle(vehicle).map(|obstacle| self.why_not_yet(vehicle, obstacle)))
    }

    pub(super) fn why_unsold(&self, vehicle: &Vehicle, unsold: &Unsold) -> String {
        let noun = vehicle.track_table().info().noun;
        match unsold {
            Unsold::Climate => {
                let climates: Vec<&str> =
                    set_bits((vehicle.climates & 0xF).into()).map(|climate| CLIMATES[usize::from(climate)]).collect();
                match climates[..] {
                    [] => "it is sold in no climate".to_owned(),
                    _ => format!("it is sold only in another climate: {}", climates.join(", ")),
                }
            }
            Unsold::Cargo => "it can carry no cargo that this game has".to_owned(),
            Unsold::Track(labels) if labels.is_empty() => format!("its track type is not in the {noun} table"),
            Unsold::Track(labels) => {
                let labels: Vec<String> = labels.iter().map(|&label| label_text(label)).collect();
                format!("nothing provides its track type, the {noun} {}", labels.join(" or "))
            }
        }
    }

    pub(super) fn why_not_yet(&self, vehicle: &Vehicle, obstacle: Obstacle) -> String {
        let year = self.world.setup.year;
        match obstacle {
            Obstacle::NotYetIntroduced => {
                format!("it is introduced on {}, and the year is {year}", Date::from_days(vehicle.introduction.into()))
            }
            Obstacle::NoTrack => format!("no track type that it runs on is available in the year {year}"),
        }
    }
}
