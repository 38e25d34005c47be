//! A program as NFO text, with its pictures left in their sheets.

use super::text::{self, Line, Text};
use crate::grf::{Area, Art, Cut, Depth, Pictures, Program, Record};
use crate::source::Id;
use rayon::prelude::*;

/// `sheets` and `sounds` have the paths to write, in the order of the ids. A sheet has one for each [`Depth`].
pub fn listing(
    program: &Program,
    art: &Art,
    pictures: &Pictures,
    sheets: &[[String; 2]],
    sounds: &[String],
    first_sprite: u32,
) -> Vec<u8> {
    let record = |index: usize, text: &mut Text| match program.records[index] {
        Record::Sprite(cuts) => {
            cuts.ids().enumerate().for_each(|(variant, cut)| text.picture(variant, &line(cut, art, pictures, sheets)));
        }
        Record::Sound(sound) => text.include(&sounds[sound.index()]),
        record => text.pseudo(&program.pseudo_bytes(record, pictures.palette()).unwrap_or_default(), index > 0),
    };
    let mut blocks = text::blocks(text::HEADER, program.records.len(), |range, text| {
        let first = program.captions.partition_point(|&(index, _)| index < range.start);
        let mut captions = program.captions[first..].iter().peekable();
        for index in range {
            while let Some((_, caption)) = captions.next_if(|&&(before, _)| before == index) {
                text.comment(caption);
            }
            text.number(i64::from(first_sprite) + index as i64);
            record(index, text);
        }
    });
    if blocks.len() == 1 {
        return blocks.remove(0);
    }
    // Touching new memory is most of the cost of joining them, so that is shared out as well.
    let mut whole = vec![0; blocks.iter().map(Vec::len).sum()];
    let mut rest = &mut whole[..];
    let places: Vec<_> = blocks.iter().filter_map(|block| rest.split_off_mut(..block.len())).collect();
    places.into_par_iter().zip(blocks).for_each(|(place, block)| place.copy_from_slice(&block));
    whole
}

fn line<'a>(id: Id<Cut>, art: &Art, pictures: &Pictures, paths: &'a [[String; 2]]) -> Line<'a> {
    let (cut, picture) = (&art.cuts[id], pictures.picture(id));
    let (mut area, mut offsets) = (pictures.area(cut), (cut.x_offset, cut.y_offset));
    let (mut left, mut top) = (0, 0);
    // Assemblers keep another pixel of a blank picture than NML does, so this one is named.
    if picture.blank {
        (left, top) = (picture.left.into(), picture.top.into());
        (area, offsets) = (Area { x: area.x + left, y: area.y + top, width: 1, height: 1 }, picture.offsets(cut));
    }
    Line {
        path: &paths[cut.sheet.index()][cut.depth as usize],
        depth: cut.depth,
        area,
        offsets,
        zoom: cut.zoom,
        flags: cut.flags,
        chunked: false,
        mask: cut
            .mask
            .map(|mask| (paths[mask.sheet.index()][Depth::Paletted as usize].as_str(), mask.x + left, mask.y + top)),
    }
}
