//! Finding an item by its identifier, its id, its label or its text, and naming one.

use super::amounts::plain_number;
use super::choices::Game;
use super::{Understood, label_text, suggesting};
use crate::game::{CargoId, ENGLISH, ItemId, Label};
use crate::spec::Feature;

/// What a name means.
pub enum Found {
    Item(ItemId),
    /// The source has it, but this game does not, for this reason.
    Absent(String),
}

impl Game<'_> {
    pub fn identifier(&self, id: ItemId) -> Option<&str> {
        let item = self.world.item(id);
        self.file(item.grf?).identifier(item.feature, item.id)
    }

    /// On one line.
    pub fn item_text(&self, id: ItemId, language: u8) -> String {
        let item = self.world.item(id);
        self.world.text(item.name, language, item.grf, &[]).replace('\n', "")
    }

    pub fn item_label(&self, id: ItemId) -> Option<Label> {
        match id {
            ItemId::Cargo(cargo) => Some(self.world.cargos[cargo].label),
            ItemId::Rail(track) => Some(self.world.rails[track].label),
            ItemId::Road(track) => Some(self.world.roads[track].label),
            _ => None,
        }
    }

    /// `engine`, or `train 116 "Engine"`.
    pub fn title(&self, id: ItemId) -> String {
        let item = self.world.item(id);
        match (self.identifier(id), self.item_text(id, ENGLISH)) {
            (Some(identifier), _) => identifier.to_owned(),
            (None, text) if text.is_empty() => format!("{} {}", item.feature.info().noun, item.id),
            (None, text) => format!("{} {} \"{text}\"", item.feature.info().noun, item.id),
        }
    }

    /// What `--item` finds it by.
    pub fn handle(&self, id: ItemId) -> String {
        let item = self.world.item(id);
        self.identifier(id)
            .map_or_else(|| format!("{}:{}", item.feature.info().noun.replace(' ', "_"), item.id), str::to_owned)
    }

    pub fn cargo_label(&self, cargo: CargoId) -> String {
        label_text(self.world.cargos[cargo].label)
    }

    pub(super) fn cargo_named(&self, name: &str) -> Understood<CargoId> {
        let is_meant = |&cargo: &CargoId| {
            self.cargo_label(cargo) == name || self.item_text(ItemId::Cargo(cargo), ENGLISH).eq_ignore_ascii_case(name)
        };
        self.world.cargos.ids().find(is_meant).ok_or_else(|| {
            let labels: Vec<String> = self.world.cargos.ids().map(|cargo| self.cargo_label(cargo)).collect();
            let hint = format!("it has {}", labels.join(", "));
            suggesting(format!("this game has no cargo `{name}`"), name, labels.iter().map(String::as_str), &hint)
        })
    }

    pub fn item_named(&self, name: &str) -> Understood<ItemId> {
        match self.find(name)? {
            Found::Item(id) => Ok(id),
            Found::Absent(reason) => Err(format!("this game does not have `{name}`: {reason}")),
        }
    }

    /// The main file's items hide any others of the same name.
    pub(super) fn find(&self, name: &str) -> Understood<Found> {
        let name = name.trim();
        let is_own = |&id: &ItemId| self.world.item(id).grf == Some(self.main);
        let has_id = |id: ItemId, feature: Option<Feature>, number: i64| {
            let item = self.world.item(id);
            i64::from(item.id) == number && feature.is_none_or(|feature| feature == item.feature)
        };
        let own_items = self.file(self.main).source.iter().flat_map(|source| &source.items);
        if let Some(&(_, feature, number)) = own_items.clone().find(|item| item.0 == name) {
            let found = self.world.items().filter(is_own).find(|&id| has_id(id, Some(feature), number.into()));
            return Ok(found.map_or_else(|| Found::Absent(self.why_absent(feature, number)), Found::Item));
        }
        let (numbered, lower) = (numbered(name), name.to_lowercase());
        let is_meant = |&id: &ItemId| match numbered {
            Some((feature, number)) if has_id(id, feature, number) => true,
            _ => {
                self.item_label(id).is_some_and(|label| label == name.as_bytes())
                    || self.item_text(id, ENGLISH).trim().to_lowercase() == lower
            }
        };
        let mut found: Vec<ItemId> = self.world.items().filter(is_meant).collect();
        // The parts of an articulated vehicle, and its variants, often share its name.
        let is_sold = |&id: &ItemId| !matches!(id, ItemId::Vehicle(id) if self.world.vehicles[id].unsold.is_some());
        let is_no_variant =
            |&id: &ItemId| !matches!(id, ItemId::Vehicle(id) if self.world.vehicles[id].variant_of.is_some());
        let preferences: [&dyn Fn(&ItemId) -> bool; 3] = [&is_own, &is_sold, &is_no_variant];
        for is_preferred in &preferences[..if numbered.is_some() { 1 } else { 3 }] {
            if found.iter().any(is_preferred) {
                found.retain(is_preferred);
            }
        }
        match found[..] {
            [only] => Ok(Found::Item(only)),
            [] => {
                let texts: Vec<String> =
                    self.world.items().filter(is_own).map(|id| self.item_text(id, ENGLISH)).collect();
                let known = own_items.map(|item| item.0).chain(texts.iter().map(String::as_str));
                Err(suggesting(
                    format!("there is no item `{name}`"),
                    name,
                    known,
                    "`grfc run --list` shows what there is",
                ))
            }
            _ => {
                let numbered =
                    |&id: &ItemId| format!("`{} {}`", self.world.item(id).feature.info().noun, self.world.item(id).id);
                let some: Vec<String> = found.iter().take(6).map(numbered).collect();
                Err(format!("{} items match `{name}`; name one as {}", found.len(), some.join(" or ")))
            }
        }
    }
}

/// `116`, `train 116` or `road_vehicle:0x58`.
fn numbered(name: &str) -> Option<(Option<Feature>, i64)> {
    let Some((noun, number)) = name.rsplit_once([' ', ':']) else { return Some((None, plain_number(name)?)) };
    let noun = noun.trim().replace(['_', '-'], " ");
    let feature = Feature::ALL.into_iter().find(|feature| feature.info().noun.eq_ignore_ascii_case(&noun))?;
    Some((Some(feature), plain_number(number)?))
}
