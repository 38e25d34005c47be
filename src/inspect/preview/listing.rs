//! Which items a page lists, and by which names.

use crate::game::{ItemId, Runner, Text, VehicleId};
use crate::inspect::run::{Game, IN_PURCHASE_LIST};
use crate::spec::{Date, Feature};
use serde::Serialize;

/// Variants can name each other in a circle.
const MAX_INDENTATION: usize = 16;

#[derive(Clone, Serialize)]
pub struct Entry {
    /// It stays the same from one build to the next, and from one game to another.
    pub key: String,
    pub name: String,
    pub kind: String,
    pub note: String,
    /// What else a search finds it by.
    pub words: String,
    /// The key of the vehicle that it is a variant of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// When a game has it, or why this one does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    #[serde(skip)]
    pub id: ItemId,
    #[serde(skip)]
    pub feature: Feature,
}

/// The NewGRF's own items that players get to see. Tiles and articulated parts are shown with what they belong to.
pub fn listed(game: &Game) -> Vec<ItemId> {
    let world = &game.world;
    let is_listed = |&id: &ItemId| match (id, world.item(id)) {
        (_, item) if item.grf != Some(game.main) => false,
        (ItemId::Vehicle(id), _) => world.vehicles[id].climates != 0,
        // A track type of the game's that only has its lists changed is no news.
        (ItemId::Rail(_) | ItemId::Road(_), item) => !item.roots.is_empty() || matches!(item.name, Text::Own(..)),
        (_, item) if item.feature == Feature::Houses => item.house_size() != 0,
        (_, item) if item.feature == Feature::Badges => item.name != Text::None,
        (_, item) => !matches!(item.feature, Feature::IndustryTiles | Feature::AirportTiles | Feature::Sounds),
    };
    world.items().filter(is_listed).collect()
}

impl Entry {
    /// To sort by. What a set is usually about comes first, and the game's own menus sort only some kinds by name.
    pub fn order(&self) -> impl Ord + use<> {
        let name = matches!(self.feature, Feature::Industries | Feature::Cargos).then(|| self.name.to_lowercase());
        (self.feature == Feature::Badges, self.feature == Feature::Cargos, self.feature, name)
    }
}

/// A cargo's or a track type's id depends on the game, so its label is taken.
pub fn key_of(game: &Game, id: ItemId) -> String {
    let feature = game.world.item(id).feature;
    match game.item_label(id) {
        Some(label) => format!("{}:{}", feature.info().noun.replace(' ', "_"), label.escape_ascii()),
        None => game.handle(id),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn entry(game: &Game, runner: &mut Runner, id: ItemId, language: u8) -> Entry {
    let (world, item) = (&game.world, game.world.item(id));
    let kind = capitalised(item.feature.info().noun);
    let number = format!("{kind} {}", item.id);
    let identifier = game.identifier(id).filter(|_| item.feature != Feature::Cargos);
    let mut words = vec![number.clone(), identifier.unwrap_or_default().to_owned()];
    words.extend(game.item_label(id).map(|label| label.escape_ascii().to_string()));
    let (mut name, mut note, mut parent, mut condition) = (game.item_text(id, language), kind.clone(), None, None);
    let mut cargos = Vec::new();
    match id {
        ItemId::Vehicle(id) => {
            let vehicle = &world.vehicles[id];
            let groups =
                std::iter::successors(vehicle.variant_of, |&group: &VehicleId| world.vehicles[group].variant_of);
            // The callback is told how far the purchase list indents the name.
            let indentation = groups.take(MAX_INDENTATION).count() as u32;
            name = runner.vehicle_name(id, IN_PURCHASE_LIST | indentation << 8, language);
            words.push(runner.vehicle_name(id, 0, language));
            note = Date::from_days(vehicle.introduction.into()).year.to_string();
            parent = vehicle.variant_of.map(|group| key_of(game, ItemId::Vehicle(group)));
            condition = game.why_not_on_sale(runner, vehicle).map(|reason| format!("Not on sale: {reason}."));
            cargos.extend(vehicle.carried().filter(|_| vehicle.capacity > 0));
        }
        ItemId::Industry(index) => {
            let industry = &world.industries[index];
            cargos.extend(industry.accepted.iter().chain(&industry.produced).flatten());
        }
        _ => note = class_name(game, id, language).unwrap_or(note),
    }
    for cargo in cargos {
        words.extend([game.cargo_label(cargo), game.item_text(ItemId::Cargo(cargo), language)]);
    }
    let name = Some(one_line(&name)).filter(|name| !name.is_empty()).or(identifier.map(str::to_owned));
    let (key, words) = (key_of(game, id), one_line(&words.join(" ")));
    Entry { key, name: name.unwrap_or(number), kind, note, words, parent, condition, id, feature: item.feature }
}

/// Whether it is a vehicle that this game sells in no year.
pub fn is_unsold(game: &Game, id: ItemId) -> bool {
    matches!(id, ItemId::Vehicle(id) if game.world.vehicles[id].unsold.is_some())
}

/// The group of the build window that a station, a road stop or an object is in. Any of its items can give it its name.
pub fn class_name(game: &Game, id: ItemId, language: u8) -> Option<String> {
    let (world, item) = (&game.world, game.world.item(id));
    let row = |name| item.feature.properties().find(|row| row.name == name);
    let (class, name) = (row("class")?, row("classname")?);
    let label = item.number_of(class)?;
    let members = world.others.iter().filter(|it| it.feature == item.feature && it.number_of(class) == Some(label));
    [item].into_iter().chain(members).find_map(|member| {
        let grfid = world.grfs[member.grf?].id;
        let text = match member.number_of(name) {
            Some(string) => Text::of_id(grfid, string as u16),
            None if item.feature == Feature::Stations => Text::station_class(grfid, member.id),
            None => return None,
        };
        world.strings.has(text).then(|| one_line(&world.text(text, language, member.grf, &[])))
    })
}
