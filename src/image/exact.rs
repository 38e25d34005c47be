//! Numbers the pixels of a full-colour image that was painted in the game's own colours.

use super::{Colour, Image, Layout, Palette};
use rustc_hash::FxHashMap;

impl Palette {
    /// The index that [`Image::in_palette`] gives to a pixel of any other colour. The game has no use for it.
    pub fn foreign(self) -> u8 {
        *self.unused()[0].start()
    }

    /// The index of each colour that the game uses. No two are alike.
    pub fn indices(self) -> FxHashMap<Colour, u8> {
        let used = (0..=255).filter(|index| !self.unused().iter().any(|range| range.contains(index)));
        used.map(|index| (self.colours()[usize::from(index)], index)).collect()
    }
}

impl Image {
    /// For an image without a palette. A half-transparent pixel is [foreign](Palette::foreign).
    pub fn in_palette(&self, palette: Palette) -> Image {
        let indices = palette.indices();
        let index = |pixel: &[u8]| match *pixel {
            [_, _, _, 0] => Some(0),
            [red, green, blue] | [red, green, blue, 255] => indices.get(&[red, green, blue]).copied(),
            _ => None,
        };
        let pixels = self.pixels.chunks_exact(self.layout.pixel_size());
        let pixels = pixels.map(|pixel| index(pixel).unwrap_or(palette.foreign())).collect();
        Image { layout: Layout::Indexed, palette: palette.colours().to_vec(), pixels, ..*self }
    }
}
