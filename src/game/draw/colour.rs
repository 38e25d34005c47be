//! How the game puts one pixel on another: recolouring, masks, transparency and shade.

use super::bitmap::Pixel;
use crate::image::Colour;
use crate::spec::USUAL_BRIGHTNESS;

/// A new palette index for each.
pub type Table = [u8; 256];

/// One pixel of a picture.
#[derive(Clone, Copy, Default)]
pub struct Dot {
    pub rgba: [u8; 4],
    /// Its palette index, or 0 if it is no plain colour of the palette.
    index: u8,
}

pub struct Brush<'a> {
    pub palette: &'a [Colour; 256],
    pub table: Option<Table>,
    pub mode: Mode,
}

#[derive(Clone, Copy)]
pub enum Mode {
    Opaque,
    /// The table changes what lies behind the sprite.
    Tint,
    /// In full colour, the game's own table for shade gives way to plain darkening.
    Darken,
}

/// What is too bright for one channel spills into the others.
fn with_brightness(colour: Colour, brightness: i32) -> Colour {
    let scaled = colour.map(|channel| i32::from(channel) * brightness / USUAL_BRIGHTNESS);
    let spilled = scaled.iter().map(|channel| (channel - 255).max(0)).sum::<i32>() / 2;
    scaled.map(|channel| (channel + spilled * (255 - channel).max(0) / 256).min(255) as u8)
}

impl Dot {
    fn cover(&mut self, colour: Colour, alpha: u8) {
        let (own, behind) = (i32::from(alpha), i32::from(self.rgba[3]));
        let both = own + behind * (255 - own) / 255;
        // The game has no see-through background, so only the case of a solid one is its own.
        let share = if alpha == 255 {
            256
        } else if behind == 255 {
            own
        } else {
            own * 256 / both
        };
        for (old, new) in self.rgba.iter_mut().zip(colour) {
            *old = (i32::from(*old) + (((i32::from(new) - i32::from(*old)) * share) >> 8)) as u8;
        }
        (self.rgba[3], self.index) = (both as u8, 0);
    }
}

impl Brush<'_> {
    pub fn paint(&self, dot: &mut Dot, pixel: Pixel) {
        match self.mode {
            Mode::Opaque if pixel.index == 0 => dot.cover(pixel.colour, pixel.alpha),
            Mode::Opaque => {
                let brightness = pixel.colour.into_iter().max().filter(|&most| most > 0);
                self.recolour(dot, pixel.index, brightness.map_or(USUAL_BRIGHTNESS, i32::from), pixel.alpha);
            }
            // A shadow on nothing is see-through black.
            Mode::Tint | Mode::Darken if dot.rgba[3] < 255 => dot.cover([0; 3], (pixel.alpha / 4).max(1)),
            Mode::Tint => self.recolour(dot, self.nearest(*dot), USUAL_BRIGHTNESS, 255),
            Mode::Darken => {
                let kept = 1024 - if pixel.alpha == 255 { 256 } else { u32::from(pixel.alpha) };
                dot.rgba[..3].iter_mut().for_each(|channel| *channel = (u32::from(*channel) * kept / 1024) as u8);
                dot.index = 0;
            }
        }
    }

    /// A table hides the colours that it turns into 0.
    fn recolour(&self, dot: &mut Dot, index: u8, brightness: i32, alpha: u8) {
        let index @ 1.. = self.table.as_ref().map_or(index, |table| table[usize::from(index)]) else { return };
        let [red, green, blue] = self.palette[usize::from(index)];
        match (brightness, alpha) {
            (USUAL_BRIGHTNESS, 255) => *dot = Dot { rgba: [red, green, blue, 255], index },
            _ => dot.cover(with_brightness([red, green, blue], brightness), alpha),
        }
    }

    fn nearest(&self, dot: Dot) -> u8 {
        let distance = |index: &u8| {
            let channels = self.palette[usize::from(*index)].into_iter().zip(dot.rgba);
            channels.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
        };
        if dot.index != 0 { dot.index } else { (1..=u8::MAX).min_by_key(distance).unwrap_or(1) }
    }
}
