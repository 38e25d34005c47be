//! The NFO of a decompiled file.

use super::layout::{self, Layout};
use super::sounds::Sounds;
use super::{Options, captions};
use crate::grf::actions::{Raw, decode};
use crate::grf::read::{Content, Grf};
use crate::grf::{Area, CutFlags, SpriteIds};
use crate::inspect::dump;
use crate::nfo::readable::{self, Spelling};
use crate::nfo::text::{self, Line, Text};
use crate::spec::GRF_VERSIONS;
use rustc_hash::FxHashMap;

pub fn nfo(grf: &Grf, layout: &Layout, sounds: &Sounds, options: &Options) -> Vec<Vec<u8>> {
    let paths: Vec<String> = layout.sheets.iter().map(|sheet| format!("{}{}", options.prefix, sheet.name)).collect();
    let notes = if options.comments { dump::notes(grf) } else { Vec::new() };
    let notes = |sprite: usize| notes.get(sprite).map_or(&[][..], Vec::as_slice);
    let spelling = Spelling { escapes: options.escapes && !options.old_version, strings: options.quote };
    let ids = unusual_ids(grf);
    let record = |sprite: usize, text: &mut Text| match grf.records[sprite].content {
        Content::Pseudo(bytes) if sprite == 0 || Raw::Pseudo(bytes).is_drawable() => text.pseudo(bytes, false),
        Content::Pseudo(bytes) => {
            readable::action(text, bytes, &decode(bytes, *GRF_VERSIONS.end(), &[]).action, spelling, notes(sprite))
        }
        Content::Sound { .. } => text.include(&format!("{}{}", options.prefix, sounds.name(sprite))),
        Content::Sprite(pictures) if pictures.is_empty() => text.pseudo(&[0], false),
        Content::Sprite(pictures) => {
            for (variant, id) in pictures.ids().enumerate() {
                let ([Some(place), mask], picture) = (layout.places[id.index()], &grf.pictures[id]) else { continue };
                let (shape, mut flags) = (layout::shape(picture), CutFlags::empty());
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
            notes(sprite).iter().take_while(|note| note.0 == 0).for_each(|note| text.comment(&note.1));
            ids.get(&sprite).into_iter().for_each(|&id| text.sprite_id(id));
            text.number(sprite as i64);
            record(sprite, text);
        }
    })
}

/// The sprites that an assembler would give another id, which would change the checksum.
fn unusual_ids(grf: &Grf) -> FxHashMap<usize, u32> {
    let mut ids = SpriteIds::default();
    let is_kept = |content| match content {
        Content::Sprite(pictures) => !pictures.is_empty(),
        other => matches!(other, Content::Sound { .. }),
    };
    let unusual = grf.records.iter().enumerate().filter_map(|(sprite, record)| {
        let id = record.id.filter(|_| is_kept(record.content))?;
        let given = Some(id).filter(|&id| id != ids.usual(sprite));
        ids.take(sprite, given);
        Some((sprite, given?))
    });
    unusual.collect()
}
