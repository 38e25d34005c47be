//! Gives any picture one of the game's palettes, or the NES's.

use super::picture::{Pixel, draw_indexed};
use super::system::SAFE_BLACK;
use super::{Job, Picture, System};
use crate::diagnostics::counted;
use crate::image::{Colour, Image, Palette};
use rustc_hash::FxHashMap;

/// Which of the colours that mean something to the game may be chosen.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub animated: bool,
    pub company: bool,
    pub white: bool,
}

pub fn for_game(job: &mut Job, picture: &Picture, palette: Palette, allowed: Allowed) -> Image {
    let colours = palette.colours();
    let mut avoided = Vec::new();
    if !allowed.animated {
        avoided.push(("an animated", "--animated", palette.animated().collect::<Vec<_>>()));
    }
    if !allowed.company {
        avoided.push(("a company", "--company", Palette::COMPANY.into_iter().flatten().collect()));
    }
    let usable = |index: &u8| {
        (allowed.white || *index != Palette::WHITE)
            && !palette.unused().iter().any(|range| range.contains(index))
            && !avoided.iter().any(|(.., indices)| indices.contains(index))
    };
    let candidates: Vec<_> = (1..=255).filter(usable).map(|index| (index, colours[usize::from(index)])).collect();

    // Such pixels were most likely picked from the game's palette for what they mean.
    let census = picture.census(picture.points());
    for (kind, option, indices) in &avoided {
        let lost = indices.iter().map(|&index| colours[usize::from(index)]);
        let lost = lost.filter(|&colour| candidates.iter().all(|candidate| candidate.1 != colour));
        let found: Vec<_> = lost.filter_map(|colour| census.get(&Some(colour))).collect();
        if let Some(&&((x, y), _)) = found.iter().min_by_key(|&&&((x, y), _)| (y, x)) {
            let (name, count) = (&picture.name, counted(found.iter().map(|found| found.1).sum(), "pixel"));
            let message = format!("`{name}` has {count} in exactly {kind} colour, the first at {x},{y}");
            job.warn("avoided-colour", message, format!("the nearest plain colour is used; `{option}` allows these"));
        }
    }

    // Pure blue is the game's own mark of transparency, and a sheet may have it beside an alpha channel.
    convert(picture, colours, |pixel| match pixel {
        Some(wanted) if wanted != colours[0] => {
            candidates.iter().min_by_key(|candidate| distance(candidate.1, wanted)).expect("plain colours remain").0
        }
        _ => 0,
    })
}

pub fn for_nes(picture: &Picture, system: System, safe_black: bool) -> Image {
    convert(picture, &system.colours(), |pixel| pixel.map_or(SAFE_BLACK, |wanted| system.nearest(wanted, safe_black)))
}

fn convert(picture: &Picture, palette: &[Colour], nearest: impl Fn(Pixel) -> u8) -> Image {
    let mut known = FxHashMap::default();
    draw_indexed(picture.width, picture.height, palette, |point| {
        *known.entry(picture.pixel(point)).or_insert_with_key(|&pixel| nearest(pixel))
    })
}

/// The plain one, squared. Those weighted for the eye turn black outlines into the palette's darkest red.
fn distance(one: Colour, other: Colour) -> u32 {
    one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}
