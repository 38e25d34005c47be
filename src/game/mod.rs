//! A model of one game of OpenTTD: it loads NewGRFs as the game does, and asks them what the game would ask.
//!
//! There is no map and no time. What would follow from those has a default, which a [`Situation`] can replace.

mod bridges;
mod cargos;
mod complaints;
pub mod draw;
mod globals;
mod items;
mod load;
mod plans;
mod run;
mod setup;
mod strings;
mod text;
mod town_names;
mod tracks;
mod vehicles;
mod world;

pub use bridges::{BridgeSprite, BridgeTable};
pub use cargos::{CargoId, CargoSet};
pub use complaints::{Complaint, Fault, Place};
pub use items::{Industry, Item, ItemId, Root, Slot, Stored};
pub use load::{NewGrf, load};
pub use plans::{PlannedTile, tile_feature};
pub use run::*;
pub use setup::Setup;
pub use strings::{ENGLISH, Text};
pub use text::{plain_text, wording};
pub use vehicles::{Livery, Unsold, Vehicle, VehicleId};
pub use world::{Consulted, Grf, GrfId, Level, Message, Status, World};

/// Four characters that name a cargo or a track type.
pub type Label = [u8; 4];

/// The numbers of the bits that are set.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
