//! What the NewGRF does as it loads, in order.

use super::{BlockId, Layout, Located, SpritesId, Value};
use crate::nml::syntax::tree::Name;
use crate::source::{Id, List, Span};
use crate::spec::{self, Feature, Table};

#[derive(Clone, Debug)]
pub enum Statement {
    Header,
    Table(Table),
    Block(BlockId),
    /// The target is a parameter or a writable global.
    Assignment(Box<[Located; 2]>),
    /// Branches that can never be taken are left out, and one that always is has no condition.
    If(Vec<Branch>),
    While(Box<Branch>),
    Exit(Span),
    Nfo(Vec<super::NfoRecord>),
    Message(Box<Message>),
    Deactivate(Vec<u32>, Span),
    Disable {
        feature: Feature,
        first: u16,
        count: usize,
        span: Span,
    },
    EngineOverride {
        source: u32,
        target: u32,
        span: Span,
    },
    Sort(Feature, Vec<u16>, Span),
    Properties(Id<Properties>),
    Graphics(Id<Graphics>),
    Bridge(Box<BridgeGraphics>),
    Replacement(Box<Replacement>),
    TownNames(Box<TownNames>),
    Snowline(Box<Snowline>),
    /// Each cost's number, and its exponent plus 8.
    BaseCosts(Vec<(Located, Located)>),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub condition: Option<Located>,
    pub body: Vec<Statement>,
    pub span: Span,
}

/// The `grf` block.
#[derive(Clone, Debug)]
pub struct Header {
    pub span: Span,
    pub grfid: Option<(u32, Span)>,
    pub name: Option<Located>,
    pub description: Option<Located>,
    pub url: Option<Located>,
    pub version: Option<(u32, Span)>,
    pub min_compatible_version: Option<(u32, Span)>,
    /// For a NewGRF that keeps the meanings of an older one.
    pub grf_version: Option<u8>,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub name: Name,
    pub parameter: u8,
    /// `Some` for a `bool`.
    pub bit: Option<u8>,
    pub title: Option<Located>,
    pub description: Option<Located>,
    pub min: Option<(u32, Span)>,
    pub max: Option<(u32, Span)>,
    pub default: Option<(u32, Span)>,
    pub value_names: Vec<((u32, Span), Located)>,
}

impl Setting {
    /// The least and the greatest value; none if they contradict each other or the default.
    pub fn limits(&self) -> Option<(u32, u32)> {
        let or = |given: Option<(u32, Span)>, absent| given.map_or(absent, |(number, _)| number);
        let (min, max) = (or(self.min, 0), or(self.max, u32::MAX));
        (min..=max).contains(&or(self.default, 0)).then_some((min, max))
    }
}

#[derive(Clone, Debug)]
pub struct TableEntry {
    /// What the source calls it.
    pub name: String,
    /// The first of these that exists is meant. Empty for a badge, whose name is its label.
    pub labels: Vec<u32>,
    pub span: Span,
}

/// `error(...)`
#[derive(Clone, Debug)]
pub struct Message {
    pub severity: Located,
    pub text: Located,
    pub data: Option<Located>,
    pub parameters: Vec<Located>,
}

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub feature: Feature,
    pub name: Option<Name>,
    pub id: u16,
    /// One of the `HOUSE_SIZE_...` constants; 0 for all but large houses.
    pub size: u8,
    /// Of the keyword and its arguments.
    pub span: Span,
}

impl Item {
    /// The tiles that take its ids, in order.
    pub fn tiles(&self) -> &'static [spec::HouseTile] {
        use spec::HouseTile::*;
        match self.size {
            2 => &[North, West],
            3 => &[North, East],
            4 => &[North, East, West, South],
            _ => &[North],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Properties {
    pub item: Id<Item>,
    pub values: List<PropertyValue>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct PropertyValue {
    pub rows: &'static [spec::Property],
    pub key: Span,
    /// A number is in the stored unit. Tile layouts are an array of their indices.
    pub value: Located,
}

#[derive(Clone, Debug)]
pub struct Graphics {
    pub item: Id<Item>,
    /// For a `livery_override`, the vehicle that it is for.
    pub wagon: Option<u16>,
    pub entries: Vec<GraphicsEntry>,
    /// The blocks that it names, in order.
    pub references: List<BlockId>,
    /// A station's `sprite_layouts`, each with its arguments.
    pub layouts: Vec<(Layout, List<Value>)>,
    pub span: Span,
}

impl Graphics {
    /// The value of the first entry that has such a row.
    pub fn answer(&self, is_wanted: impl Fn(&spec::Callback) -> bool) -> Option<Located> {
        let has_row =
            |entry: &&GraphicsEntry| matches!(entry.purpose, Purpose::Named(rows) if rows.iter().any(&is_wanted));
        self.entries.iter().find(has_row).map(|entry| entry.value)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GraphicsEntry {
    pub purpose: Purpose,
    pub key: Span,
    pub value: Located,
}

#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Named(&'static [spec::Callback]),
    Cargo(u8),
}

/// The `graphics` block of a bridge.
#[derive(Clone, Debug)]
pub struct BridgeGraphics {
    pub item: Id<Item>,
    pub entries: Vec<(spec::BridgeEntry, Located)>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Replacement {
    pub target: Replaced,
    pub sprites: SpritesId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Replaced {
    /// `replace`, from this sprite on.
    Original(Located),
    /// `replacenew`, from this offset on.
    Extra(&'static spec::SpriteBlock, u16),
    Glyphs {
        font: u8,
        first: u16,
    },
    /// `base_graphics`, with the number that its first sprite should get.
    Base(Option<(i32, Span)>),
}

#[derive(Clone, Debug)]
pub struct TileLayout {
    pub name: Name,
    pub rotation: Option<Located>,
    pub tiles: Vec<([u8; 2], Tile)>,
    /// For each tile, from its place to what stands there.
    pub tile_spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub enum Tile {
    /// One of the game's, or FF for a tile that must be clear.
    Original(u8),
    Own(u16),
    /// An error only if the layout is used.
    Unknown(Name),
}

#[derive(Clone, Debug)]
pub struct TownNames {
    pub id: Option<TownId>,
    pub style: Option<Located>,
    pub parts: Vec<Vec<TownPiece>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TownId {
    Named(Name),
    Numbered(u8, Span),
}

#[derive(Clone, Debug)]
pub struct TownPiece {
    pub weight: u8,
    pub content: TownContent,
}

#[derive(Clone, Debug)]
pub enum TownContent {
    Text(Vec<u8>),
    Names(TownId),
}

#[derive(Clone, Debug)]
pub struct Snowline {
    pub linear: bool,
    /// Days from 0, each with its height.
    pub heights: Vec<(u16, Value)>,
    pub span: Span,
}
