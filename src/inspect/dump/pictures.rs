//! A line for each picture and sound, with a hash of what the player sees or hears.

use super::facts::Facts;
use super::{hexadecimal, strings};
use crate::graph::spelling::label;
use crate::grf::actions::Raw;
use crate::grf::read::{Content, Grf, ReadError, StoredPicture};
use crate::grf::sprite::Channels;
use crate::grf::{Depth, Zoom};
use crate::nfo::text::ZOOM_NAMES;
use rayon::prelude::*;

fn hash(bytes: &[u8]) -> String {
    format!("#{:012x}", twox_hash::XxHash3_128::oneshot(bytes) >> 80)
}

/// For each of the file's pictures.
pub fn describe(grf: &Grf) -> Result<Vec<String>, ReadError> {
    let lines =
        grf.pictures.par_iter().with_min_len(64).map_init(Vec::new, |pixels, picture| line(grf, picture, pixels));
    // Collected first, so that the error is always the first in the file.
    lines.collect::<Vec<_>>().into_iter().collect()
}

fn line(grf: &Grf, picture: &StoredPicture, pixels: &mut Vec<u8>) -> Result<String, ReadError> {
    let shape = grf.unpack(picture, pixels)?;
    if shape.channels.opacity().is_none() {
        // The chunked form of the same picture has gained an alpha channel.
        let opaque = |pixel: &[u8]| [&pixel[..3], &[0xFF], &pixel[3..]].concat();
        *pixels = pixels.chunks_exact(shape.channels.pixel_size()).flat_map(opaque).collect();
    }
    let is_true_colour = picture.depth() == Depth::TrueColour;
    let mut line = format!("{}x{} at {},{} ", shape.width, shape.height, picture.x_offset, picture.y_offset);
    let words = [
        (is_true_colour, "32bpp"),
        (is_true_colour && shape.channels.contains(Channels::INDEX), "masked"),
        (picture.zoom != Zoom::Normal, ZOOM_NAMES[picture.zoom as usize]),
        (picture.right_to_left, "rtl"),
    ];
    line.extend(words.into_iter().filter(|word| word.0).flat_map(|word| [word.1, " "]));
    Ok(line + &hash(pixels))
}

/// What a dump shows for one record that is a sprite or a sound.
pub fn describe_record(grf: &Grf, record: usize) -> Result<String, ReadError> {
    let pictures = match grf.records[record].content {
        Content::Sprite(pictures) => &grf.pictures[pictures],
        _ => &[],
    };
    let lines: Result<Vec<_>, _> = pictures.iter().map(|picture| line(grf, picture, &mut Vec::new())).collect();
    Ok(describe_content(grf.records[record].content, &lines?))
}

/// `lines` are those of its pictures.
fn describe_content(content: Content, lines: &[String]) -> String {
    match content {
        Content::Sprite(_) if lines.is_empty() => "no picture".to_owned(),
        Content::Sprite(_) => lines.join(" | "),
        Content::Sound { name, data } => format!("{}, {} bytes {}", strings::quoted_utf8(name), data.len(), hash(data)),
        Content::Pseudo([0]) => "empty".to_owned(),
        Content::Pseudo(bytes @ [0, _, ..]) if Raw::Pseudo(bytes).is_drawable() => format!("recolour {}", hash(bytes)),
        Content::Pseudo(bytes) => match Raw::Pseudo(bytes).imported_sound() {
            Some((grf, sound)) => format!("sound {sound} of {}", label(grf)),
            None => format!("data {}", hexadecimal(bytes)),
        },
    }
}

impl Facts<'_> {
    /// A record that is a sprite or a sound.
    pub(super) fn data(&self, record: usize) -> String {
        let content = self.grf.records[record].content;
        let lines = if let Content::Sprite(pictures) = content { &self.pictures[pictures.range()] } else { &[] };
        describe_content(content, lines)
    }
}
