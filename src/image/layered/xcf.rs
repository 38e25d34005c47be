//! GIMP's XCF files, up to those of GIMP 3.2.

use super::blend::{Arithmetic, Blend, Mode, Space, fraction};
use super::bytes::{Fields, inflate};
use super::stack::{Layer, Mask, Order, Patch, Pixel, Rect, Stack, expect_layer_count, nest, pixel};
use crate::image::ImageError;

pub const MAGIC: &[u8] = b"gimp xcf ";

const NEWEST_VERSION: u32 = 25;
const TILE_SIDE: usize = 64;

/// The numbers of the properties that bear on the picture.
mod property {
    pub const END: u32 = 0;
    pub const PALETTE: u32 = 1;
    pub const FLOATING_SELECTION: u32 = 5;
    pub const OPACITY: u32 = 6;
    pub const MODE: u32 = 7;
    pub const VISIBLE: u32 = 8;
    pub const APPLY_MASK: u32 = 11;
    pub const SHOW_MASK: u32 = 13;
    pub const OFFSETS: u32 = 15;
    pub const COMPRESSION: u32 = 17;
    pub const GROUP: u32 = 29;
    pub const PATH: u32 = 30;
    pub const FLOAT_OPACITY: u32 = 33;
    pub const COMPOSITE_MODE: u32 = 35;
    pub const COMPOSITE_SPACE: u32 = 36;
    pub const BLEND_SPACE: u32 = 37;
}

/// What the header says of how the rest is written.
#[derive(Clone, Copy)]
struct Coding {
    version: u32,
    compression: u8,
}

pub fn parse(file: &[u8]) -> Result<Stack, ImageError> {
    let mut fields = Fields::at(file, MAGIC.len());
    let version = match &fields.array()? {
        b"file\0" => Some(0),
        [b'v', digits @ .., 0] => str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()),
        [_, _, _, _, _] => None,
    };
    let version = version.ok_or_else(|| ImageError::damaged("it has no version"))?;
    if version > NEWEST_VERSION {
        return Err(ImageError::Unsupported(format!("it has version {version} of GIMP's format, which is too new")));
    }
    let mut stack = Stack::new(fields.u32()?, fields.u32()?)?;
    let is_indexed = fields.u32()? == 2;
    if version >= 4 && fields.u32()? != if version == 4 { 0 } else { 150 } {
        return Err(ImageError::Unsupported("its precision is not 8-bit integer with perceptual gamma".to_owned()));
    }
    let mut coding = Coding { version, compression: 0 };
    while let Some((number, mut value)) = next_property(&mut fields)? {
        match number {
            property::COMPRESSION => coding.compression = value.u8()?,
            property::PALETTE if is_indexed => {
                stack.palettes.insert(0, value.rest().as_chunks().0.iter().take(256).copied().collect());
            }
            _ => {}
        }
    }
    if is_indexed && stack.palettes.is_empty() {
        return Err(ImageError::damaged("its palette is missing"));
    }

    let (mut layers, mut read_to) = (Vec::new(), 0);
    while let start @ 1.. = coding.pointer(&mut fields)? {
        // GIMP writes one layer after another. Layers that shared their bytes could take very long to read.
        if start < read_to {
            return Err(ImageError::damaged("its layers overlap"));
        }
        let mut header = Fields::at(file, start);
        layers.push(coding.layer(file, &mut header)?);
        expect_layer_count(layers.len())?;
        read_to = header.range().start;
    }
    stack.layers = nest(layers, Order::TopFirst)?;
    Ok(stack)
}

/// Its number and its value. None at the end of the list.
fn next_property<'a>(fields: &mut Fields<'a>) -> Result<Option<(u32, Fields<'a>)>, ImageError> {
    let (number, length) = (fields.u32()?, fields.u32()?);
    // Old versions of GIMP gave the palette a wrong length, so its count of colours is used.
    let length = if number == property::PALETTE { fields.u32()?.saturating_mul(3) } else { length };
    Ok(if number == property::END { None } else { Some((number, fields.part(length as usize)?)) })
}

impl Coding {
    /// A place in the file, or 0 for none.
    fn pointer(self, fields: &mut Fields) -> Result<usize, ImageError> {
        let pointer = if self.version >= 11 { u64::from_be_bytes(fields.array()?) } else { fields.u32()?.into() };
        Ok(usize::try_from(pointer).unwrap_or(usize::MAX))
    }

