//! Finds the nearest of the game's plain colours: those that it draws as they are.

use super::picture::{Point, draw_indexed};
use crate::image::{Colour, Image, Palette, distance};

/// What a pixel is to become.
#[derive(Clone, Copy)]
pub enum Wanted {
    Index(u8),
    Nearest(Colour),
}

pub struct PlainColours {
    palette: Palette,
    candidates: Vec<u8>,
    /// By colour, with 0 for one that has not been asked for. Only the parts that are used take memory.
    known: Vec<u8>,
}

/// Neither transparent, white, animated, a company's, nor unused.
pub fn is_plain(index: u8, palette: Palette) -> bool {
    let mut special = Palette::COMPANY.into_iter().chain([palette.animated()]).chain(palette.unused().iter().cloned());
    !matches!(index, 0 | Palette::WHITE) && !special.any(|range| range.contains(&index))
}

impl PlainColours {
    pub fn new(palette: Palette) -> PlainColours {
        let candidates = (0..=255).filter(|&index| is_plain(index, palette)).collect();
        PlainColours { palette, candidates, known: vec![0; 1 << 24] }
    }

    pub fn nearest(&mut self, wanted @ [red, green, blue]: Colour) -> u8 {
        let known = &mut self.known[u32::from_be_bytes([0, red, green, blue]) as usize];
        if *known == 0 {
            let distance = |&&index: &&u8| distance(self.palette.colours()[usize::from(index)], wanted);
            *known = *self.candidates.iter().min_by_key(distance).expect("there are plain colours");
        }
        *known
    }

    /// With `dither`, what each pixel misses of its colour is passed on to its neighbours, as Floyd and Steinberg do it.
    pub fn draw(&mut self, width: u32, height: u32, dither: bool, wanted: impl Fn(Point) -> Wanted) -> Image {
        let colours = self.palette.colours();
        // In sixteenths, for this row and the next, with a spare place at each end.
        let mut owed = [(); 2].map(|()| vec![[0; 3]; if dither { width as usize + 2 } else { 0 }]);
        draw_indexed(width, height, colours, |(x, y)| {
            if x == 0 {
                owed.swap(0, 1);
                owed[1].fill([0; 3]);
            }
            let (colour, place) = match wanted((x, y)) {
                Wanted::Index(index) => return index,
                Wanted::Nearest(colour) if !dither => return self.nearest(colour),
                Wanted::Nearest(colour) => (colour, x as usize + 1),
            };
            let aim = [0, 1, 2].map(|at| (i32::from(colour[at]) + owed[0][place][at] / 16).clamp(0, 255) as u8);
            let index = self.nearest(aim);
            for at in 0..3 {
                // A colour that the palette cannot reach would otherwise smear over all that follows it.
                let missed = (i32::from(aim[at]) - i32::from(colours[usize::from(index)][at])).clamp(-24, 24);
                for (row, place, share) in [(0, place + 1, 7), (1, place - 1, 3), (1, place, 5), (1, place + 1, 1)] {
                    owed[row][place][at] += missed * share;
                }
            }
            index
        })
    }
}
