//! What a source means: names resolved, constants folded, templates expanded.
//! `check` builds it; `lower` and the lint rules read it.

mod block;
mod bounds;
mod extents;
mod fold;
mod layered;
mod nfo;
mod patchpack;
mod statement;
mod value;

pub use block::*;
pub use bounds::PROCEDURE_MAX;
pub use extents::{Extent, Extents};
pub use fold::mask;
pub use nfo::*;
pub use patchpack::{ANY_VERSION, FeatureTest, FeatureTests, Token};
pub use statement::*;
pub use value::*;

use crate::diagnostics::Diagnostics;
use crate::grf::{Art, Cut};
use crate::nml::syntax::Symbol;
use crate::source::{Arena, Id, List, Span};
use crate::spec::{Departure, HOUSE_ID_BIT, Table};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

pub const DAYS_IN_MONTH: [i32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// The parameters below this are the author's; from it up to twice it they hold named and passing values.
pub const USER_PARAMETERS: u8 = 64;

/// Added to the index of a named parameter for which nmlc has no number. No byte holds the sum.
const UNNUMBERED: i32 = 0x100;

#[derive(Default)]
pub struct Model {
    /// Whether parts are missing because of errors.
    pub has_errors: bool,
    pub statements: Vec<Statement>,
    pub values: Values,
    pub header: Option<Header>,
    pub tables: [Option<LabelTable>; Table::ALL.len()],
    /// The tables that a syntax error has swallowed, of whose labels nothing is known.
    pub lost_tables: Vec<Table>,
    pub items: Arena<Item>,
    pub properties: Arena<Properties>,
    pub property_values: Arena<PropertyValue>,
    pub graphics: Arena<Graphics>,
    pub blocks: Arena<Block>,
    pub references: Arena<BlockId>,
    pub ranges: Arena<Range>,
    pub views: Arena<View>,
    pub parameters: Arena<Parameter>,
    pub tile_layouts: Arena<TileLayout>,
    /// The sprites of each block that has some; empty for one that is not written.
    pub sprite_lists: Arena<List<Sprite>>,
    pub sprites: Arena<Sprite>,
    pub recolourings: Arena<[u8; 256]>,
    pub art: Art,
    /// Whether the NewGRF asks for a 32bpp blitter.
    pub true_colour: bool,
    pub sounds: Vec<Sound>,
    pub has_nfo: bool,
    pub nfo_numbers: NfoNumbers,
    pub constants: Vec<(crate::nml::syntax::tree::Name, i32)>,
    pub named_parameters: Vec<crate::nml::syntax::tree::Name>,
    /// The one node of each, whose number is that of [`Model::next_named_parameter`].
    pub named_values: Vec<Value>,
    /// Whether a house's id takes 12 bits of its register, and not 8.
    pub wide_house_ids: bool,
    /// Whether it uses anything of JGR's patchpack besides constants, which are only numbers.
    pub uses_patchpack: bool,
    /// The constants and variables that mean the patchpack's, since the source has nothing else by their names.
    pub patchpack_names: FxHashSet<Symbol>,
    pub feature_tests: FeatureTests,
    /// Where the model already differs from nmlc's.
    pub departures: Vec<(Departure, Span)>,
}

pub type SpritesId = Id<List<Sprite>>;

#[derive(Clone, Copy, Debug)]
pub enum Sprite {
    Real(List<Cut>),
    Empty,
    Recolour(Id<[u8; 256]>, Span),
}

#[derive(Clone, Debug, Default)]
pub struct LabelTable {
    pub entries: Vec<TableEntry>,
    pub index: FxHashMap<String, u16>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Sound {
    pub source: SoundSource,
    /// In percent.
    pub volume: u8,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SoundSource {
    File(String),
    Import { grfid: u32, number: u16 },
}

impl Sound {
    /// The game's own sounds come before.
    pub const FIRST_ID: usize = 73;
}

impl Model {
    pub fn grf_version(&self) -> u8 {
        self.header.as_ref().and_then(|header| header.grf_version).unwrap_or(*crate::spec::GRF_VERSIONS.end())
    }

    /// Names take the highest parameters, from the top down. Past 64 of them, lowering must find them others.
    pub fn next_named_parameter(&self) -> i32 {
        let (index, room) = (self.named_parameters.len() as i32, i32::from(USER_PARAMETERS));
        if index < room { 2 * room - 1 - index } else { UNNUMBERED + index }
    }

    /// The index of the name that has this number.
    pub fn named_parameter(&self, number: i32) -> Option<usize> {
        let room = i32::from(USER_PARAMETERS);
        let index =
            if (room..2 * room).contains(&number) { 2 * room - 1 - number } else { number.saturating_sub(UNNUMBERED) };
        usize::try_from(index).ok().filter(|&index| index < self.named_parameters.len())
    }

    /// The lowest bit of the id in a house's register; it reaches to the top.
    pub fn house_id_bit(&self) -> u8 {
        if self.wide_house_ids { HOUSE_ID_BIT - 4 } else { HOUSE_ID_BIT }
    }

    /// A label's number in its translation table, or in the game's own order where the source has no table.
    pub fn find_label(&self, table: Table, name: &str, span: Span, out: &mut Diagnostics) -> Option<u16> {
        let (info, own) = (table.info(), &self.tables[table as usize]);
        let found = match own {
            Some(own) => own.index.get(name).copied(),
            None => info.defaults.iter().position(|label| *label == name).map(|index| index as u16),
        };
        if found.is_none() && !self.lost_tables.contains(&table) {
            let known = own.iter().flat_map(|own| &own.entries).map(|entry| entry.name.as_str());
            out.error("unknown-name", span, format!("`{name}` is not in the `{}`", info.keyword))
                .suggest(name, known)
                .lacks(name, info.keyword);
        }
        found
    }

    /// Visits what a switch or a random switch computes and gives.
    pub fn each_value(&self, block: BlockId, visit: impl FnMut(Value)) {
        match &self.blocks[block].kind {
            BlockKind::Switch(switch) => {
                let outcomes = self.ranges[switch.ranges].iter().map(|range| range.outcome).chain(switch.default);
                outcomes.filter_map(|outcome| outcome.value).chain([switch.value.value]).for_each(visit)
            }
            BlockKind::RandomSwitch(random) => random.choices.iter().map(|(_, choice)| choice.value).for_each(visit),
            _ => {}
        }
    }

    /// Whether computing a value changes any storage. `values` is this model's, or an extension of it.
    pub fn has_effects(&self, values: &Values, value: Value) -> bool {
        let mut stores = values.traits(value).contains(Traits::STORES);
        values.each_reference(value, &mut |block, _| stores |= self.blocks[block].stores);
        stores
    }
}

/// What 32 bits hold, with or without a sign.
pub const DWORD: RangeInclusive<i64> = i32::MIN as i64..=u32::MAX as i64;

/// Refuses a number that its place has no room for.
pub fn fitting(out: &mut Diagnostics, number: f64, room: RangeInclusive<i64>, span: Span) -> Option<()> {
    if room.contains(&(number as i64)) {
        return Some(());
    }
    let message = format!("the value is {number}, but it must be from {} to {}", room.start(), room.end());
    out.error("out-of-range", span, message);
    None
}
