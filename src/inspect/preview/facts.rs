//! The values of an item as players are told them, with its callbacks asked.

use super::lines::Line;
use super::listing::{class_name, one_line};
use crate::game::wording::{money, number, with_unit};
use crate::game::{CargoId, ItemId, Runner, Side, Slot, Subject, Thing, VehicleId, set_bits};
use crate::inspect::run::{Details as Row, Game, Origin, Staging, VehicleRow};
use crate::spec::{Aspect, Date, Feature, Role};
use serde::Serialize;

/// What is told of the items that are neither vehicles nor industries, if they have the property.
const PROPERTIES: [(&str, &str); 17] = [
    ("Label", "cargo_label"),
    ("Label", "label"),
    ("Available from", "introduction_date"),
    ("Available from", "year_available"),
    ("Available until", "end_of_life_date"),
    ("Population", "population"),
    ("Weight of a unit", "weight"),
    ("Pays for 10 units over 20 tiles", "price_factor"),
    ("Speed limit", "speed_limit"),
    ("Shortest span", "min_length"),
    ("Longest span", "max_length"),
    ("Catchment area", "catchment_area"),
    ("Noise level", "noise_level"),
    ("Views", "num_views"),
    ("Cost factor", "build_cost_multiplier"),
    ("Cost factor", "construction_cost"),
    ("Cost factor", "cost_factor"),
];

#[derive(Default, Serialize)]
pub struct Details {
    /// As it is called once it is bought or built.
    pub name: String,
    /// What the purchase list or the build window adds.
    pub text: String,
    pub facts: Vec<Fact>,
}

#[derive(Serialize)]
pub struct Fact {
    pub label: String,
    pub value: String,
    /// The callbacks and properties that it comes from, by their names in NML.
    #[serde(skip)]
    pub causes: Vec<&'static str>,
    /// Only the workbench fills this in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub way: Vec<Line>,
}

impl Fact {
    pub fn new(label: &str, value: String) -> Fact {
        Fact { label: label.to_owned(), value, causes: Vec::new(), way: Vec::new() }
    }
}

struct Teller<'a, 'r> {
    game: &'a Game<'a>,
    runner: &'a mut Runner<'r>,
    language: u8,
    facts: Vec<Fact>,
}

pub fn details<'a>(game: &'a Game<'a>, runner: &'a mut Runner, id: ItemId, language: u8) -> Details {
    let (mut teller, mut name) = (Teller { game, runner, language, facts: Vec::new() }, game.item_text(id, language));
    match (id, game.row(teller.runner, id, language)) {
        (ItemId::Vehicle(id), Some(crate::inspect::run::Row { details: Row::Vehicle(row), name: bought, .. })) => {
            teller.vehicle(id, &row);
            name = bought;
        }
        (ItemId::Industry(index), _) => teller.industry(index),
        (ItemId::Cargo(cargo), _) => {
            teller.other(id);
            teller.chain(cargo);
        }
        _ => teller.other(id),
    }
    Details { name: one_line(&name), text: teller.extra_text(id).unwrap_or_default(), facts: teller.facts }
}

/// What a cargo's stored price comes to.
fn pounds(feature: Feature, stored: i64) -> i64 {
    let (stored_units, pounds) =
        feature.properties().find(|row| row.name == "price_factor").map_or((1, 1), |row| row.scale);
    (stored as f64 * f64::from(pounds) / f64::from(stored_units)).round() as i64
}

