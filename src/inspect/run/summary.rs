//! The question `summary`: the answers of an item that must agree, side by side.

use super::choices::Game;
use super::scene::Scene;
use crate::diagnostics::counted;
use crate::game::{CargoId, IndustryTiles, ItemId, Side, VehicleId};
use crate::spec::{Aspect, Unit};
use std::collections::BTreeMap;

pub const SUMMARY: &str = "summary";
/// What the purchase list shows besides the capacity.
pub const FIGURES: [Aspect; 3] = [Aspect::Speed, Aspect::Power, Aspect::Weight];

/// One of the [`FIGURES`] with its unit.
pub fn figure_text(aspect: Aspect, figure: u32) -> String {
    match aspect {
        Aspect::Speed => format!("{} km/h", Unit::KILOMETRES_AN_HOUR.shown_speed(figure.into())),
        Aspect::Power => format!("{figure} hp"),
        _ => format!("{figure} t"),
    }
}

impl Game<'_> {
    /// `40 PASS and 5 MAIL`
    pub fn capacities_text(&self, capacities: &BTreeMap<CargoId, u32>) -> String {
        let each = capacities.iter().map(|(&cargo, amount)| format!("{amount} {}", self.cargo_label(cargo)));
        or_else(each.collect(), " and ", "no cargo")
    }
}

fn or_else(words: Vec<String>, between: &str, without: &str) -> String {
    if words.is_empty() { without.to_owned() } else { words.join(between) }
}

impl Scene<'_> {
    /// `None` unless it is a vehicle or an industry.
    pub(super) fn summary(&mut self) -> Option<String> {
        // It takes many questions, whose paths together would tell nothing.
        let trace = self.runner.trace.take();
        let summary = match self.staging.item {
            ItemId::Vehicle(vehicle) => Some(self.vehicle_summary(vehicle)),
            ItemId::Industry(index) => Some(self.industry_summary(index)),
            _ => None,
        };
        self.runner.trace = trace;
        summary
    }

    fn vehicle_summary(&mut self, vehicle: VehicleId) -> String {
        let (game, purchase) = (self.staging.game, self.runner.purchase(vehicle));
        let (offer, consist) = (&purchase.offer, &purchase.consist);
        let shown = &FIGURES[..if game.world.vehicles[vehicle].is_on_ground() { FIGURES.len() } else { 1 }];
        let line = |parts: usize, capacities, figure: &mut dyn FnMut(Aspect) -> u32| {
            let figures: Vec<_> = shown.iter().map(|&aspect| figure_text(aspect, figure(aspect))).collect();
            format!("{}, {}, {}", counted(parts, "part"), figures.join(", "), game.capacities_text(capacities))
        };
        let heads = 1 + usize::from(game.world.vehicles[vehicle].is_dual_headed);
        let listed = line(heads + offer.parts.len(), &offer.capacities, &mut |aspect| offer.figure(aspect));
        let capacities = consist.capacities();
        let bought = line(consist.parts.len(), &capacities, &mut |aspect| self.runner.bought_figure(consist, aspect));
        let complaint = match self.runner.inconsistency(&purchase) {
            Some(_) => "; the game tells players that its cargos differ from those of the purchase list",
            None => "",
        };
        format!("{listed} in the purchase list; {bought} once bought{complaint}")
    }

    fn industry_summary(&mut self, index: usize) -> String {
        let game = self.staging.game;
        let chosen = [Side::Input, Side::Output].map(|side| self.runner.chosen_cargos(index, side));
        let [accepts, produces] = chosen.each_ref().map(|chosen| {
            or_else(chosen.cargos.iter().map(|&cargo| game.cargo_label(cargo)).collect(), ", ", "nothing")
        });
        let mut parts = vec![format!("accepts {accepts}"), format!("produces {produces}")];
        for refused in chosen.iter().filter_map(|chosen| chosen.refused) {
            parts.push(format!("the game tells players that {} is an invalid result", game.cargo_label(refused.cargo)));
        }
        for (cargo, (layout, eighths)) in IndustryTiles::new(&game.world).shortfalls(index, &chosen[0].cargos) {
            let layout = layout.map_or_else(String::new, |layout| format!(" in layout {}", layout + 1));
            parts.push(format!("its tiles accept {eighths}/8 {}{layout}", game.cargo_label(cargo)));
        }
        parts.join("; ")
    }
}
