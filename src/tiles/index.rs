//! Gives any picture one of the game's palettes, or the NES's.

use super::nearest::{PlainColours, Wanted};
use super::picture::draw_indexed;
use super::system::SAFE_BLACK;
use super::{Job, Picture, System};
use crate::diagnostics::counted;
use crate::image::{Image, Palette};
use rustc_hash::FxHashMap;

/// Which of the colours that mean something to the game are kept, where a pixel has exactly one of them. No other pixel
/// gets such a colour: a green door would change with the company, and a red lamp would flash.
#[derive(Clone, Copy)]
pub struct Kept {
    pub animated: bool,
    pub company: bool,
    pub white: bool,
}

pub fn for_game(job: &mut Job, picture: &Picture, palette: Palette, kept: Kept, dither: bool) -> Image {
    let colour = |index: u8| Some(palette.colours()[usize::from(index)]);
    // Pure blue is the game's own mark of transparency, and a sheet may have it beside an alpha channel.
    let mut exact = FxHashMap::from_iter([(None, 0), (colour(0), 0)]);
    exact.extend(kept.white.then(|| (colour(Palette::WHITE), Palette::WHITE)));

    let census = picture.census(picture.points());
    let kinds = [
        (kept.animated, "an animated", "--animated", palette.animated().collect::<Vec<_>>()),
        (kept.company, "a company", "--company", Palette::COMPANY.into_iter().flatten().collect()),
    ];
    for (is_kept, kind, option, indices) in kinds {
        let found: Vec<_> = indices.iter().filter_map(|&index| census.get(&colour(index))).collect();
        if is_kept {
            exact.extend(indices.iter().map(|&index| (colour(index), index)));
        } else if let Some(&&((x, y), _)) = found.iter().min_by_key(|&&&((x, y), _)| (y, x)) {
            // Such pixels were most likely picked from the game's palette for what they mean.
            let (name, count) = (&picture.name, counted(found.iter().map(|found| found.1).sum(), "pixel"));
            let message = format!("`{name}` has {count} in exactly {kind} colour, the first at {x},{y}");
            job.warn("avoided-colour", message, format!("the nearest plain colour is used; `{option}` keeps these"));
        }
    }
    PlainColours::new(palette).draw(picture.width, picture.height, dither, |point| {
        exact.get(&picture.pixel(point)).map_or(Wanted::Nearest(picture.colour(point)), |&index| Wanted::Index(index))
    })
}

pub fn for_nes(picture: &Picture, system: System, safe_black: bool) -> Image {
    let mut known = FxHashMap::default();
    draw_indexed(picture.width, picture.height, &system.colours(), |point| {
        let nearest = |wanted| *known.entry(wanted).or_insert_with(|| system.nearest(wanted, safe_black));
        picture.pixel(point).map_or(SAFE_BLACK, nearest)
    })
}