impl Teller<'_, '_> {
    /// An empty value is left out.
    fn tell(&mut self, label: &str, value: String, causes: &[&'static str]) {
        if !value.is_empty() {
            self.facts.push(Fact { causes: causes.to_vec(), ..Fact::new(label, value) });
        }
    }

    fn names(&self, items: impl Iterator<Item = ItemId>) -> String {
        items.map(|id| one_line(&self.game.item_text(id, self.language))).collect::<Vec<_>>().join(", ")
    }

    /// Such as "30 tonnes of coal".
    fn amount(&self, cargo: CargoId, amount: u32) -> String {
        let (world, cargo) = (&self.game.world, &self.game.world.cargos[cargo]);
        match world.text(cargo.quantity, self.language, cargo.item.grf, &[amount as i32]) {
            text if text.is_empty() => number(amount.into()),
            text => text,
        }
    }

    fn vehicle(&mut self, id: VehicleId, row: &VehicleRow) {
        let (vehicle, offer) = (&self.game.world.vehicles[id], self.runner.offer(id));
        let unless_zero = |amount: i64, unit| if amount == 0 { String::new() } else { with_unit(amount, unit) };
        self.tell("Cost", money(row.cost as i64), &["cost_factor"]);
        let running = money(row.running_cost as i64) + " a year";
        self.tell("Running cost", running, &["running_cost_factor", "running_cost_base"]);
        self.tell("Speed", unless_zero(row.speed_kmh, "km/h"), &["speed"]);
        if let Some(ground) = &row.on_ground {
            self.tell("Power", unless_zero(ground.power.into(), "hp"), &["power"]);
            let effort = unless_zero(ground.tractive_effort.into(), "kN");
            self.tell("Tractive effort", effort, &["tractive_effort_coefficient"]);
            self.tell("Weight", with_unit(ground.weight.into(), "t"), &["weight"]);
        }
        let mail = self.game.world.cargos.find(*b"MAIL").zip(row.mail_capacity).filter(|mail| mail.1 > 0);
        let held: Vec<_> = offer.capacities.into_iter().chain(mail).map(|it| self.amount(it.0, it.1)).collect();
        self.tell("Capacity", held.join(", "), &["cargo_capacity", "passenger_capacity", "mail_capacity"]);
        if offer.cargos.count_ones() > 1 {
            let causes = ["refittable_cargo_classes", "non_refittable_cargo_classes", "cargo_allow_refit"];
            self.tell("Refittable to", self.names(set_bits(offer.cargos).map(ItemId::Cargo)), &causes);
        }
        if vehicle.is_on_ground() {
            let track = if vehicle.is_train() { ItemId::Rail } else { ItemId::Road };
            let causes = ["track_type", "road_type", "tram_type"];
            self.tell("Runs on", self.names(set_bits(vehicle.tracks).map(track)), &causes);
        }
        if let Some(bought) = &row.bought {
            // A tile is two vehicles of eight eighths long.
            self.tell("Length in tiles", (f64::from(bought.bought_length) / 16.0).to_string(), &["length"]);
        }
        let year = Date::from_days(vehicle.introduction.into()).year;
        self.tell("Designed", year.to_string(), &["introduction_date"]);
        if !vehicle.is_wagon {
            self.tell("Life", crate::game::wording::counted(row.vehicle_life.into(), "year"), &["vehicle_life"]);
        }
    }

    fn industry(&mut self, index: usize) {
        let sides = [
            ("Accepts", Side::Input, ["cargo_input", "cargo_types", "accept_cargo_types"]),
            ("Produces", Side::Output, ["cargo_output", "cargo_types", "prod_cargo_types"]),
        ];
        for (label, side, causes) in sides {
            let cargos = self.runner.chosen_cargos(index, side).cargos;
            self.tell(label, self.names(cargos.into_iter().map(ItemId::Cargo)), &causes);
        }
    }

    /// The industries that a cargo goes between.
    fn chain(&mut self, cargo: CargoId) {
        for (label, side) in [("Produced by", Side::Output), ("Accepted by", Side::Input)] {
            let industries = &self.game.world.industries;
            let has_it = |&index: &usize| {
                industries[index].is_enabled && self.runner.chosen_cargos(index, side).cargos.contains(&cargo)
            };
            let found: Vec<ItemId> = (0..industries.len()).filter(has_it).map(ItemId::Industry).collect();
            self.tell(label, self.names(found.into_iter()), &[]);
        }
    }

    fn other(&mut self, id: ItemId) {
        let (game, item) = (self.game, self.game.world.item(id));
        self.tell("Group", class_name(game, id, self.language).unwrap_or_default(), &["classname", "class"]);
        if let Some(size) = item.number(Aspect::ObjectSize) {
            self.tell("Size in tiles", format!("{} × {}", size & 0xF, size >> 4), &["size"]);
        }
        let years = item.number(Aspect::Years).map(|years| [years & 0xFFFF, years >> 16]);
        match years
            .map(|years| years.map(Some))
            .unwrap_or([Aspect::FirstYear, Aspect::LastYear].map(|it| item.number(it)))
        {
            [Some(first), Some(0xFFFF) | None] => self.tell("Built from", first.to_string(), &["years_available"]),
            [Some(first), Some(last)] => self.tell("Built", format!("{first} to {last}"), &["years_available"]),
            _ => {}
        }
        let mut staging = Staging::new(game, id);
        staging.language = self.language;
        let Ok(mut scene) = staging.scene() else { return };
        for (label, name) in PROPERTIES.into_iter().filter(|it| item.feature.properties().any(|row| row.name == it.1)) {
            let Some(reply) = scene.ask(name).ok().filter(|reply| reply.from != Origin::Failed) else { continue };
            let value = match reply.value {
                Some(0) if name == "speed_limit" => "None".to_owned(),
                Some(days) if name.ends_with("_date") => Date::from_days(days).year.to_string(),
                Some(stored) if name == "price_factor" => money(pounds(item.feature, stored)),
                Some(value) => reply.measure.and_then(|measure| measure.shown()).unwrap_or(value.to_string()),
                None => reply.text.unwrap_or_default(),
            };
            self.tell(label, value, &[name]);
        }
    }

    fn extra_text(&mut self, id: ItemId) -> Option<String> {
        let item = self.game.world.item(id);
        let row =
            ["additional_text", "extra_text_fund"].iter().find_map(|name| item.feature.callback(name))?.first()?;
        let Role::Callback(callback) = row.role else { return None };
        let answer = match id {
            _ if row.mask_bit.is_some_and(|bit| !item.has_callback_bit(bit)) => return None,
            ItemId::Vehicle(id) => self.runner.ask_vehicle(Subject::Offered(id), callback, [0; 2]),
            item => self.runner.ask_thing(Thing { item, is_built: false }, Slot::Purchase, callback, [0; 2]),
        };
        Some(self.runner.text_of(answer.number()?, item.grf?, self.language)?.trim().to_owned())
    }
}
