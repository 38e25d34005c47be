//! An image seen as squares of colours, and the words for a place in it.

use super::{Job, Tile};
use crate::image::{
    Colour, Drawing, Image, ImageError, Layout, Palette, colour, is_layered, palette_alpha, split_choice,
};
use crate::source::{Shown, Span};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::path::Path;

const MAX_PIXELS: u64 = 1 << 26;

pub const BLACK: Colour = [0; 3];

/// `None` is transparent.
pub type Pixel = Option<Colour>;

/// From the top left: x, then y.
pub type Point = (u32, u32);

/// For each colour, in the order found: where it is first, and how many pixels have it.
pub type Census = IndexMap<Pixel, (Point, usize), FxBuildHasher>;

/// One square of a grid, numbered in row order.
#[derive(Clone, Copy)]
pub struct Area {
    pub number: usize,
    pub corner: Point,
    pub size: u32,
}

impl Area {
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        points(self.size, self.size).map(move |(x, y)| (self.corner.0 + x, self.corner.1 + y))
    }
}

pub fn points(width: u32, height: u32) -> impl Iterator<Item = Point> + Clone {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn grid(width: u32, height: u32, size: u32) -> impl Iterator<Item = Area> + Clone {
    let corners = points(width.div_ceil(size), height.div_ceil(size)).map(move |(x, y)| (x * size, y * size));
    corners.enumerate().map(move |(number, corner)| Area { number, corner, size })
}

pub struct Picture {
    pub(super) name: String,
    pub(super) width: u32,
    pub(super) height: u32,
    image: Image,
    /// Of the palette's first colours.
    alpha: Vec<u8>,
}

impl Picture {
    pub fn read(job: &mut Job, path: &Path) -> Option<Picture> {
        let (name, (real_path, choice)) = (path.shown(), file_and_choice(path));
        let file = job.read(real_path, Span::NONE)?;
        let alpha = palette_alpha(&file);
        // A layered file keeps to the same limit by itself.
        if !is_layered(&file)
            && let Ok(Image { width, height, .. }) = Image::decode_top(&file, 0)
            && u64::from(width) * u64::from(height) > MAX_PIXELS
        {
            return job.fail("picture-size", format!("`{name}` is {width}x{height}; the limit is {MAX_PIXELS} pixels"));
        }
        let image = accept(job, real_path, Drawing::parse(file).and_then(|drawing| drawing.flatten(choice)))?;
        let picture = Picture { name, width: image.width, height: image.height, image, alpha };
        let colours = picture.palette().len();
        if picture.image.layout == Layout::Indexed
            && let Some(point) = picture.points().find(|&point| usize::from(picture.index(point)) >= colours)
        {
            let (place, index) = (picture.place(8, point), picture.index(point));
            return job.fail("bad-image", format!("{place}: index {index} is past the end of the palette"));
        }
        Some(picture)
    }

    pub fn into_image(self) -> Image {
        if self
            .alpha
            .iter()
            .skip(usize::from(self.palette().first() == Some(&Palette::TRANSPARENT)))
            .all(|&alpha| alpha == 255)
        {
            return self.image;
        }
        // An image has no place for the alpha of a palette.
        let pixels = self.points().flat_map(|point| self.rgba(point)).collect();
        Image { layout: Layout::Rgba, palette: Vec::new(), pixels, ..self.image }
    }

    /// What lies outside the picture is transparent.
    pub(super) fn rgba(&self, (x, y): Point) -> [u8; 4] {
        if x >= self.width || y >= self.height {
            return [0; 4];
        }
        let size = self.image.layout.pixel_size();
        match self.image.pixels[(y * self.width + x) as usize * size..][..size] {
            [index] => {
                let [red, green, blue] = self.image.palette[usize::from(index)];
                [red, green, blue, self.alpha.get(usize::from(index)).copied().unwrap_or(255)]
            }
            [red, green, blue] => [red, green, blue, 255],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => unreachable!("there is no such layout"),
        }
    }

    /// An alpha below one half is transparent.
    pub(super) fn pixel(&self, point: Point) -> Pixel {
        let [colour @ .., alpha] = self.rgba(point);
        (alpha >= 128).then_some(colour)
    }

    /// For the tools to which black is the empty colour.
    pub(super) fn colour(&self, point: Point) -> Colour {
        self.pixel(point).unwrap_or(BLACK)
    }

    /// Whether the picture has indices that tiles can take as they are: none but 0 is transparent.
    pub(super) fn has_indices(&self) -> bool {
        self.image.layout == Layout::Indexed
            && self.points().all(|point| self.index(point) == 0 || self.pixel(point).is_some())
    }

    pub(super) fn index(&self, (x, y): Point) -> u8 {
        self.image.pixels[(y * self.width + x) as usize]
    }

    pub(super) fn palette(&self) -> &[Colour] {
        &self.image.palette
    }

    pub(super) fn has_transparency(&self) -> bool {
        self.points().any(|point| self.pixel(point).is_none())
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> + Clone + use<> {
        points(self.width, self.height)
    }

    pub(super) fn areas(&self, size: u32) -> impl Iterator<Item = Area> + Clone + use<> {
        grid(self.width, self.height, size)
    }

    pub(super) fn census(&self, points: impl Iterator<Item = Point>) -> Census {
        let mut census = Census::default();
        let inside = points.filter(|&(x, y)| x < self.width && y < self.height);
        inside.for_each(|point| census.entry(self.pixel(point)).or_insert((point, 0)).1 += 1);
        census
    }

    /// The first colour of an area that differs from its corner's.
    pub(super) fn unevenness(&self, area: Area) -> Option<Point> {
        area.points().find(|&point| self.colour(point) != self.colour(area.corner))
    }

    /// Names the file, the tile of this size, and the pixel.
    pub(super) fn place(&self, size: u32, (x, y): Point) -> String {
        format!("`{}`, tile {}, pixel {x},{y}", self.name, y / size * self.width.div_ceil(size) + x / size)
    }

    /// Reports that a pixel's colour `is` something that it should not be.
    pub(super) fn fault<T>(&self, job: &mut Job, code: &'static str, size: u32, point: Point, is: &str) -> Option<T> {
        job.fail(code, format!("{}: {} {is}", self.place(size, point), shown(self.pixel(point))))
    }

    pub(super) fn require(&self, job: &mut Job, fits: bool, wanted: &str) -> Option<()> {
        let Picture { name, width, height, .. } = self;
        if fits { Some(()) } else { job.fail("picture-size", format!("`{name}` is {width}x{height}, but {wanted}")) }
    }

    pub(super) fn require_size(&self, job: &mut Job, width: u32, height: u32) -> Option<()> {
        self.require(job, (self.width, self.height) == (width, height), &format!("must be {width}x{height}"))
    }

    pub(super) fn require_multiple(&self, job: &mut Job, width: u32, height: u32) -> Option<()> {
        let fits = self.width.is_multiple_of(width) && self.height.is_multiple_of(height);
        self.require(job, fits, &format!("must be a multiple of {width}x{height}"))
    }
}

/// The file that a path names, and its choice of layers.
pub fn file_and_choice(path: &Path) -> (&Path, &str) {
    path.to_str().map(split_choice).map_or((path, ""), |(file, choice)| (Path::new(file), choice))
}

pub fn read_drawing(job: &mut Job, path: &Path) -> Option<Drawing> {
    let path = file_and_choice(path).0;
    let file = job.read(path, Span::NONE)?;
    if !is_layered(&file) {
        return job.fail("bad-image", format!("`{}` is not a file of Aseprite, GIMP or Photoshop", path.shown()));
    }
    accept(job, path, Drawing::parse(file))
}

fn accept<T>(job: &mut Job, path: &Path, read: Result<T, ImageError>) -> Option<T> {
    let report = |error: ImageError| {
        job.fail(error.code(), format!("cannot read `{}`: {error}; {}", path.shown(), error.remedy()))
    };
    read.map_or_else(report, Some)
}

pub fn draw(width: u32, height: u32, colour: impl FnMut(Point) -> Colour) -> Image {
    let pixels = points(width, height).flat_map(colour).collect();
    Image { width, height, layout: Layout::Rgb, palette: Vec::new(), pixels }
}

pub fn draw_indexed(width: u32, height: u32, palette: &[Colour], index: impl FnMut(Point) -> u8) -> Image {
    let pixels = points(width, height).map(index).collect();
    Image { width, height, layout: Layout::Indexed, palette: palette.to_vec(), pixels }
}

/// The index at a point of a sheet that has these tiles in row order, and then empty ones.
pub fn index_in_sheet(tiles: &[Tile], size: u32, width: u32, (x, y): Point) -> u8 {
    let tile = tiles.get((y / size * (width / size) + x / size) as usize);
    tile.map_or(0, |tile| tile[(y % size * size + x % size) as usize])
}

/// A sort key: transparent, then from dark to light.
pub fn brightness(pixel: &Pixel) -> Option<(u32, Colour)> {
    pixel.map(|colour| (colour.iter().zip([299, 587, 114]).map(|(&part, by)| u32::from(part) * by).sum(), colour))
}

pub fn shown(pixel: Pixel) -> String {
    pixel.map_or("transparent".to_owned(), |[red, green, blue]| format!("#{red:02X}{green:02X}{blue:02X}"))
}

/// `RRGGBB`, with or without a `#`.
pub fn parse_colour(text: &str) -> Result<Colour, String> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    match u32::from_str_radix(digits, 16) {
        Ok(packed) if digits.len() == 6 && !digits.starts_with('+') => Ok(colour(packed)),
        _ => Err(format!("`{text}` is not a colour such as #FF8000")),
    }
}
