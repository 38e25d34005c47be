//! All that a game holds once its NewGRFs are loaded.

use super::cargos::Cargos;
use super::items::{Badges, Industry, Item, ItemId};
use super::plans::{Plans, Replacement};
use super::run::Presences;
use super::strings::Strings;
use super::tracks::Tracks;
use super::vehicles::{Vehicle, VehicleId};
use super::{Complaint, Label, Setup};
use crate::graph::Groups;
use crate::grf::actions::Raw;
use crate::source::{Arena, Id};
use crate::spec::originals::{Price, flag};
use crate::spec::{Feature, Table};
use rustc_hash::{FxHashMap, FxHashSet};

pub type GrfId = Id<Grf>;

pub struct World {
    pub setup: Setup,
    /// In the order of loading.
    pub grfs: Arena<Grf>,
    pub vehicles: Arena<Vehicle>,
    /// As the purchase lists sort them by default.
    pub purchase_order: Vec<VehicleId>,
    pub cargos: Cargos,
    /// The game's own come first.
    pub industries: Vec<Industry>,
    pub rails: Tracks,
    /// Road and tram types.
    pub roads: Tracks,
    /// The items of all other features. Of those, the model has none of the game's own.
    pub others: Vec<Item>,
    pub strings: Strings,
    pub badges: Badges,
    /// What the game would show or log.
    pub messages: Vec<Message>,
    /// Those of the messages that are faults, and the faults that the game passes over in silence.
    pub complaints: Vec<Complaint>,
    /// The values of the properties that are no plain numbers.
    pub bytes: Arena<u8>,
    /// The records that an Action 6 has written to. They stay so for the later passes.
    pub patched: FxHashMap<(GrfId, usize), Vec<u8>>,
    pub consulted: Consulted,
    /// By the id of the NewGRF that has claimed each, if any has.
    pub(super) vehicle_ids: FxHashMap<(Option<u32>, Feature, u16), VehicleId>,
    /// The NewGRFs whose vehicles are those of another.
    pub(super) engine_overrides: FxHashMap<u32, u32>,
    /// Variable 1E, which all NewGRFs share.
    pub(super) shared_flags: u32,
    /// Variable 0F.
    pub(super) rail_costs: u32,
    /// For twelve months of 32 days.
    pub(super) snow_line: Option<Vec<u8>>,
    pub(super) presences: Presences,
    /// Only drawing needs these, so a survey leaves them out.
    pub plans: FxHashMap<ItemId, Plans>,
    pub(super) bridges: super::bridges::Bridges,
    /// In the order of loading.
    pub(super) replacements: Vec<Replacement>,
}

/// What the NewGRFs have looked at while they loaded. A game that differs in nothing of this loads them alike.
#[derive(Default)]
pub struct Consulted {
    pub variables: FxHashSet<u8>,
    pub flags: FxHashSet<u8>,
    pub patch_variables: FxHashSet<u8>,
    /// The constants that they have tested for or calculated with.
    pub numbers: FxHashSet<u32>,
}

/// One loaded NewGRF.
#[derive(Default)]
pub struct Grf {
    pub id: u32,
    pub version: u32,
    pub grf_version: u8,
    pub status: Status,
    /// Those beyond the end have no value.
    pub parameters: Vec<u32>,
    /// A bit for each parameter that it has read while that still was as the player left it.
    pub read_from_player: u128,
    /// A bit for each parameter that it has set.
    pub written: u128,
    pub groups: Groups<u32>,
    pub town_names: super::town_names::TownNames,
    /// For each record, whether the game's last pass came to it.
    pub reached: Vec<bool>,
    /// The labels of each translation table but that of badges.
    pub tables: [Vec<Label>; Table::ALL.len()],
    /// The cargo table is not its own, but the usual one with the cargos that it defines.
    pub(super) has_made_up_cargo_table: bool,
    pub badge_table: Vec<u32>,
    /// Each cargo's place in its table, or FF.
    pub(super) cargo_numbers: Vec<u8>,
    /// Powers of two, by the number of the base cost.
    pub base_costs: FxHashMap<u8, i8>,
    /// A bit for each feature that it has items of.
    pub(super) features: u32,
    pub(super) is_windows_palette: bool,
    /// How many its first Action 11 has.
    pub(super) sounds: u32,
    /// Variable 0E.
    pub(super) train_offset: u32,
    pub(super) has_wide_trains: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// The game has not come to its Action 8.
    #[default]
    Unknown,
    /// It will be active once the game comes to it in this pass.
    Initialised,
    Active,
    Disabled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub grf: GrfId,
    pub record: u32,
    pub level: Level,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Only in the game's log. It has dropped or mended something.
    Logged,
    Notice,
    Warning,
    Error,
    /// The NewGRF is disabled.
    Fatal,
    /// The game would never finish loading.
    Endless,
}

