//! Small layered files for the tests: some that GIMP saved, and writers of Aseprite's and Photoshop's formats.

use crate::folder::Folder;
use grfc::image::Colour;
use std::io::Write;

/// Drawn in the DOS palette. From the top: the hidden `guides, old`; the group `house` with the hidden `snow`, `roof`
/// and `walls`; and `ground`, a blue box on white. The PSD is the same in RGB, and the PNG files are GIMP's exports.
pub const HOUSE_XCF: &[u8] = include_bytes!("fixtures/house.xcf");
pub const HOUSE_PSD: &[u8] = include_bytes!("fixtures/house.psd");

/// Above `base` it has a hidden layer for each of [`MODES`], and `glow`, in a mode that grfc does not draw.
pub const MODES_XCF: &[u8] = include_bytes!("fixtures/modes.xcf");

/// `modes.png` has GIMP's export with each of these shown, one below another.
pub const MODES: [&str; 9] =
    ["normal", "legacy", "multiply", "screen", "darken", "lighten", "masked", "group", "through"];

pub fn with_gimps_files() -> Folder {
    let folder = Folder::new();
    folder.write("house.xcf", HOUSE_XCF).write("house.psd", HOUSE_PSD).write("modes.xcf", MODES_XCF);
    folder.write("house.png", include_bytes!("fixtures/house.png"));
    folder.write("house-snow.png", include_bytes!("fixtures/house-snow.png"));
    folder.write("modes.png", include_bytes!("fixtures/modes.png"));
    folder
}

/// The chunks of an Aseprite file whose canvas is one row of four pixels.
pub mod aseprite {
    use super::*;

    pub const VISIBLE: u16 = 1;
    pub const BACKGROUND: u16 = 8;
    pub const REFERENCE: u16 = 64;

