//! The sprite tables of the game's bridges. Every NewGRF writes into the same ones, a table at a time.

use super::World;
use crate::spec::{BRIDGE_RECOLOURED, BRIDGE_SPRITE_BITS, BRIDGE_TABLE_SIZE, BRIDGE_TABLES, BRIDGES};

/// One place of a table, as the file has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BridgeSprite(pub u32);

pub type BridgeTable = [BridgeSprite; BRIDGE_TABLE_SIZE];

/// `None` where the game's own table stays.
#[derive(Clone, Default)]
pub struct Bridges([[Option<Box<BridgeTable>>; BRIDGE_TABLES.len()]; BRIDGES]);

impl BridgeSprite {
    pub fn sprite(self) -> u32 {
        self.0 & u32::from(BRIDGE_SPRITE_BITS)
    }

    pub fn palette(self) -> u32 {
        self.0 >> 16 & u32::from(BRIDGE_SPRITE_BITS)
    }

    pub fn is_recoloured(self) -> bool {
        self.0 & u32::from(BRIDGE_RECOLOURED) != 0
    }

    pub fn is_transparent(self) -> bool {
        self.0 >> 14 & 1 != 0
    }

    /// Even while the player has made bridges transparent.
    pub fn is_always_drawn(self) -> bool {
        self.0 >> 30 & 1 != 0
    }
}

impl Bridges {
    /// The game ignores a table that does not exist.
    pub(super) fn set(&mut self, bridge: u16, number: usize, mut places: impl Iterator<Item = u32>) {
        if let Some(table) = self.0.get_mut(usize::from(bridge)).and_then(|tables| tables.get_mut(number)) {
            *table = Some(Box::new(std::array::from_fn(|_| BridgeSprite(places.next().unwrap_or(0)))));
        }
    }
}

impl World {
    pub fn bridge_table(&self, bridge: u16, number: usize) -> Option<&BridgeTable> {
        self.bridges.0.get(usize::from(bridge))?.get(number)?.as_deref()
    }

    pub fn has_bridge_tables(&self, bridge: u16) -> bool {
        (0..BRIDGE_TABLES.len()).any(|number| self.bridge_table(bridge, number).is_some())
    }
}
