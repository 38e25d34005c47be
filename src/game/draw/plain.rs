//! Our own plain drawings of land, track and foundations, which stand in where there is no base set.

use super::bitmap::{Frame, Pixel};
use super::canvas::{LEVEL, TILE};
use super::colour::Table;
use super::land::corner_levels;
use crate::grf::Zoom;
use crate::image::Palette;
use crate::spec::originals::art::{self, Piece, slope};
use crate::spec::{BridgeTrack, COMPANY_COLOURS};

/// Two shades of each material, as indices of the DOS palette.
type Shades = [u8; 2];
const GRASS: Shades = [0x5B, 0x5C];
const EARTH: Shades = [0x6C, 0x6D];
const SNOW: Shades = [0x0D, 0x0E];
const SAND: Shades = [0x25, 0x26];
const WATER: Shades = [0xF6, 0xF8];
const CONCRETE: Shades = [0x08, 0x09];
const BALLAST: Shades = [0x21, 0x22];
const ASPHALT: Shades = [0x04, 0x05];
const STEEL: u8 = 0x0B;
const SLEEPER: u8 = 0x69;
const MARKING: u8 = 0x0D;
const WALLS: Shades = [0x21, 0x23];

/// Large enough for a tile with a steep slope.
const FRAME: Frame = Frame { zoom: Zoom::Normal, offset: [-31, -2 * LEVEL], size: [64, 31 + 2 * LEVEL] };
const SIDE: f32 = TILE as f32;

#[derive(Clone, Copy)]
enum Drawing {
    Land(Shades, u8),
    /// With the land beside it, if any.
    Rail(Piece, Option<Shades>),
    Road(Piece, Shades),
    /// The track or the road on a bridge, with its slope.
    Deck(BridgeTrack, Piece, u8),
    Foundation(u8),
}

/// `white` is snow or sand, which have the same numbers.
fn drawing(number: u32, white: Shades) -> Option<Drawing> {
    if let Some(slope) = (1..15).find(|&slope| art::coast(slope) == Some(number)) {
        return Some(Drawing::Land(EARTH, slope));
    }
    let lands = [(art::BARE_LAND, 2, EARTH), (art::GRASS - art::SLOPES, 3, GRASS), (art::WATER, 1, WATER)];
    for (first, kinds, shades) in lands.into_iter().chain([(art::SNOW - 3 * art::SLOPES, 4, white)]) {
        if (first..first + kinds * art::SLOPES).contains(&number) {
            return Some(Drawing::Land(shades, art::SLOPE_ORDER[((number - first) % art::SLOPES) as usize]));
        }
    }
    for (piece, (is_snowy, land)) in Piece::ALL.into_iter().flat_map(|it| [(it, (false, GRASS)), (it, (true, white))]) {
        if (0..3).any(|kind| piece.rail(kind, is_snowy) == number) {
            return Some(Drawing::Rail(piece, Some(land)));
        } else if piece.road(is_snowy) == number {
            return Some(Drawing::Road(piece, land));
        } else if piece.tramway() == number {
            return Some(Drawing::Rail(piece, None));
        }
    }
    if let Some(deck) = deck(number) {
        return Some(deck);
    }
    let foundation = (1..15).find(|&slope| (0..4).any(|hidden| art::foundation(slope, hidden) == number));
    let is_paved = [art::CONCRETE, art::APRON].contains(&number);
    foundation.map(Drawing::Foundation).or(is_paved.then_some(Drawing::Land(CONCRETE, 0)))
}

fn deck(number: u32) -> Option<Drawing> {
    use slope::{EAST, NORTH, SOUTH, WEST};
    let index_for = |track| Some((track, number.checked_sub(art::bridge_decks(track)).filter(|&index| index < 6)?));
    let (track, index) = BridgeTrack::ALL.into_iter().find_map(index_for)?;
    let shape = [0, 0, NORTH | EAST, SOUTH | EAST, SOUTH | WEST, NORTH | WEST][index as usize];
    let is_swapped = track == BridgeTrack::Road && shape == 0;
    Some(Drawing::Deck(track, Piece::ALL[(index as usize % 2) ^ usize::from(is_swapped)], shape))
}

/// How high the land is at a place of its tile.
fn height(slope: u8, [x, y]: [f32; 2]) -> f32 {
    let [north, east, south, west] = corner_levels(slope).map(|level| (level * LEVEL) as f32);
    let between = |from: f32, to: f32, at: f32| from + (to - from) * (at / SIDE).clamp(0.0, 1.0);
    between(between(north, west, x), between(east, south, x), y)
}

