//! The vehicles, cargos and industries of a game, as players will see them.

use super::choices::{Choices, Game};
use super::{Understood, label_text};
use crate::game::{CargoId, ENDLESS_CALLBACK, ItemId, Offer, Runner, Situation, Unit, Unsold, VehicleId, set_bits};
use crate::spec::{self, Date, Feature};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

/// Where a callback for a vehicle's name is told that it is for the purchase list.
pub const IN_PURCHASE_LIST: u32 = 0x20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// The feature's noun, or `missing`.
    pub kind: &'static str,
    pub name: String,
    pub id: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identifier: Option<String>,
    /// The file that defines or changes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grf: Option<String>,
    #[serde(flatten)]
    pub details: Details,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Details {
    Vehicle(Box<VehicleRow>),
    Cargo {
        label: String,
    },
    Industry {
        accepts: Vec<String>,
        produces: Vec<String>,
    },
    /// A vehicle that this game never sells. `of` is its kind.
    Missing {
        of: &'static str,
        reason: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VehicleRow {
    /// In the game's own unit, which is a little more than a km/h.
    pub speed: u32,
    pub speed_kmh: i64,
    /// The one that it holds most of. Empty if it holds nothing.
    pub cargo: String,
    /// Of the first cargo that it holds, as the game tells a script.
    pub capacity: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mail_capacity: Option<u32>,
    pub refits: Vec<String>,
    #[serde(flatten)]
    pub on_ground: Option<OnGround>,
    #[serde(flatten)]
    pub bought: Option<Bought>,
    pub cost: u64,
    pub running_cost: u64,
    pub introduction: String,
    pub vehicle_life: u8,
    pub on_sale: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purchase_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant_of: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OnGround {
    pub power: u32,
    pub weight: u32,
    /// In kN.
    pub tractive_effort: u32,
    pub tracks: Vec<String>,
    /// The ids of the articulated parts behind it.
    pub parts: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bought {
    pub bought_length: u32,
    pub bought_capacity: u32,
}

/// Unless `all` are wanted, what no NewGRF has any effect on is left out.
pub fn rows(game: &Game, language: u8, all: bool) -> Understood<Vec<Row>> {
    let mut rows = game.rows(language)?;
    if !all {
        let plain = Choices { setup: game.world.setup.clone(), ..Choices::default() }.start(&[])?.rows(language)?;
        rows.retain(|row| row.grf.is_some() || !plain.contains(row));
    }
    rows.extend(game.missing(&rows, language));
    Ok(rows)
}

impl Game<'_> {
    pub(super) fn rows(&self, language: u8) -> Understood<Vec<Row>> {
        let situation = Situation::default();
        let is_listed = |&id: &ItemId| match id {
            ItemId::Vehicle(id) => self.world.vehicles[id].unsold.is_none(),
            _ => matches!(id, ItemId::Cargo(_) | ItemId::Industry(_)),
        };
        let items: Vec<ItemId> = self.world.items().filter(is_listed).collect();
        let row = |runner: &mut Runner, &id: &ItemId| {
            let row = self.row(runner, id, language);
            self.ended(runner).map(|()| row)
        };
        // Collected first, so that an error is always that of the first item.
        let rows: Vec<_> =
            items.par_iter().with_min_len(64).map_init(|| Runner::new(&self.world, &situation), row).collect();
        rows.into_iter().filter_map(Result::transpose).collect()
    }

    /// Fails if a question did not come to an end.
    pub fn ended(&self, runner: &Runner) -> Understood<()> {
        runner.endless.map_or(Ok(()), |(grf, record)| Err(self.placed(grf, record, ENDLESS_CALLBACK)))
    }

    fn labels(&self, cargos: impl Iterator<Item = CargoId>) -> Vec<String> {
        let mut labels: Vec<String> =
            set_bits(cargos.fold(0, |set, cargo| set | 1 << cargo)).map(|cargo| self.cargo_label(cargo)).collect();
        labels.sort();
        labels
    }

    /// `None` for an item of a feature that the list does not have.
    pub fn row(&self, runner: &mut Runner, id: ItemId, language: u8) -> Option<Row> {
        let (name, details) = match id {
            ItemId::Vehicle(id) => {
                let name = runner.vehicle_name(id, 0, language).replace('\n', "");
                let purchase_name =
                    Some(runner.vehicle_name(id, IN_PURCHASE_LIST, language)).filter(|other| *other != name);
                (name, Details::Vehicle(Box::new(VehicleRow { purchase_name, ..self.vehicle_row(runner, id) })))
            }
            ItemId::Cargo(cargo) => (self.item_text(id, language), Details::Cargo { label: self.cargo_label(cargo) }),
            ItemId::Industry(index) => {
                let industry = &self.world.industries[index];
                let [accepts, produces] = [&industry.accepted, &industry.produced]
                    .map(|cargos| self.labels(cargos.iter().flatten().copied()));
                (self.item_text(id, language), Details::Industry { accepts, produces })
            }
            _ => return None,
        };
        let item = self.world.item(id);
        let (identifier, grf) =
            (self.identifier(id).map(str::to_owned), item.grf.map(|grf| self.file(grf).name.clone()));
        Some(Row { kind: item.feature.info().noun, name, id: item.id, identifier, grf, details })
    }

    fn vehicle_row(&self, runner: &mut Runner, id: VehicleId) -> VehicleRow {
        let (world, vehicle) = (&self.world, &self.world.vehicles[id]);
        let Offer { parts, speed, power, weight, effort, capacities, mail_capacity, cargos, cost, running_cost } =
            runner.offer(id);
        let reason = self.why_not_on_sale(runner, vehicle);
        let tracks = world.tracks(vehicle.item.feature);
        // Without a depot of its own track type there is no telling where it would be bought.
        let has_depot =
            vehicle.track().is_some_and(|track| tracks.available >> track & 1 != 0 && !tracks[track].is_hidden());
        let bought = (has_depot && reason.is_none()).then(|| {
            let parts = runner.build(&[Unit { vehicle: id, cargo: None }]).parts;
            Bought {
                bought_length: parts.iter().map(|part| u32::from(part.length)).sum(),
                bought_capacity: parts.iter().map(|part| u32::from(part.capacity)).sum(),
            }
        });
        let on_ground = vehicle.is_on_ground().then(|| OnGround {
            power,
            weight,
            tractive_effort: (effort + 500) / 1000,
            tracks: set_bits(vehicle.tracks).map(|track| label_text(tracks[track].label)).collect(),
            parts: parts.iter().map(|&part| world.vehicles[part].item.id).collect(),
        });
        let most = capacities.iter().rev().max_by_key(|capacity| capacity.1);
        VehicleRow {
            speed,
            speed_kmh: spec::Unit::KILOMETRES_AN_HOUR.shown_speed(speed.into()),
            cargo: most.map_or(String::new(), |(&cargo, _)| self.cargo_label(cargo)),
            capacity: capacities.values().next().copied().unwrap_or(0),
            mail_capacity: (vehicle.item.feature == Feature::Aircraft).then_some(mail_capacity),
            refits: self.labels(set_bits(cargos)),
            on_ground,
            bought,
            cost,
            running_cost,
            introduction: Date::from_days(vehicle.introduction.into()).to_string(),
            vehicle_life: vehicle.vehicle_life,
            on_sale: reason.is_none(),
            reason,
            purchase_name: None,
            variant_of: vehicle.variant_of.map(|parent| world.vehicles[parent].item.id),
        }
    }

    /// The NewGRFs' vehicles that this game never sells. Those that are only parts of others are not missing.
    fn missing(&self, listed: &[Row], language: u8) -> Vec<Row> {
        let mut parts = FxHashSet::default();
        for row in listed {
            if let Details::Vehicle(vehicle) = &row.details {
                parts.extend(
                    vehicle
                        .on_ground
                        .iter()
                        .flat_map(|ground| &ground.parts)
                        .map(|&id| (row.grf.as_deref(), row.kind, id)),
                );
            }
        }
        let mut rows = Vec::new();
        for grf in self.world.grfs.ids() {
            let (file, mut skipped) = (self.file(grf), self.skipped(grf));
            let mut add = |feature: Feature, id, name, reason| {
                let identifier = file.identifier(feature, id).map(str::to_owned);
                let details = Details::Missing { of: feature.info().noun, reason };
                rows.push(Row { kind: "missing", name, id, identifier, grf: Some(file.name.clone()), details });
            };
            for &id in self.world.purchase_order.iter().filter(|&&id| self.world.vehicles[id].item.grf == Some(grf)) {
                let (vehicle, item) = (&self.world.vehicles[id], &self.world.vehicles[id].item);
                let skipped = skipped.remove(&(item.feature, item.id)).filter(|skipped| skipped.sells);
                let is_switched_off = vehicle.climates == 0 && !matches!(item.name, crate::game::Text::Own(..));
                let is_part = parts.contains(&(Some(file.name.as_str()), item.feature.info().noun, item.id));
                let (name, reason) = match (&vehicle.unsold, skipped) {
                    (Some(Unsold::Climate), Some(skipped)) => (skipped.name.clone(), self.why_skipped(grf, &skipped)),
                    (Some(Unsold::Climate), None) if is_switched_off || is_part => continue,
                    (Some(unsold), _) => (None, self.why_unsold(vehicle, unsold)),
                    (None, _) => continue,
                };
                add(
                    item.feature,
                    item.id,
                    name.unwrap_or_else(|| self.item_text(ItemId::Vehicle(id), language)),
                    reason,
                );
            }
            for ((feature, id), skipped) in skipped
                .into_iter()
                .filter(|(key, skipped)| key.0.is_vehicle() && (skipped.sells || skipped.name.is_some()))
            {
                add(feature, id, skipped.name.clone().unwrap_or_default(), self.why_skipped(grf, &skipped));
            }
        }
        rows
    }
}
