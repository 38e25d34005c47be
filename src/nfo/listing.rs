//! A program as NFO text, with its pictures left in the author's sheets.

use super::text::Text;
use crate::grf::{Area, Art, Cut, CutFlags, Pictures, Program, Record};
use crate::source::Id;
use rayon::prelude::*;

/// How many records one thread takes at a time.
const BLOCK: usize = 8192;

pub fn listing(program: &Program, art: &Art, pictures: &Pictures, first_sprite: u32) -> Vec<u8> {
    let path = |sheet| pictures.path(sheet).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let listing = Listing { program, art, pictures, first_sprite, paths: art.sheets.ids().map(path).collect() };
    let count = program.records.len().div_ceil(BLOCK);
    if count <= 1 {
        return listing.block(0);
    }
    let blocks: Vec<Vec<u8>> = (0..count).into_par_iter().map(|block| listing.block(block)).collect();
    // Touching new memory is most of the cost of joining them, so that is shared out as well.
    let mut whole = vec![0; blocks.iter().map(Vec::len).sum()];
    let mut rest = &mut whole[..];
    let places: Vec<_> = blocks.iter().filter_map(|block| rest.split_off_mut(..block.len())).collect();
    places.into_par_iter().zip(blocks).for_each(|(place, block)| place.copy_from_slice(&block));
    whole
}

struct Listing<'a> {
    program: &'a Program,
    art: &'a Art,
    pictures: &'a Pictures,
    first_sprite: u32,
    paths: Vec<String>,
}

impl Listing<'_> {
    fn block(&self, block: usize) -> Vec<u8> {
        let Program { records, captions, .. } = self.program;
        let (mut text, start) = (Text::default(), block * BLOCK);
        if block == 0 {
            text.header();
        }
        let mut captions = captions[captions.partition_point(|&(index, _)| index < start)..].iter().peekable();
        for (index, &record) in records.iter().enumerate().skip(start).take(BLOCK) {
            while let Some((_, caption)) = captions.next_if(|&&(before, _)| before == index) {
                text.comment(caption);
            }
            text.number(i64::from(self.first_sprite) + index as i64);
            match record {
                Record::Sprite(cuts) => {
                    for (variant, cut) in cuts.ids().enumerate() {
                        if variant > 0 {
                            text.put("|");
                        }
                        self.cut(cut, &mut text);
                    }
                }
                Record::Sound(sound) => {
                    text.put(" ** ");
                    text.put(&self.program.sounds[sound].path.replace('\\', "/"));
                    text.put("\n");
                }
                _ => text.pseudo(&self.program.pseudo_bytes(record, self.pictures.palette()).unwrap_or_default(), true),
            }
        }
        text.0
    }

    fn cut(&self, id: Id<Cut>, text: &mut Text) {
        let (cut, picture) = (&self.art.cuts[id], self.pictures.picture(id));
        let (mut area, mut offsets) = (self.pictures.area(cut), (cut.x_offset, cut.y_offset));
        let (mut left, mut top) = (0, 0);
        // Assemblers keep another pixel of a blank picture than NML does, so this one is named.
        if picture.blank {
            (left, top) = (picture.left.into(), picture.top.into());
            (area, offsets) = (Area { x: area.x + left, y: area.y + top, width: 1, height: 1 }, picture.offsets(cut));
        }
        text.picture(&self.paths[cut.sheet.index()], cut.depth, area, offsets, cut.zoom);
        text.put(if cut.flags.contains(CutFlags::NO_CROP) { " nocrop\n" } else { "\n" });
        if let Some(mask) = cut.mask {
            text.mask(&self.paths[mask.sheet.index()], mask.x + left, mask.y + top);
        }
    }
}
