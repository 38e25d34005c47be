//! The items that a user names, as `grfc run` takes them.

use super::{Subject, title};
use crate::graph::Items;
use crate::inspect::run::{Choices, File};
use crate::spec::Feature;

pub type ItemKey = (Feature, u32);

impl Subject<'_> {
    /// An identifier or a title such as `train 116` needs no game, and so finds an item that only some games have.
    pub fn item_named(&self, name: &str) -> Result<ItemKey, String> {
        let mut identifiers = self.source.iter().flat_map(|file| &file.source).flat_map(|source| &source.items);
        if let Some(&(_, feature, id)) = identifiers.find(|item| item.0 == name) {
            return Ok((feature, id.into()));
        }
        let mut keys = Items::new(&self.graph).all.into_keys().filter_map(|(feature, id)| Some((feature, id?)));
        if let Some(key) = keys.find(|&(feature, id)| title(feature, Some(id)) == name) {
            return Ok(key);
        }
        let own = [File::new(String::new(), self.records.clone(), None)];
        let files = self.source.map_or(&own[..], std::slice::from_ref);
        let game = Choices::new(files, 0).load(files);
        match game.world.item(game.item_named(name)?) {
            item if item.grf.is_some() => Ok((item.feature, item.id.into())),
            _ => Err(format!("`{name}` is the game's own, and this NewGRF leaves it as it is")),
        }
    }
}
