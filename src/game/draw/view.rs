//! How an item is to be shown.

use crate::game::{GrfId, ItemId, World};
use crate::grf::{Depth, Zoom};
use crate::spec::originals::art;
use crate::spec::{Aspect, BridgeTrack, Feature};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// `None` is the item's usual one.
    pub pose: Option<Pose>,
    pub zoom: Zoom,
    /// `TrueColour` takes a sprite's 32bpp pictures if it has any, as the game does by default.
    pub depth: Depth,
    /// The company's two colours, by number. If they are given, houses and industries take the first as well.
    pub colours: Option<[u8; 2]>,
    /// How full the vehicles or the station are, in per cent. `None` is full if a cargo was chosen, and else empty.
    pub load: Option<u8>,
    /// Of building, from 0 to [`View::FINISHED`].
    pub stage: u8,
    /// Of the animation; `None` is the one that a tile starts with. A vehicle has moved this many steps.
    pub frame: Option<u8>,
    /// `None` is water for what is built on water, and otherwise grass.
    pub terrain: Option<Terrain>,
    /// The raised corners of the land under a building.
    pub slope: u8,
    /// The number of a station's platforms, and their length; or the depth of the valley under a bridge, and its length.
    pub size: Option<[u8; 2]>,
    /// Leaves out the game's own sprites, and the track under a vehicle.
    pub is_bare: bool,
    /// Keeps the way to each sprite.
    pub is_traced: bool,
    /// What to add to the offsets of a record's pictures of one zoom level.
    pub nudges: Vec<((GrfId, u32, Zoom), [i16; 2])>,
}

impl Default for View {
    fn default() -> View {
        View {
            pose: None,
            zoom: Zoom::Normal,
            depth: Depth::TrueColour,
            colours: None,
            load: None,
            stage: View::FINISHED,
            frame: None,
            terrain: None,
            slope: 0,
            size: None,
            is_bare: false,
            is_traced: false,
            nudges: Vec::new(),
        }
    }
}

impl View {
    pub const FINISHED: u8 = 3;

    /// The first colour in the low four bits, and the second in the high ones.
    pub(super) fn livery(&self) -> u32 {
        let [first, second] = self.colours.unwrap_or_default().map(|colour| u32::from(colour & 0xF));
        first | second << 4
    }

    /// The variable that tells of the owner, who is the first company.
    pub(super) fn company(&self) -> u32 {
        self.livery() << 24
    }

    /// The number of the recolour table for the first company colour, or for both.
    pub fn company_table(&self, has_two_colours: bool) -> u32 {
        if has_two_colours { art::TWO_COLOURS + self.livery() } else { art::ONE_COLOUR + (self.livery() & 0xF) }
    }

    /// How much of this room is taken.
    pub(super) fn amount(&self, room: u32, has_cargo: bool) -> u32 {
        room * u32::from(self.load.unwrap_or(if has_cargo { 100 } else { 0 }).min(100)) / 100
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    Grass,
    Snow,
    Desert,
    Water,
}

/// Clockwise from north, which is the top of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    pub const ALL: [Direction; 8] = [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// By eighths of a turn, to the right.
    pub(super) fn turned(self, by: i32) -> Direction {
        Direction::ALL[(self as i32 + by).rem_euclid(8) as usize]
    }

    /// One step along x and y. On the screen, x runs to the lower left and y to the lower right.
    pub(super) fn step(self) -> [i32; 2] {
        [[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]][self as usize]
    }

    pub(super) fn axis(self) -> Option<Axis> {
        match self {
            Direction::NE | Direction::SW => Some(Axis::X),
            Direction::SE | Direction::NW => Some(Axis::Y),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    /// Turns something along and across this axis into x and y, or back.
    pub(super) fn orient<T>(self, [along, across]: [T; 2]) -> [T; 2] {
        if self == Axis::X { [along, across] } else { [across, along] }
    }
}

/// One of the pictures that an item has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    /// Where a vehicle heads, or where the entrance of a road stop's bay is.
    Heading(Direction),
    Curve,
    /// As in the purchase list or the build window.
    Purchase,
    Along(Axis),
    Bridge(BridgeTrack, Axis),
    /// An industry's or an airport's layout, counted from 1 as its variable does, or an object's view, from 0.
    Numbered(u8),
    /// The only picture of a house or a cargo.
    Whole,
}

/// The name by which users choose it.
impl fmt::Display for Pose {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Pose::Heading(direction) => out.write_str(&format!("{direction:?}").to_lowercase()),
            Pose::Curve => out.write_str("curve"),
            Pose::Purchase => out.write_str("purchase"),
            Pose::Along(axis) => out.write_str(if *axis == Axis::X { "x" } else { "y" }),
            Pose::Bridge(track, axis) => write!(out, "{}-{}", track.name(), Pose::Along(*axis)),
            Pose::Numbered(number) => write!(out, "{number}"),
            Pose::Whole => out.write_str("whole"),
        }
    }
}

impl World {
    /// The usual one comes first. It is empty for what cannot be drawn.
    pub fn poses(&self, id: ItemId) -> Vec<Pose> {
        const DRIVE_THROUGH_ONLY: u32 = 1 << 3;
        let (item, axes) = (self.item(id), [Axis::X, Axis::Y].map(Pose::Along));
        let headings = |every| (0..8).step_by(every).map(|by| Pose::Heading(Direction::SW.turned(by)));
        match item.feature {
            Feature::Trains | Feature::RoadVehicles => headings(1).chain([Pose::Curve, Pose::Purchase]).collect(),
            Feature::Ships | Feature::Aircraft => headings(1).chain([Pose::Purchase]).collect(),
            Feature::Houses if item.house_size() != 0 => vec![Pose::Whole],
            Feature::Cargos if !item.roots.is_empty() => vec![Pose::Whole],
            Feature::Industries | Feature::Airports => {
                (1..=u8::MAX).take(self.tile_layouts(id).len()).map(Pose::Numbered).collect()
            }
            Feature::Objects => {
                let views = item.number(Aspect::Views).filter(|views| matches!(views, 2 | 4)).unwrap_or(1);
                (0..views as u8).map(Pose::Numbered).chain([Pose::Purchase]).collect()
            }
            Feature::Bridges if self.has_bridge_tables(item.id) => BridgeTrack::ALL
                .into_iter()
                .flat_map(|track| [Axis::X, Axis::Y].map(|axis| Pose::Bridge(track, axis)))
                .collect(),
            Feature::Stations => axes.into_iter().chain([Pose::Purchase]).collect(),
            Feature::RoadStops => {
                let has_bays = !item.has_flag(DRIVE_THROUGH_ONLY) && !item.is_waypoint();
                axes.into_iter().chain(headings(2).filter(|_| has_bays)).chain([Pose::Purchase]).collect()
            }
            Feature::RailTypes | Feature::RoadTypes | Feature::TramTypes => {
                axes.into_iter().chain([Pose::Curve]).collect()
            }
            _ => Vec::new(),
        }
    }
}
