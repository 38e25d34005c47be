//! From a render in full colour to all that the game can use: 8bpp, 32bpp and a mask, at each zoom level.

use super::boxes::{self, Rect};
use super::company::{Company, Marking, shade};
use super::nearest::{PlainColours, Wanted};
use super::offsets::{Hints, Kind, Sprite, place};
use super::picture::{Point, draw_indexed, points};
use super::{Job, Picture, all, template, zoom};
use crate::grf::Zoom;
use crate::image::{Colour, Image, Layout, Palette};
use std::fmt::Write;

pub struct Recipe {
    /// The render's zoom, and what its boxes hold.
    pub hints: Hints,
    pub smallest: Zoom,
    /// For the first and the second company colour.
    pub markings: [Option<Marking>; 2],
    /// Whether the render is a sheet of boxes, or else one sprite.
    pub has_boxes: bool,
    pub dither: bool,
}

/// The sheets of one zoom level.
pub struct Level {
    pub zoom: Zoom,
    pub indexed: Image,
    pub full_colour: Image,
    pub mask: Option<Image>,
    sprites: Vec<Sprite>,
}

#[derive(Clone, Copy, Default)]
struct Dot {
    colour: Colour,
    alpha: u8,
    company: Option<u8>,
}

struct Dots {
    width: u32,
    height: u32,
    dots: Vec<Dot>,
}

/// From the largest.
pub fn levels(job: &mut Job, render: &Picture, recipe: &Recipe) -> Option<Vec<Level>> {
    all(recipe.markings.iter().flatten().map(|marking| marking.fits(job, render)))?;
    let sprites = match recipe.has_boxes {
        true => place(&boxes::find(job, render)?, recipe.hints),
        false => {
            let hints = Hints { kind: recipe.hints.kind.or(Some(Kind::Other)), ..recipe.hints };
            place(&[vec![Rect::new(0, 0, render.width, render.height)]], hints)
        }
    };
    let source = Dots::of(job, render, &sprites, &recipe.markings);
    let has_mask = recipe.markings.iter().any(Option::is_some);
    let mut plain = PlainColours::new(Palette::Dos);
    let zooms = &zoom::LEVELS[zoom::level(recipe.hints.zoom)..=zoom::level(recipe.smallest)];
    let level = |(halvings, &zoom): (usize, &Zoom)| {
        let factor = 1 << halvings;
        let dots = source.shrunk(factor);
        let indexed = plain.draw(dots.width, dots.height, recipe.dither, |point| match dots.at(point) {
            Dot { alpha: ..128, .. } => Wanted::Index(0),
            dot => dot.masked().map_or(Wanted::Nearest(dot.colour), |(index, _)| Wanted::Index(index)),
        });
        let mask_index = |point| dots.at(point).masked().map_or(0, |(index, _)| index);
        let mask = has_mask.then(|| draw_indexed(dots.width, dots.height, Palette::Dos.colours(), mask_index));
        let sprites = sprites.iter().map(|sprite| shrunk(sprite, factor)).collect();
        Level { zoom, indexed, full_colour: dots.full_colour(), mask, sprites }
    };
    Some(zooms.iter().enumerate().map(level).collect())
}

impl Dot {
    /// Its index in the mask, and its colour under the mask.
    fn masked(self) -> Option<(u8, Colour)> {
        self.company.map(|company| shade(self.colour, company.into()))
    }
}

impl Dots {
    /// What lies outside the sprites is left out, so that a sheet's background does not bleed into the smaller levels.
    fn of(job: &mut Job, render: &Picture, sprites: &[Sprite], markings: &[Option<Marking>; 2]) -> Dots {
        let (width, height) = (render.width, render.height);
        let mut dots = vec![Dot::default(); (width * height) as usize];
        let readers =
            markings.iter().enumerate().filter_map(|(own, marking)| Some((own, marking.as_ref()?.reader(own))));
        let mut readers: Vec<_> = readers.map(|(own, reader)| (own, reader, false)).collect();
        for point @ (x, y) in sprites.iter().flat_map(|sprite| sprite.rect.points()) {
            let [colour @ .., alpha] = render.rgba(point);
            if alpha == 0 || colour == Palette::TRANSPARENT {
                continue;
            }
            let mut company: Option<Company> = None;
            for (_, reader, has_marked) in &mut readers {
                let marked = reader(point, colour);
                *has_marked |= marked.is_some();
                company = marked.or(company);
            }
            dots[(y * width + x) as usize] = Dot { colour, alpha, company: company.map(|company| company as u8) };
        }
        for (own, ..) in readers.iter().filter(|(.., has_marked)| !has_marked) {
            let message =
                format!("no pixel of `{}` is marked for the {} company colour", render.name, ["first", "second"][*own]);
            job.warn(
                "empty-mask",
                message,
                "a mask marks with any colour but pure blue and dark grey; `--hue-range` widens a hue",
            );
        }
        Dots { width, height, dots }
    }