    /// With the number of groups around it. `fields` is left after its last header.
    fn layer<'a>(self, file: &'a [u8], fields: &mut Fields<'a>) -> Result<(usize, Layer), ImageError> {
        let (width, height, _kind) = (fields.u32()?, fields.u32()?, fields.u32()?);
        let name = String::from_utf8_lossy(fields.sized()?.rest());
        let mut layer = Layer::new(&name, Blend::new(Mode::Normal, Arithmetic::STORED));
        let (mut depth, mut corner, mut mixing) = (0, (0, 0), Mixing::default());
        let (mut applies_mask, mut shows_mask) = (true, false);
        while let Some((number, mut value)) = next_property(fields)? {
            match number {
                property::FLOATING_SELECTION => layer.refuse("a floating selection that is not anchored"),
                property::OPACITY => layer.opacity = fraction(value.u32()?.min(255) as u8),
                property::FLOAT_OPACITY => layer.opacity = f32::from_bits(value.u32()?).clamp(0.0, 1.0),
                property::VISIBLE => layer.is_visible = value.u32()? != 0,
                property::APPLY_MASK => applies_mask = value.u32()? != 0,
                property::SHOW_MASK => shows_mask = value.u32()? != 0,
                property::OFFSETS => corner = (value.i32()?, value.i32()?),
                property::GROUP => layer.is_group = true,
                property::PATH => depth = (value.rest().len() / 4).saturating_sub(1),
                property::MODE => mixing.mode = value.u32()?,
                // A setting that is "automatic" is written as the negative of what it came to.
                property::COMPOSITE_MODE => mixing.composite_mode = value.i32()?.unsigned_abs(),
                property::COMPOSITE_SPACE => mixing.composite_space = value.i32()?.unsigned_abs(),
                property::BLEND_SPACE => mixing.blend_space = value.i32()?.unsigned_abs(),
                _ => {}
            }
        }
        match mixing.blend() {
            Ok(blend) => layer.blend = blend,
            Err(what) => layer.refuse(what),
        }
        let rect = Rect::new(corner.0, corner.1, width, height)?;
        let (pixels, mask) = (self.pointer(fields)?, self.pointer(fields)?);
        if self.version >= 20 && self.pointer(fields)? != 0 {
            layer.refuse("filters that are not merged");
        }
        if !layer.is_group {
            layer.cels.insert(0, Patch::new(rect, move |file| self.pixels(file, pixels, rect)).into());
        }
        if mask != 0 && shows_mask {
            layer.refuse("its mask on show in place of its pixels");
        } else if mask != 0 && applies_mask {
            *fields = Fields::at(file, mask.max(fields.range().start));
            let _size_and_name = (fields.take(8)?, fields.sized()?);
            while next_property(fields)?.is_some() {}
            let pixels = self.pointer(fields)?;
            layer.mask =
                Some(Mask { patch: Patch::new(rect, move |file| self.pixels(file, pixels, rect)), outside: 0 });
        }
        Ok((depth, layer))
    }

    /// They are kept in square tiles, in row order.
    fn pixels(self, file: &[u8], start: usize, rect: Rect) -> Result<Vec<Pixel>, ImageError> {
        let (width, height) = (rect.width(), rect.height());
        let mut fields = Fields::at(file, start);
        let size = (fields.u32()? as usize, fields.u32()? as usize);
        let channels = fields.u32()? as usize;
        if size != (width, height) || !(1..=4).contains(&channels) {
            return Err(ImageError::damaged("the pixels do not have the size of their layer"));
        }
        let mut tiles = Fields::at(file, self.pointer(&mut fields)?.saturating_add(8));
        let mut pixels = vec![[0; 4]; rect.area()];
        for top in (0..height).step_by(TILE_SIDE) {
            for left in (0..width).step_by(TILE_SIDE) {
                let (columns, rows) = (TILE_SIDE.min(width - left), TILE_SIDE.min(height - top));
                let start = Some(self.pointer(&mut tiles)?).filter(|&start| start != 0);
                let start = start.ok_or_else(|| ImageError::damaged("some of the pixels are missing"))?;
                let tile = self.tile(Fields::at(file, start), columns * rows, channels)?;
                for (y, row) in tile.chunks_exact(columns * channels).enumerate() {
                    let places = pixels[(top + y) * width + left..].iter_mut();
                    places.zip(row.chunks_exact(channels)).for_each(|(place, channels)| *place = pixel(channels));
                }
            }
        }
        Ok(pixels)
    }

    /// The channels of each pixel, one pixel after another.
    fn tile(self, mut fields: Fields, pixels: usize, channels: usize) -> Result<Vec<u8>, ImageError> {
        match self.compression {
            0 => Ok(fields.take(pixels * channels)?.to_vec()),
            1 => expand_runs(fields, pixels, channels),
            2 => {
                // No tile needs more, and a stream of empty blocks could go on for long.
                let packed = fields.rest();
                inflate(&packed[..packed.len().min(2 * pixels * channels + 64)], pixels * channels)
            }
            _ => Err(ImageError::damaged("its kind of compression is unknown")),
        }
    }
}

