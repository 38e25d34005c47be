//! The cargos of an industry: those that its callbacks choose when it is built, and those that its tiles accept.

use super::{Runner, Thing};
use crate::game::{CargoId, GrfId, Item, ItemId, Slot, Stored, World};
use crate::grf::actions::{Action, Tile, TileLayout, Value, decode};
use crate::spec::originals::{INDUSTRIES, tile_acceptance};
use crate::spec::{Aspect, Feature, callback_numbers as cb};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The industry's flag by which its callbacks can choose 16 cargos, and not 3 and 2.
const LONG_LISTS: u32 = 1 << 18;
const MOST_CARGOS: u32 = 16;
const END_OF_LIST: u16 = 0xFF;
/// A station accepts a cargo once the tiles around it come to this much.
const FULL_ACCEPTANCE: u32 = 8;

/// The properties of an industry tile.
const ACCEPTANCES: [u8; 3] = [0x0A, 0x0B, 0x0C];
const TILE_FLAGS: u8 = 0x12;
const ACCEPTANCE_LIST: u8 = 0x13;
/// The tile's flag by which it accepts all that its industry does.
const ACCEPTS_ALL: u32 = 1 << 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Input,
    Output,
}

pub struct Chosen {
    pub cargos: Vec<CargoId>,
    /// The answer that the game calls invalid, and at which it stops asking.
    pub refused: Option<Refused>,
}

#[derive(Clone, Copy, Debug)]
pub struct Refused {
    pub cargo: CargoId,
    /// Otherwise the industry's properties do not list it.
    pub is_repeated: bool,
}

impl Runner<'_> {
    pub fn chosen_cargos(&mut self, index: usize, side: Side) -> Chosen {
        let industry = &self.world.industries[index];
        let (listed, callback, most) = match side {
            Side::Input => (&industry.accepted, cb::INPUT_CARGOS, 3),
            Side::Output => (&industry.produced, cb::OUTPUT_CARGOS, 2),
        };
        let Some(grf) = industry.item.grf.filter(|_| industry.item.has_callback_bit(callback.bit)) else {
            return Chosen { cargos: listed.iter().copied().flatten().collect(), refused: None };
        };
        let (thing, mut cargos) = (Thing { item: ItemId::Industry(index), is_built: true }, Vec::new());
        for index in 0..if industry.flags & LONG_LISTS == 0 { most } else { MOST_CARGOS } {
            let answer = self.ask_thing(thing, Slot::Default, callback.number, [index, 0]).number();
            let Some(number) = answer.filter(|&number| number < END_OF_LIST) else { break };
            let Some(cargo) = self.world.cargo_of(grf, number as u8) else { continue };
            let is_repeated = cargos.contains(&cargo);
            if is_repeated || !listed.contains(&Some(cargo)) {
                return Chosen { cargos, refused: Some(Refused { cargo, is_repeated }) };
            }
            cargos.push(cargo);
        }
        Chosen { cargos, refused: None }
    }
}

/// The industry tiles of a game.
pub struct IndustryTiles<'w> {
    world: &'w World,
    own: FxHashMap<(Option<GrfId>, u32), &'w Item>,
    /// Whether a NewGRF has put tiles of its own in place of some of the game's.
    has_overrides: bool,
}

impl<'w> IndustryTiles<'w> {
    pub fn new(world: &'w World) -> Self {
        let tiles = world.others.iter().filter(|item| item.feature == Feature::IndustryTiles);
        let has_overrides = tiles.clone().any(|tile| stored(tile, Aspect::Override).is_some());
        IndustryTiles { world, own: tiles.map(|tile| ((tile.grf, tile.id.into()), tile)).collect(), has_overrides }
    }