    /// What lies outside is transparent.
    fn at(&self, (x, y): Point) -> Dot {
        if x < self.width && y < self.height { self.dots[(y * self.width + x) as usize] } else { Dot::default() }
    }

    /// Each square of this side becomes one pixel. Livery and the rest are never mixed: the square goes to whichever
    /// covers more of it, or else the paint in which the livery was rendered would show around it.
    fn shrunk(&self, factor: u32) -> Dots {
        let (width, height) = (self.width.div_ceil(factor), self.height.div_ceil(factor));
        let dot = |(left, top): Point| {
            // For no company colour, the first and the second: the sums of red, green and blue by alpha, and of alpha.
            let mut sums = [[0; 4]; 3];
            for dot in points(factor, factor).map(|(x, y)| self.at((left * factor + x, top * factor + y))) {
                let [red, green, blue] = dot.colour;
                let sum = &mut sums[dot.company.map_or(0, |company| usize::from(company) + 1)];
                sum.iter_mut()
                    .zip([red, green, blue, 1])
                    .for_each(|(sum, part)| *sum += u32::from(part) * u32::from(dot.alpha));
            }
            let mean = |sum: u32, count: u32| ((sum + count / 2) / count) as u8;
            let (kind, &[red, green, blue, weight]) =
                sums.iter().enumerate().max_by_key(|(_, sum)| sum[3]).expect("there are three");
            match mean(sums.iter().map(|sum| sum[3]).sum(), factor * factor) {
                0 => Dot::default(),
                alpha => Dot {
                    colour: [red, green, blue].map(|sum| mean(sum, weight)),
                    alpha,
                    company: (kind as u8).checked_sub(1),
                },
            }
        };
        Dots { width, height, dots: points(width, height).map(dot).collect() }
    }

    fn full_colour(&self) -> Image {
        let pixel = |dot: &Dot| {
            let [red, green, blue] = dot.masked().map_or(dot.colour, |(_, colour)| colour);
            [red, green, blue, dot.alpha]
        };
        let pixels = self.dots.iter().flat_map(pixel).collect();
        Image { width: self.width, height: self.height, layout: Layout::Rgba, palette: Vec::new(), pixels }
    }
}

/// The same sprite on a sheet that is `factor` times smaller.
fn shrunk(sprite: &Sprite, factor: u32) -> Sprite {
    let Rect { left, top, right, bottom } = sprite.rect;
    let rect =
        Rect { left: left / factor, top: top / factor, right: right.div_ceil(factor), bottom: bottom.div_ceil(factor) };
    let offset =
        |offset: i32, start: u32| (offset - (start % factor) as i32 + factor as i32 / 2).div_euclid(factor as i32);
    Sprite { rect, offset: (offset(sprite.offset.0, left), offset(sprite.offset.1, top)), ..sprite.clone() }
}

impl Level {
    /// Each sheet, with what its file adds to the common name.
    pub fn into_sheets(self) -> impl Iterator<Item = (String, Image)> {
        let sheets = [("8bpp", Some(self.indexed)), ("32bpp", Some(self.full_colour)), ("mask", self.mask)];
        sheets.into_iter().filter_map(move |(kind, image)| Some((file_ending(self.zoom, kind), image?)))
    }
}

fn file_ending(zoom: Zoom, kind: &str) -> String {
    format!("-{}-{kind}.png", zoom::suffix(zoom))
}

/// The blocks that use the levels. `files` is the common start of their files' paths, as a string of NML has it.
pub fn nml(name: &str, files: &str, levels: &[Level]) -> String {
    let template_of = |level: &Level| format!("{name}_{}", zoom::suffix(level.zoom));
    let mut text: String =
        levels.iter().map(|level| template::text(&template_of(level), &level.sprites) + "\n").collect();
    let mut ordered: Vec<_> = levels.iter().collect();
    ordered.sort_by_key(|level| level.zoom);
    for level in ordered {
        let file = |kind| format!("\"{files}{}\"", file_ending(level.zoom, kind));
        let (zoom, sprites) = (zoom::constant(level.zoom), format!("{{ {}(0, 0) }}", template_of(level)));
        let _ = match level.zoom {
            Zoom::Normal => writeln!(text, "spriteset({name}_sprites, {}) {sprites}", file("8bpp")),
            _ => writeln!(
                text,
                "alternative_sprites({name}_sprites, {zoom}, BIT_DEPTH_8BPP, {}) {sprites}",
                file("8bpp")
            ),
        };
        let mask = level.mask.as_ref().map(|_| format!(", {}", file("mask"))).unwrap_or_default();
        let _ = writeln!(
            text,
            "alternative_sprites({name}_sprites, {zoom}, BIT_DEPTH_32BPP, {}{mask}) {sprites}",
            file("32bpp")
        );
    }
    text
}
