//! The short palettes of which each area of a picture picks one: read from a picture, or worked out.

use super::picture::{Area, Census, Pixel, Point, brightness, shown};
use super::system::UNSAFE_BLACK;
use super::{Job, Picture, System, Tile, all, listed};
use crate::diagnostics::counted;
use crate::image::Colour;
use indexmap::IndexMap;
use std::cmp::Reverse;

/// Beyond one pass over the areas, the search for an arrangement tries this many placings.
const SEARCH_STEPS: usize = 100_000;

/// A transparent pixel is index 0 of each.
pub struct SubPalettes(pub Vec<Vec<Pixel>>);

/// What a machine offers.
#[derive(Clone, Copy)]
pub struct Room {
    pub palettes: usize,
    /// With index 0.
    pub colours: usize,
    /// The side of the square that shares a palette.
    pub area: u32,
    /// The side of the square that messages count in.
    pub tile: u32,
}

impl SubPalettes {
    /// The pixels of a picture in row order.
    pub fn read(job: &mut Job, picture: &Picture, colours: usize, most: usize) -> Option<SubPalettes> {
        picture.require_multiple(job, colours as u32, 1)?;
        let count = (picture.width * picture.height) as usize / colours;
        picture.require(job, count <= most, &format!("may hold at most {most} palettes of {colours} colours"))?;
        let pixels: Vec<_> = picture.points().map(|point| picture.pixel(point)).collect();
        Some(SubPalettes(pixels.chunks(colours).map(<[Pixel]>::to_vec).collect()))
    }

    /// Where index 0 is not drawn, its colour is a key only for a picture that has no transparency of its own.
    pub fn see_through_for(mut self, picture: &Picture) -> SubPalettes {
        if picture.has_transparency() {
            self.0.iter_mut().for_each(|palette| palette[0] = None);
        }
        self
    }

    fn index(&self, palette: usize, pixel: Pixel) -> Option<u8> {
        pixel.map_or(Some(0), |_| self.0[palette].iter().position(|&colour| colour == pixel).map(|index| index as u8))
    }

    /// An area's indices, if the palette has all of its colours.
    pub fn tile(&self, palette: usize, picture: &Picture, area: Area) -> Option<Tile> {
        area.points().map(|point| self.index(palette, picture.pixel(point))).collect()
    }

    /// The first palette that has all the colours of an area.
    pub fn choose(&self, job: &mut Job, picture: &Picture, area: Area, tile: u32) -> Option<usize> {
        let census = picture.census(area.points());
        let lacking = |palette| census.iter().filter(move |&(&pixel, _)| self.index(palette, pixel).is_none());
        let best = (0..self.0.len()).min_by_key(|&palette| lacking(palette).count())?;
        let Some((_, &(point, _))) = lacking(best).next() else { return Some(best) };
        let is = format!("is not in sub-palette {best}, and none comes closer to {}", described(&census, area));
        picture.fault(job, "no-sub-palette", tile, point, &is)
    }

    /// Finds palettes for every area. `first` is the colour of index 0; with none, the best one is found too.
    pub fn derive(job: &mut Job, picture: &Picture, room: Room, first: Option<Pixel>) -> Option<SubPalettes> {
        let firsts = first.map_or_else(|| backdrops(picture, room), |first| vec![first]);
        let mut stuck = None;
        for first in firsts {
            let mut sets = colour_sets(job, picture, room, first)?;
            sets.sort_by_cached_key(|set, _| Reverse(set.len()));
            let colours: Vec<_> = sets.keys().map(Vec::as_slice).collect();
            let mut search = Search { room, palettes: Vec::new(), steps: SEARCH_STEPS + sets.len(), stuck: None };
            if search.place(&colours, 0) {
                search.palettes.resize(search.palettes.len().max(1), Vec::new());
                for palette in &mut search.palettes {
                    palette.sort_by_key(brightness);
                    palette.insert(0, first);
                }
                return Some(SubPalettes(search.palettes));
            }
            stuck = stuck.or(search.stuck.map(|(set, colour)| (sets[set], colour)));
        }
        let (area, colour) = stuck.expect("a search fails at some colour");
        let (census, palettes) = (picture.census(area.points()), counted(room.palettes, "sub-palette"));
        let is = format!("finds no room in {palettes}, as one of {}", described(&census, area));
        picture.fault(job, "no-sub-palette", room.tile, census[&colour].0, &is)
    }
}

fn described(census: &Census, Area { corner: (x, y), size, .. }: Area) -> String {
    let colours = census.keys().take(17).copied().map(shown).chain((census.len() > 17).then(|| "…".to_owned()));
    format!("the colours of the {size}x{size} area at {x},{y}: {}", listed(colours))
}

/// The colours that could be shared by all palettes, best first. One must be in each area that uses a whole palette.
fn backdrops(picture: &Picture, room: Room) -> Vec<Pixel> {
    let mut ranks: IndexMap<Pixel, (usize, usize)> = IndexMap::new();
    for census in picture.areas(room.area).map(|area| picture.census(area.points())) {
        for (&pixel, &(_, count)) in census.iter().filter(|(pixel, _)| pixel.is_some()) {
            let (full_areas, pixels) = ranks.entry(pixel).or_default();
            *full_areas += usize::from(census.len() >= room.colours);
            *pixels += count;
        }
    }
    ranks.sort_by_cached_key(|_, &rank| Reverse(rank));
    let best = ranks.first().map_or(0, |(_, rank)| rank.0);
    let hopeful = ranks.into_iter().take_while(|(_, rank)| rank.0 == best);
    hopeful.map(|(pixel, _)| pixel).take(room.palettes * room.colours).collect()
}