    /// The cargos of `accepted` that a station which covers the whole industry does not accept, each with the first
    /// such layout and the eighths that it comes to. The layout is `None` if the industry has those of its substitute.
    pub fn shortfalls(&self, index: usize, accepted: &[CargoId]) -> BTreeMap<CargoId, (Option<usize>, u32)> {
        let (item, mut found) = (&self.world.industries[index].item, BTreeMap::new());
        let layouts = match (stored(item, Aspect::TileLayouts), stored(item, Aspect::Substitute)) {
            (Some(Stored::Bytes(bytes)), _) => self.layouts(item, &self.world.bytes[bytes]).unwrap_or_default(),
            (_, Some(Stored::Number(substitute))) => {
                let lacking = accepted.iter().filter(|&&cargo| self.original_lacks(substitute, cargo));
                return lacking.map(|&cargo| (cargo, (None, 0))).collect();
            }
            _ => Vec::new(),
        };
        for (number, layout) in layouts.iter().enumerate() {
            for &cargo in accepted {
                let eighths = match layout {
                    TileLayout::Copy { industry, .. } => self.original_lacks(industry.value, cargo).then_some(0),
                    TileLayout::Tiles { tiles, .. } => {
                        tiles.iter().map(|(_, _, tile)| self.eighths(item.grf, *tile, cargo)).sum()
                    }
                };
                if let Some(eighths) = eighths.filter(|&eighths| eighths < FULL_ACCEPTANCE) {
                    found.entry(cargo).or_insert((Some(number), eighths));
                }
            }
        }
        found
    }

    /// The world keeps only the property's bytes, so they are read again as an Action 0 of their own.
    fn layouts(&self, item: &Item, bytes: &[u8]) -> Option<Vec<TileLayout>> {
        let property = item.feature.property_for(Aspect::TileLayouts)?.number?;
        let action = [&[0, item.feature.number(), 1, 1, 0, property], bytes].concat();
        let decoded = decode(&action, self.world.grfs[item.grf?].grf_version, &[]);
        let Action::Properties { mut properties, .. } = decoded.action else { return None };
        match properties.pop()?.values.last().cloned()?.1 {
            Value::Tiles(_, layouts) => Some(layouts),
            _ => None,
        }
    }

    /// The tiles of the game's industries accept what those do, and some also passengers and mail.
    fn original_lacks(&self, industry: u32, cargo: CargoId) -> bool {
        let mut accepted =
            INDUSTRIES.get(industry as usize).into_iter().flat_map(|row| row.accepted).chain(&["PASS", "MAIL"]);
        !self.has_overrides && accepted.all(|labels| self.world.cargos.first_of(labels) != Some(cargo))
    }

    /// What a tile adds for a cargo that its industry accepts. `None` if that takes a map or a callback to tell.
    fn eighths(&self, grf: Option<GrfId>, tile: Tile, cargo: CargoId) -> Option<u32> {
        let world = self.world;
        let original = |id| tile_acceptance(id).map(|(labels, eighths)| (world.cargos.first_of(labels), eighths));
        let (slots, bonus) = match tile {
            Tile::Clear => return Some(0),
            Tile::Original(_) if self.has_overrides => return None,
            Tile::Original(id) => (original(id.value).to_vec(), 0),
            Tile::Own(id) => {
                let (tile, grf) = (*self.own.get(&(grf, id.value))?, grf?);
                let Stored::Number(substitute) = stored(tile, Aspect::Substitute)? else { return None };
                if cb::TILE_ACCEPTANCE.iter().any(|callback| tile.has_callback_bit(callback.bit)) {
                    return None;
                }
                let bytes = |number| match tile.property(number)? {
                    Stored::Bytes(bytes) => Some(&world.bytes[bytes]),
                    Stored::Number(_) => None,
                };
                let pair = |&[number, eighths]: &[u8; 2]| (world.cargo_of(grf, number), eighths as i8);
                let mut slots = match bytes(ACCEPTANCE_LIST) {
                    Some([_, pairs @ ..]) => pairs.as_chunks().0.iter().map(pair).collect(),
                    _ => original(substitute).to_vec(),
                };
                slots.resize(slots.len().max(ACCEPTANCES.len()), (None, 0));
                for (slot, number) in slots.iter_mut().zip(ACCEPTANCES) {
                    *slot = bytes(number).and_then(<[u8]>::first_chunk).map_or(*slot, pair);
                }
                let accepts_all =
                    matches!(tile.property(TILE_FLAGS), Some(Stored::Number(flags)) if flags & ACCEPTS_ALL != 0);
                (slots, if accepts_all { FULL_ACCEPTANCE as i32 } else { 0 })
            }
        };
        let amounts = slots.iter().filter(|slot| slot.0 == Some(cargo)).map(|slot| i32::from(slot.1));
        Some((amounts.sum::<i32>() + bonus).max(0) as u32)
    }
}

fn stored(item: &Item, aspect: Aspect) -> Option<Stored> {
    item.property(item.feature.property_for(aspect)?.number?)
}