/// Each channel of a tile is packed by itself, in runs of one value and stretches of many.
fn expand_runs(mut fields: Fields, pixels: usize, channels: usize) -> Result<Vec<u8>, ImageError> {
    let mut tile = vec![0; pixels * channels];
    for channel in 0..channels {
        let mut done = 0;
        while done < pixels {
            let code = fields.u8()?;
            let length = match code {
                0..=126 => usize::from(code) + 1,
                127 | 128 => fields.u16()?.into(),
                129.. => 256 - usize::from(code),
            };
            if length == 0 || length > pixels - done {
                return Err(ImageError::damaged("a run of pixels does not fit its tile"));
            }
            let places = tile[done * channels..][..length * channels].chunks_exact_mut(channels);
            if code <= 127 {
                let value = fields.u8()?;
                places.for_each(|place| place[channel] = value);
            } else {
                places.zip(fields.take(length)?).for_each(|(place, &value)| place[channel] = value);
            }
            done += length;
        }
    }
    Ok(tile)
}

/// A layer's mode and the three settings that refine it, as the file numbers them. 0 leaves a setting to the mode.
#[derive(Default)]
struct Mixing {
    mode: u32,
    composite_mode: u32,
    composite_space: u32,
    blend_space: u32,
}

impl Mixing {
    fn blend(&self) -> Result<Blend, String> {
        let (mode, usual_space) = match self.mode {
            // The modes of GIMP 2.8 know nothing of the settings.
            0 => return Ok(Blend::new(Mode::Normal, Arithmetic::STORED)),
            1 => (Mode::Dissolve, Space::Linear),
            28 => (Mode::Normal, Space::Linear),
            30 => (Mode::Multiply, Space::Linear),
            31 => (Mode::Screen, Space::Stored),
            35 => (Mode::Darken, Space::Stored),
            36 => (Mode::Lighten, Space::Stored),
            61 => (Mode::PassThrough, Space::Linear),
            other => return Err(mode_name(other)),
        };
        let space = |number, usual| match number {
            0 => Ok(usual),
            1 => Ok(Space::Linear),
            2 | 4 => Ok(Space::Stored),
            _ => Err("a blend or composite space other than RGB".to_owned()),
        };
        let (for_mode, alpha) = (space(self.blend_space, usual_space)?, space(self.composite_space, Space::Linear)?);
        let mut blend = Blend::new(mode, Arithmetic::Exact { mode: for_mode, alpha });
        blend.keeps_alpha = match self.composite_mode {
            0 => !blend.is_plain(),
            1 => false,
            2 => true,
            _ => return Err("a composite mode that clips to the layer".to_owned()),
        };
        Ok(blend)
    }
}

fn mode_name(number: u32) -> String {
    let name = match number {
        2 | 29 => "Behind",
        3 => "Multiply",
        4 => "Screen",
        5 | 23 => "Overlay",
        6 | 32 => "Difference",
        7 | 33 => "Addition",
        8 | 34 => "Subtract",
        9 => "Darken only",
        10 => "Lighten only",
        11 | 24 | 37 => "Hue",
        12 | 38 => "Saturation",
        13 | 26 | 39 => "Color",
        14 | 40 => "Value",
        15 | 41 => "Divide",
        16 | 42 => "Dodge",
        17 | 43 => "Burn",
        18 | 44 => "Hard light",
        19 | 45 => "Soft light",
        20 | 46 => "Grain extract",
        21 | 47 => "Grain merge",
        22 | 57 => "Color erase",
        _ => return format!("the blend mode with the number {number}"),
    };
    format!("the {}blend mode {name}", if number <= 22 { "legacy " } else { "" })
}