    fn words(words: &[u16]) -> Vec<u8> {
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    fn sized(parts: &[&[u8]]) -> Vec<u8> {
        [&(parts.concat().len() as u32 + 4).to_le_bytes()[..], &parts.concat()].concat()
    }

    fn text(text: &str) -> Vec<u8> {
        [&words(&[text.len() as u16]), text.as_bytes()].concat()
    }

    fn deflated(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    pub fn file(bits: u16, transparent: u8, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
        let mut header = words(&[0xA5E0, frames.len() as u16, 4, 1, bits, 1]);
        header.resize(124, 0);
        header[24] = transparent;
        let frame =
            |chunks: &Vec<Vec<u8>>| sized(&[&words(&[0xF1FA, chunks.len() as u16, 100, 0, 0, 0]), &chunks.concat()]);
        sized(&[&header, &frames.iter().flat_map(frame).collect::<Vec<_>>()])
    }

    /// `kind` is 0 for pixels, 1 for a group and 2 for a map of the tileset 0.
    pub fn layer(name: &str, flags: u16, kind: u16, depth: u16, mode: u16, opacity: u8) -> Vec<u8> {
        sized(&[&words(&[0x2004, flags, kind, depth, 0, 0, mode, opacity.into(), 0]), &text(name), &[0; 4]])
    }

    fn any_cel(layer: u16, x: i16, kind: u16, rest: &[u8]) -> Vec<u8> {
        sized(&[&words(&[0x2005, layer, x as u16, 0]), &[255], &words(&[kind]), &[0; 7], rest])
    }

    pub fn cel<const CHANNELS: usize>(layer: u16, x: i16, pixels: &[[u8; CHANNELS]]) -> Vec<u8> {
        any_cel(layer, x, 2, &[words(&[pixels.len() as u16, 1]), deflated(pixels.as_flattened())].concat())
    }

    pub fn linked_cel(layer: u16, frame: u16) -> Vec<u8> {
        any_cel(layer, 0, 1, &words(&[frame]))
    }

    pub fn tile_map(layer: u16, tiles: &[u32]) -> Vec<u8> {
        let masks = [0x1FFF_FFFF_u32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
        let numbers: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
        any_cel(layer, 0, 3, &[words(&[tiles.len() as u16, 1, 32]), masks, vec![0; 10], deflated(&numbers)].concat())
    }

    /// Of tiles that are two pixels wide.
    pub fn tileset(pixels: &[[u8; 4]]) -> Vec<u8> {
        let packed = deflated(pixels.as_flattened());
        let header = words(&[0x2023, 0, 0, 6, 0, pixels.len() as u16 / 2, 0, 2, 1, 1]);
        sized(&[&header, &[0; 14], &text(""), &(packed.len() as u32).to_le_bytes(), &packed])
    }

    pub fn palette(colours: &[Colour]) -> Vec<u8> {
        let count = colours.len() as u16;
        let entries: Vec<u8> = colours.iter().flat_map(|&[red, green, blue]| [0, 0, red, green, blue, 255]).collect();
        sized(&[&words(&[0x2019, count, 0, 0, 0, count - 1, 0]), &[0; 8], &entries])
    }

    pub fn tag(name: &str, frame: u16) -> Vec<u8> {
        sized(&[&words(&[0x2018, 1]), &[0; 8], &words(&[frame, frame]), &[0; 13], &text(name)])
    }
}

/// A layer of a Photoshop file whose canvas is one row of four pixels.
pub struct PsdLayer {
    pub name: &'static str,
    pub pixels: [[u8; 4]; 4],
    pub mode: &'static [u8; 4],
    pub opacity: u8,
    pub is_clipped: bool,
    /// Of the two pixels on the left. The others are not masked.
    pub mask: Option<[u8; 2]>,
    pub block: Option<(&'static [u8; 4], &'static [u8])>,
}

impl PsdLayer {
    pub fn new(name: &'static str, pixels: [[u8; 4]; 4]) -> PsdLayer {
        PsdLayer { name, pixels, mode: b"norm", opacity: 255, is_clipped: false, mask: None, block: None }
    }
}

/// The layers are listed from the bottom.
pub fn psd(layers: &[PsdLayer]) -> Vec<u8> {
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let row = |width: u32| [0, 0, 1, width].map(u32::to_be_bytes).concat();
    let (mut records, mut data) = ((layers.len() as u16).to_be_bytes().to_vec(), Vec::new());
    for layer in layers {
        let planes = [0_i16, 1, 2, -1]
            .into_iter()
            .enumerate()
            .map(|(at, id)| (id, layer.pixels.map(|pixel| pixel[at]).to_vec()));
        let planes: Vec<_> = planes.chain(layer.mask.map(|mask| (-2, mask.to_vec()))).collect();
        records.extend([row(4), vec![0, planes.len() as u8]].concat());
        for (id, plane) in planes {
            records.extend([&id.to_be_bytes()[..], &(plane.len() as u32 + 2).to_be_bytes()].concat());
            data.extend([vec![0, 0], plane].concat());
        }
        let mask = layer.mask.map(|_| [row(2), vec![255, 0, 0, 0]].concat()).unwrap_or_default();
        let mut name = [&[layer.name.len() as u8], layer.name.as_bytes()].concat();
        name.resize(name.len().next_multiple_of(4), 0);
        let block = layer.block.map(|(key, value)| [b"8BIM", key, &sized(value)[..]].concat()).unwrap_or_default();
        let extra = sized(&[sized(&mask), sized(&[]), name, block].concat());
        records.extend([b"8BIM", layer.mode, &[layer.opacity, layer.is_clipped.into(), 0, 0], &extra[..]].concat());
    }
    let header = b"8BPS\0\x01\0\0\0\0\0\0\0\x03\0\0\0\x01\0\0\0\x04\0\x08\0\x03\0\0\0\0\0\0\0\0";
    [header, &sized(&sized(&[records, data].concat()))[..], &[0; 14]].concat()
}