impl Grf {
    pub fn parameter(&self, number: u32) -> u32 {
        self.parameters.get(number as usize).copied().unwrap_or(0)
    }

    pub fn table(&self, table: Table) -> &[Label] {
        &self.tables[table as usize]
    }
}

impl World {
    pub fn item(&self, id: ItemId) -> &Item {
        match id {
            ItemId::Vehicle(id) => &self.vehicles[id].item,
            ItemId::Cargo(id) => &self.cargos[id].item,
            ItemId::Industry(index) => &self.industries[index].item,
            ItemId::Rail(id) => &self.rails[id].item,
            ItemId::Road(id) => &self.roads[id].item,
            ItemId::Other(index) => &self.others[index],
        }
    }

    pub(super) fn item_mut(&mut self, id: ItemId) -> &mut Item {
        match id {
            ItemId::Vehicle(id) => &mut self.vehicles[id].item,
            ItemId::Cargo(id) => &mut self.cargos.slots[usize::from(id)].item,
            ItemId::Industry(index) => &mut self.industries[index].item,
            ItemId::Rail(id) => &mut self.rails.all[usize::from(id)].item,
            ItemId::Road(id) => &mut self.roads.all[usize::from(id)].item,
            ItemId::Other(index) => &mut self.others[index],
        }
    }

    /// Every item that the game has, the vehicles that it does not sell included.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        let industries = (0..self.industries.len()).filter(|&index| self.industries[index].is_enabled);
        (self.purchase_order.iter().copied().map(ItemId::Vehicle))
            .chain(self.cargos.ids().map(ItemId::Cargo))
            .chain(industries.map(ItemId::Industry))
            .chain(self.rails.ids().map(ItemId::Rail))
            .chain(self.roads.ids().map(ItemId::Road))
            .chain((0..self.others.len()).map(ItemId::Other))
    }

    /// A pseudo-sprite as the game has read it last.
    pub fn action_bytes<'a>(&'a self, grf: GrfId, records: &[Raw<'a>], record: u32) -> &'a [u8] {
        match (self.patched.get(&(grf, record as usize)), records[record as usize]) {
            (Some(patched), _) => patched,
            (_, Raw::Pseudo(bytes)) => bytes,
            _ => &[],
        }
    }

    pub(super) fn grf_with_id(&self, id: u32) -> Option<GrfId> {
        self.grfs.ids().find(|&grf| self.grfs[grf].id == id)
    }

    /// Among whose vehicles a NewGRF's ids count; `None` if all NewGRFs share theirs.
    pub(super) fn vehicle_owner(&self, grf: GrfId) -> Option<u32> {
        let id = self.grfs[grf].id;
        self.setup.has_flag(flag::DYNAMIC_ENGINES).then(|| self.engine_overrides.get(&id).copied().unwrap_or(id))
    }

    /// The vehicle that a NewGRF means by an id.
    pub fn vehicle_of(&self, grf: GrfId, feature: Feature, id: u16) -> Option<VehicleId> {
        self.vehicle_ids.get(&(self.vehicle_owner(grf), feature, id)).copied()
    }

    /// What a vehicle of this NewGRF costs in pounds, at the game's default of low costs and without inflation.
    pub(super) fn price(&self, price: Price, factor: u32, grf: Option<GrfId>) -> u64 {
        let is_local = |grf: &Grf| grf.features >> price.feature.number() & 1 != 0;
        let exponent = |grf: &Grf| grf.base_costs.get(&price.number).copied();
        let shifted = |amount: u64, by: i8| if by < 0 { amount >> -by } else { amount << by };
        let global = self.grfs.iter().filter(|grf| !is_local(grf)).filter_map(exponent).next_back();
        let local = grf.map(|grf| &self.grfs[grf]).filter(|grf| is_local(grf)).and_then(exponent);
        let eighths = if price == Price::STATION_VALUE { 8 } else { 6 };
        let base = shifted(u64::from(price.pounds) * eighths, global.unwrap_or(0) - 3).max(1);
        shifted(base * u64::from(factor), local.unwrap_or(0) - 8)
    }
}
