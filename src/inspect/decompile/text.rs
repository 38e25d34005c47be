//! The NFO of a decompiled file.

use super::layout::Layout;
use super::sounds::Sounds;
use super::{Options, captions};
use crate::grf::read::{Content, Grf};
use crate::grf::{Area, CutFlags};
use crate::nfo::text::{self, Line, Text};

pub fn nfo(grf: &Grf, layout: &Layout, sounds: &Sounds, options: &Options) -> Vec<Vec<u8>> {
    let paths: Vec<String> = layout.sheets.iter().map(|sheet| format!("{}{}", options.prefix, sheet.name)).collect();
    let record = |sprite: usize, text: &mut Text| match grf.records[sprite].content {
        Content::Pseudo(bytes) => text.pseudo(bytes, options.quote && sprite > 0),
        Content::Sound { .. } => text.include(&format!("{}{}", options.prefix, sounds.name(sprite))),
        Content::Sprite(pictures) if pictures.is_empty() => text.pseudo(&[0], false),
        Content::Sprite(pictures) => {
            for (variant, id) in pictures.ids().enumerate() {
                let ([Some(place), mask], picture) = (layout.places[id.index()], &grf.pictures[id]) else { continue };
                let (shape, mut flags) = (picture.packed.shape, CutFlags::empty());
                flags.set(CutFlags::NO_CROP, picture.no_crop);
                flags.set(CutFlags::RIGHT_TO_LEFT, picture.right_to_left);
                let line = Line {
                    path: &paths[place.sheet as usize],
                    depth: picture.depth(),
                    area: Area { x: place.x, y: place.y, width: shape.width, height: shape.height },
                    offsets: (picture.x_offset, picture.y_offset),
                    zoom: picture.zoom,
                    flags,
                    chunked: picture.packed.chunked.is_some(),
                    mask: mask.map(|mask| (paths[mask.sheet as usize].as_str(), mask.x, mask.y)),
                };
                if options.old_version { text.old_picture(&line) } else { text.picture(variant, &line) }
            }
        }
    };
    let header = if options.old_version { text::OLD_HEADER } else { text::HEADER };
    text::blocks(header, grf.records.len(), |range, text| {
        let mut caption = String::new();
        for sprite in range {
            if let (Content::Pseudo(bytes), true) = (grf.records[sprite].content, options.comments && sprite > 0) {
                captions::describe(bytes, &mut caption);
                if !caption.is_empty() {
                    text.comment(&caption);
                }
            }
            text.number(sprite as i64);
            record(sprite, text);
        }
    })
}