/// Each set of colours besides `first` that some area needs, with the first such area.
fn colour_sets(job: &mut Job, picture: &Picture, room: Room, first: Pixel) -> Option<IndexMap<Vec<Pixel>, Area>> {
    let mut sets = IndexMap::new();
    all(picture.areas(room.area).map(|area| {
        let census = picture.census(area.points());
        let mut set: Vec<_> = census.keys().copied().filter(|&pixel| pixel.is_some() && pixel != first).collect();
        if set.len() >= room.colours {
            let rarest = set.iter().rev().map(|pixel| census[pixel]).min_by_key(|&(_, count)| count)?.0;
            let is_opaque = first.is_none() && !census.contains_key(&None);
            let hint = if is_opaque { "; a background colour can be made transparent" } else { "" };
            let (free, first, area) = (room.colours - 1, shown(first), described(&census, area));
            let is = format!("does not fit: a sub-palette holds {first} and {free} more, too few for {area}{hint}");
            return picture.fault(job, "extra-colour", room.tile, rarest, &is);
        }
        set.sort_unstable();
        sets.entry(set).or_insert(area);
        Some(())
    }))?;
    Some(sets)
}

/// Puts sets of colours into palettes, going back on a choice that leads nowhere.
struct Search {
    room: Room,
    /// Without index 0.
    palettes: Vec<Vec<Pixel>>,
    steps: usize,
    /// The first set that found no room, and a colour of it that the closest palette lacked.
    stuck: Option<(usize, Pixel)>,
}

impl Search {
    /// Calls itself only after a palette has grown, so the depth is at most the number of colour slots.
    fn place(&mut self, sets: &[&[Pixel]], from: usize) -> bool {
        for (at, set) in sets.iter().enumerate().skip(from).filter(|(_, set)| !set.is_empty()) {
            let Some(steps) = self.steps.checked_sub(1) else { return false };
            self.steps = steps;
            let lacking = |palette: &Vec<Pixel>| set.iter().filter(|new| !palette.contains(new)).copied().collect();
            let mut choices: Vec<(usize, Vec<Pixel>)> = self.palettes.iter().map(lacking).enumerate().collect();
            choices.sort_by_key(|(_, new)| new.len());
            if choices.first().is_some_and(|(_, new)| new.is_empty()) {
                continue;
            }
            let count = self.palettes.len();
            choices.extend((count < self.room.palettes).then(|| (count, set.to_vec())));
            for (palette, new) in &choices {
                self.palettes.resize(count.max(palette + 1), Vec::new());
                let before = self.palettes[*palette].len();
                if before + new.len() < self.room.colours {
                    self.palettes[*palette].extend(new);
                    if self.place(sets, at + 1) {
                        return true;
                    }
                    self.palettes[*palette].truncate(before);
                }
            }
            self.palettes.truncate(count);
            self.stuck.get_or_insert((at, choices[0].1[0]));
            return false;
        }
        true
    }
}

/// The NES has one backdrop, which starts each sub-palette in the first `rows` rows.
pub fn require_one_backdrop(job: &mut Job, picture: &Picture, rows: u32) -> Option<()> {
    let backdrop: Colour = picture.colour((0, 0));
    let starts = picture.points().take((picture.width * rows) as usize).step_by(4);
    all(starts.filter(|&point| picture.colour(point) != backdrop).map(|point @ (x, y): Point| {
        let (name, found, wanted) = (&picture.name, shown(picture.pixel(point)), shown(Some(backdrop)));
        let message = format!("`{name}`, pixel {x},{y}: {found} must be {wanted}, which starts every sub-palette");
        job.fail::<()>("mixed-backdrop", message)
    }))
    .map(drop)
}

/// The NES's number for each pixel of a picture of one or two rows of four sub-palettes.
pub fn system_numbers(job: &mut Job, picture: &Picture, system: System, safe_black: bool) -> Option<Vec<u8>> {
    picture.require(job, picture.width == 16 && picture.height <= 2, "must be 16x1 or 16x2")?;
    require_one_backdrop(job, picture, picture.height)?;
    let numbers: Vec<_> = picture.points().map(|point| system.nearest(picture.colour(point), safe_black)).collect();
    if let Some(at) = numbers.iter().position(|&number| number == UNSAFE_BLACK) {
        let message =
            format!("`{}`, pixel {},{} becomes $0D, which upsets some televisions", picture.name, at % 16, at / 16);
        job.warn("unsafe-black", message, "`--safe-black` writes $0F instead");
    }
    Some(numbers)
}

/// An nbasic `data` statement for each sixteen numbers.
pub fn nbasic(numbers: &[u8]) -> String {
    let line = |row: &[u8]| row.iter().map(|number| format!("${number:02x}")).collect::<Vec<_>>().join(",");
    numbers.chunks(16).map(|row| format!("  data {}\n", line(row))).collect()
}
