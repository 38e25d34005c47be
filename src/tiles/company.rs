//! Tells which pixels of a render take a company colour, and in which shade.

use super::boxes::is_clear;
use super::picture::Point;
use super::{Job, Picture};
use crate::image::{Colour, Palette};
use crate::spec::USUAL_BRIGHTNESS;

/// A colour whose channels differ by less, of 255 and of its largest, is a grey and has no hue to speak of.
const LEAST_CHROMA: u8 = 12;
const LEAST_SATURATION: f32 = 0.25;

/// 0 for the first company colour, 1 for the second.
pub type Company = usize;

/// How the artist has marked where one company colour goes.
pub enum Marking {
    Picture(Picture),
    /// In degrees: the pixels of the render whose hue is at most `range` from this one.
    Hue {
        hue: f32,
        range: f32,
    },
}

impl Marking {
    pub(super) fn fits(&self, job: &mut Job, render: &Picture) -> Option<()> {
        let Marking::Picture(mask) = self else { return Some(()) };
        let wanted = format!("must be {}x{}, as `{}` is", render.width, render.height, render.name);
        mask.require(job, (mask.width, mask.height) == (render.width, render.height), &wanted)
    }

    /// Gives the company colour of a pixel. `own` is the one that this marking is for.
    pub(super) fn reader(&self, own: Company) -> impl Fn(Point, Colour) -> Option<Company> {
        // A mask that was made for the game says itself which colour is which, and may have a white background.
        let is_for_game = matches!(self, Marking::Picture(mask) if Palette::recognise(mask.palette()).is_some()
            && mask.points().any(|point| shade_at(mask.index(point)).is_some()));
        move |point, colour| match self {
            Marking::Picture(mask) if is_for_game => shade_at(mask.index(point)).map(|(company, _)| company.max(own)),
            Marking::Picture(mask) => {
                let is_dark_grey = |colour: Colour| hue_of(colour).is_none() && lightness(colour) < 128;
                mask.pixel(point).filter(|&mark| !is_clear(Some(mark)) && !is_dark_grey(mark)).map(|_| own)
            }
            Marking::Hue { hue, range } => {
                let apart = (hue_of(colour)? - hue).rem_euclid(360.0);
                (apart.min(360.0 - apart) <= *range).then_some(own)
            }
        }
    }
}

/// In degrees from red. A grey has none.
pub fn hue_of(colour: Colour) -> Option<f32> {
    let (least, most) = extremes(colour);
    let (chroma, [red, green, blue]) = (f32::from(most - least), colour.map(f32::from));
    let sixths = match colour.iter().position(|&channel| channel == most) {
        _ if most - least < LEAST_CHROMA || chroma < LEAST_SATURATION * f32::from(most) => return None,
        Some(0) => (green - blue) / chroma,
        Some(1) => 2.0 + (blue - red) / chroma,
        _ => 4.0 + (red - green) / chroma,
    };
    Some((60.0 * sixths).rem_euclid(360.0))
}

fn extremes([red, green, blue]: Colour) -> (u8, u8) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// It is the same for every hue, so it does not matter in which paint the livery was rendered.
fn lightness(colour: Colour) -> u32 {
    let (least, most) = extremes(colour);
    (u32::from(least) + u32::from(most)).div_ceil(2)
}

fn shade_at(index: u8) -> Option<(Company, u8)> {
    let company = Palette::COMPANY.iter().position(|range| range.contains(&index))?;
    Some((company, index - Palette::COMPANY[company].start()))
}

/// The index for a masked pixel, and the colour that the 32bpp sprite needs there to keep the render's light and shade.
pub(super) fn shade(colour: Colour, company: Company) -> (u8, Colour) {
    let known = |index: u8| Palette::Dos.colours()[usize::from(index)];
    // The game has the same eight shades for both colours. The palette shows them best in the first.
    let first = *Palette::COMPANY[0].start();
    let picked = Palette::COMPANY[company].clone().position(|index| known(index) == colour);
    let wanted = lightness(picked.map_or(colour, |shade| known(first + shade as u8)));
    let shade = (0..8).min_by_key(|shade| lightness(known(first + shade)).abs_diff(wanted)).expect("there are shades");
    // The game would take a brightness of 0 for the usual one.
    let brightness = (USUAL_BRIGHTNESS as u32 * wanted / lightness(known(first + shade))).clamp(1, 255) as u8;
    (Palette::COMPANY[company].start() + shade, [brightness; 3])
}