/// The place that a pixel shows, if what it shows is this high.
fn place([right, down]: [f32; 2], height: f32) -> [f32; 2] {
    [(down + height - right / 2.0) / 2.0, (down + height + right / 2.0) / 2.0]
}

/// How far a place is along a piece, and how far from its middle line.
fn on_piece(piece: Piece, [x, y]: [f32; 2]) -> (f32, f32) {
    let slanted = |along: f32, across: f32| (along * 0.7, (across * 0.7).abs());
    match piece {
        Piece::X => (x, (y - SIDE / 2.0).abs()),
        Piece::Y => (y, (x - SIDE / 2.0).abs()),
        Piece::North => slanted(x - y + SIDE, x + y - SIDE / 2.0),
        Piece::South => slanted(x - y + SIDE, x + y - SIDE * 1.5),
        Piece::East => slanted(x + y, y - x - SIDE / 2.0),
        Piece::West => slanted(x + y, x - y - SIDE / 2.0),
    }
}

impl Drawing {
    /// The palette index of a pixel, by its centre's distance from the tile's north corner. 0 is invisible.
    fn index(self, pixel: [f32; 2], grain: usize) -> u8 {
        let slope = if let Drawing::Land(_, slope) | Drawing::Deck(.., slope) = self { slope } else { 0 };
        // The height and the place depend on each other, and each round halves the error.
        let at = (0..12).fold(place(pixel, 0.0), |at, _| place(pixel, height(slope, at)));
        let beside = |land: Option<Shades>| land.map_or(0, |land| land[grain]);
        let rail = |piece, land| match on_piece(piece, at) {
            (_, 1.1..1.7) => STEEL,
            (along, ..2.6) if along % 2.0 < 1.0 => SLEEPER,
            (_, ..3.4) => BALLAST[grain],
            _ => beside(land),
        };
        let road = |piece, land| match on_piece(piece, at) {
            (along, ..0.3) if along % 4.0 < 2.0 => MARKING,
            (_, ..4.6) => ASPHALT[grain],
            _ => beside(land),
        };
        match self {
            Drawing::Foundation(slope) => {
                // The pixel shows one of the two near walls, which stand at the tile's south edges.
                let (depth, side) = (2.0 * SIDE - pixel[0].abs() / 2.0, usize::from(pixel[0] > 0.0));
                let (z, at) = (depth - pixel[1], place(pixel, depth - pixel[1]));
                if (height(slope, at)..=LEVEL as f32).contains(&z) { WALLS[side] } else { 0 }
            }
            _ if !at.iter().all(|at| (0.0..SIDE).contains(at)) => 0,
            Drawing::Land(shades, _) => shades[grain],
            Drawing::Deck(BridgeTrack::Road, piece, _) => road(piece, None),
            Drawing::Deck(_, piece, _) => rail(piece, None),
            Drawing::Rail(piece, land) => rail(piece, land),
            Drawing::Road(piece, land) => road(piece, Some(land)),
        }
    }
}

/// `None` if we have no drawing of this sprite of the game's.
pub fn sprite(number: u32, is_tropic: bool) -> Option<(Frame, Vec<Pixel>)> {
    let (drawing, mut grain) = (drawing(number, if is_tropic { SAND } else { SNOW })?, fastrand::Rng::with_seed(1));
    let pixel = |at: i32| {
        let [x, y] = [at % FRAME.size[0] + FRAME.offset[0], at / FRAME.size[0] + FRAME.offset[1]];
        Pixel::indexed(drawing.index([x as f32 - 0.5, y as f32 + 1.0], usize::from(grain.u8(..4) == 0)))
    };
    Some((FRAME, (0..FRAME.size[0] * FRAME.size[1]).map(pixel).collect()))
}

/// The game's recolour tables for company colours. `None` for any other.
pub fn table(number: u32) -> Option<Table> {
    let within = |first: u32, count: u32| number.checked_sub(first).filter(|&at| at < count).map(|at| at as usize);
    let colours = match within(art::ONE_COLOUR, 16) {
        Some(only) => vec![only],
        None => within(art::TWO_COLOURS, 256).map(|pair| vec![pair % 16, pair / 16])?,
    };
    let mut table = std::array::from_fn(|index| index as u8);
    for (shades, colour) in Palette::COMPANY.into_iter().zip(colours) {
        shades.zip(COMPANY_COLOURS[colour].1).for_each(|(from, to)| table[usize::from(from)] = to);
    }
    Some(table)
}
