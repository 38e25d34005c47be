//! Restores a sheet whose palette an editor has reordered, cut, tinted or dropped.

use super::nearest::PlainColours;
use super::picture::{Point, draw_indexed, shown};
use super::{Job, Picture};
use crate::diagnostics::counted;
use crate::image::{Colour, Image, Palette, distance};
use rustc_hash::FxHashMap;

/// As a squared distance. Programs that widen six bits to eight differ by up to 3 in each channel.
const TINT: u32 = 3 * 4 * 4;

pub struct Repaired {
    pub image: Image,
    /// Whether every pixel has the colour that it had, or that it was meant to have.
    pub is_exact: bool,
}

/// Without `wanted`, a sheet that still has the Windows palette's order keeps that palette, and any other gets DOS.
pub fn repair(job: &mut Job, picture: &Picture, wanted: Option<Palette>) -> Repaired {
    let (own, meant) = meant_colours(picture.palette());
    let palette = wanted.or(own).unwrap_or(Palette::Dos);
    let known = palette.toyland_colours().iter().zip(0..=255).chain(palette.colours().iter().zip(0..=255));
    let indices: FxHashMap<Colour, u8> = known.map(|(&colour, index)| (colour, index)).collect();

    let (mut plain, mut guesses) = (PlainColours::new(palette), FxHashMap::default());
    let mut guess = |colour| {
        let near = palette.indices().into_iter().map(|(other, index)| (distance(colour, other), index)).min();
        near.filter(|near| near.0 <= TINT).map_or_else(|| plain.nearest(colour), |near| near.1)
    };
    let mut changed: Option<(Point, usize)> = None;
    let image = draw_indexed(picture.width, picture.height, palette.colours(), |point| {
        let colour = match picture.pixel(point) {
            None => Palette::TRANSPARENT,
            Some(_) if !meant.is_empty() => meant[usize::from(picture.index(point))],
            Some(colour) => colour,
        };
        let index = indices.get(&colour).copied();
        if index.is_none() || !matches!(picture.rgba(point)[3], 0 | 255) {
            changed.get_or_insert((point, 0)).1 += 1;
        }
        index.unwrap_or_else(|| *guesses.entry(colour).or_insert_with(|| guess(colour)))
    });
    if let Some((point @ (x, y), count)) = changed {
        let (name, count, colour) = (&picture.name, counted(count, "pixel"), shown(picture.pixel(point)));
        let message = format!("`{name}` has {count} in none of the game's colours, the first at {x},{y} in {colour}");
        job.warn("changed-colour", message, "they get the nearest colour, so the result cannot replace this file");
    }
    Repaired { image, is_exact: changed.is_none() }
}

/// Which of the game's palettes still shows in the order of these colours, and what each colour stands for.
fn meant_colours(colours: &[Colour]) -> (Option<Palette>, Vec<Colour>) {
    let within = |palette: Palette, reach: u32| {
        colours.iter().zip(palette.colours()).filter(|&(&own, &known)| distance(own, known) <= reach).count()
    };
    // The later one wins a tie.
    let palette = std::cmp::max_by_key(Palette::Windows, Palette::Dos, |&palette| within(palette, TINT));
    let mut meant = colours.to_vec();
    if 2 * within(palette, TINT) <= colours.len() {
        return (None, meant);
    }
    // A tinted colour may happen to be exactly another of the game's: its brightest grey becomes its pure white.
    if 4 * within(palette, 0) < 3 * within(palette, TINT) {
        let tinted = meant.iter_mut().zip(palette.colours()).filter(|(own, known)| distance(**own, **known) <= TINT);
        tinted.for_each(|(own, &known)| *own = known);
    }
    // Editors give the transparent colour a look of their own. A colour that the game has, and the sheet nowhere else,
    // is meant.
    let is_needed = palette.indices().contains_key(&meant[0]) && !meant[1..].contains(&meant[0]);
    if !is_needed && !meant.contains(&Palette::TRANSPARENT) {
        meant[0] = Palette::TRANSPARENT;
    }
    (Some(palette), meant)
}
