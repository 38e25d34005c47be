//! The words for a view, which the command line and files of tests share.

use super::{Terrain, View};
use crate::grf::{Depth, Zoom};
use crate::spec::COMPANY_COLOURS;
use crate::spec::originals::art::{SLOPE_ORDER, slope};
use std::ops::RangeInclusive;

/// What [`choose`] knows.
pub const OPTIONS: [&str; 10] =
    ["zoom", "depth", "colours", "load", "stage", "frame", "snow", "terrain", "slope", "size"];

pub const ZOOMS: [(&str, Zoom); 6] = [
    ("4x", Zoom::In4x),
    ("2x", Zoom::In2x),
    ("1x", Zoom::Normal),
    ("1/2", Zoom::Out2x),
    ("1/4", Zoom::Out4x),
    ("1/8", Zoom::Out8x),
];

const TERRAINS: [(&str, Terrain); 4] =
    [("grass", Terrain::Grass), ("snow", Terrain::Snow), ("desert", Terrain::Desert), ("water", Terrain::Water)];

/// The most platforms that a station can have, and the most tiles in each.
const STATION_SPREAD: u8 = 64;

/// Sets one of the [`OPTIONS`]. The `Err` says what it takes.
pub fn choose(view: &mut View, option: &str, written: &str) -> Result<(), String> {
    let value = &written.trim().to_lowercase();
    let mut chosen = || {
        match option {
            "zoom" => view.zoom = named(&ZOOMS, value).or_else(|_| named(&ZOOMS, &format!("{value}x")))?,
            "depth" => {
                view.depth = named(&[("8", Depth::Paletted), ("32", Depth::TrueColour)], value.trim_end_matches("bpp"))?
            }
            "colours" => {
                let (first, second) = value.split_once(',').unwrap_or((value, value));
                view.colours = Some([colour(first)?, colour(second)?]);
            }
            "load" => view.load = Some(number(value.trim_end_matches('%'), 0..=100)?),
            "stage" => view.stage = number(value, 0..=View::FINISHED)?,
            "frame" => view.frame = Some(number(value, 0..=u8::MAX)?),
            "snow" => view.terrain = named(&[("true", Some(Terrain::Snow)), ("false", view.terrain)], value)?,
            "terrain" => view.terrain = Some(named(&TERRAINS, value)?),
            "slope" => view.slope = slope_named(value).ok_or("the raised corners, such as n, sw, nws or steep_n")?,
            _ => {
                let sides = value
                    .split_once('x')
                    .map(|sides| <[&str; 2]>::from(sides).map(|it| number(it, 1..=STATION_SPREAD)));
                let Some([Ok(count), Ok(length)]) = sides else {
                    return Err(format!("platforms and length, such as 2x3, each from 1 to {STATION_SPREAD}"));
                };
                view.size = Some([count, length]);
            }
        }
        Ok(())
    };
    chosen().map_err(|wanted: String| format!("`{option}` cannot be `{written}`; it takes {wanted}"))
}

fn named<T: Copy>(names: &[(&str, T)], value: &str) -> Result<T, String> {
    let found = names.iter().find(|name| name.0 == value).map(|name| name.1);
    found.ok_or_else(|| Vec::from_iter(names.iter().map(|name| name.0)).join(", "))
}

fn number(value: &str, range: RangeInclusive<u8>) -> Result<u8, String> {
    let number = value.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
}

/// By its number or its name, which may be spelled as in NML.
fn colour(value: &str) -> Result<u8, String> {
    let plain = |name: &str| name.trim().to_lowercase().replace([' ', '-'], "_");
    let names = COMPANY_COLOURS.map(|colour| plain(colour.0));
    let names: Vec<_> = names.iter().map(String::as_str).zip(0..).collect();
    number(value, 0..=15).or_else(|_| named(&names, plain(value).trim_start_matches("colour_")))
}

/// By its number or its corners, which may be spelled as in NML. A steep one is named for its highest corner.
fn slope_named(value: &str) -> Option<u8> {
    let corner = |letter| {
        [('n', slope::NORTH), ('e', slope::EAST), ('s', slope::SOUTH), ('w', slope::WEST)]
            .into_iter()
            .find(|it| it.0 == letter)
    };
    let corners = |letters: &str| letters.chars().try_fold(0u8, |all, letter| Some(all | corner(letter)?.1));
    let name = value.trim_start_matches("slope_");
    let shape = match name.strip_prefix("steep") {
        // The corner across from the highest is the only one that is not raised.
        Some(peak) => {
            corners(peak.trim_start_matches(['_', '-'])).map(|peak| slope::STEEP | !(peak << 2 | peak >> 2) & 0xF)
        }
        None if name == "flat" => Some(0),
        None => name.parse().ok().or_else(|| corners(name)),
    };
    shape.filter(|shape| SLOPE_ORDER.contains(shape))
}
