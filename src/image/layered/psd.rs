//! Photoshop's PSD files.

use super::blend::{Arithmetic, Blend, Mode, fraction};
use super::bytes::{Fields, inflate};
use super::stack::{Layer, Mask, Order, Patch, Pixel, Rect, Stack, expect_layer_count, nest};
use crate::image::ImageError;
use memchr::memmem;
use std::ops::Range;

pub const MAGIC: &[u8] = b"8BPS";

/// The numbers of the channels that are not colours.
const ALPHA: i16 = -1;
const MASK: i16 = -2;

/// The resources that say how many of the palette's colours count, and which is transparent.
const COLOUR_COUNT: u16 = 1046;
const TRANSPARENT_INDEX: u16 = 1047;

pub fn parse(file: &[u8]) -> Result<Stack, ImageError> {
    let unsupported = |reason: &str| Err(ImageError::Unsupported(reason.to_owned()));
    let mut fields = Fields::at(file, MAGIC.len());
    if fields.u16()? != 1 {
        return unsupported("it is in Photoshop's format for large documents");
    }
    let (_reserved, channels, height, width) = (fields.take(6)?, fields.u16()?, fields.u32()?, fields.u32()?);
    let mut stack = Stack::new(width, height)?;
    if fields.u16()? != 8 {
        return unsupported("it does not have 8 bits a channel");
    }
    let (colours, is_indexed) = match fields.u16()? {
        1 => (1, false),
        2 => (1, true),
        3 => (3, false),
        _ => return unsupported("its colour mode is not RGB, indexed or greyscale"),
    };
    let (mut palette, resources, mut layer_section) = (fields.sized()?, fields.sized()?, fields.sized()?);
    let mut transparent = None;
    if is_indexed {
        let planes = palette.array::<768>()?;
        let count = resource(resources, COLOUR_COUNT)?.map_or(256, |count| count.clamp(1, 256).into());
        stack.palettes.insert(0, (0..count).map(|at| [planes[at], planes[256 + at], planes[512 + at]]).collect());
        transparent = resource(resources, TRANSPARENT_INDEX)?;
    }

    if !layer_section.rest().is_empty() {
        stack.layers = layers(layer_section.sized()?, colours)?;
    }
    if stack.layers.is_empty() {
        // A file with nothing but its background keeps that only as the merged picture, at its end.
        let (canvas, data) = (stack.canvas, fields.range());
        let decode = move |file: &[u8]| {
            let planes = unpack(&file[data.clone()], canvas, colours, channels.into())?;
            let mut pixels = vec![[0, 0, 0, 255]; canvas.area()];
            for (number, plane) in planes.chunks_exact(canvas.area()).enumerate() {
                fill(&mut pixels, plane, places(number as i16, colours));
            }
            pixels.iter_mut().filter(|pixel| transparent == Some(pixel[0].into())).for_each(|pixel| pixel[3] = 0);
            Ok(pixels)
        };
        let mut background = Layer::new("Background", Blend::new(Mode::Normal, Arithmetic::STORED));
        background.cels.insert(0, Patch::new(canvas, decode).into());
        stack.layers.push(background);
    }
    Ok(stack)
}

/// The value of a resource that is one number.
fn resource(mut resources: Fields, wanted: u16) -> Result<Option<u16>, ImageError> {
    while !resources.rest().is_empty() {
        let (_signature, number) = (resources.take(4)?, resources.u16()?);
        padded_name(&mut resources, 2)?;
        let mut value = resources.sized()?;
        resources.take(value.rest().len() % 2)?;
        if number == wanted {
            return value.u16().map(Some);
        }
    }
    Ok(None)
}

/// A length of one byte and that many letters, which together are padded to a multiple of `unit`.
fn padded_name<'a>(fields: &mut Fields<'a>, unit: usize) -> Result<&'a [u8], ImageError> {
    let length = usize::from(fields.u8()?);
    Ok(&fields.take((length + 1).next_multiple_of(unit) - 1)?[..length])
}

/// What the list of layers says of one. The pixels of all come after the list.
struct Record {
    layer: Layer,
    rect: Rect,
    /// Each channel's number, and its length in the file.
    channels: Vec<(i16, usize)>,
    /// Where the mask lies, and its value outside that.
    mask: Option<(Rect, u8)>,
    /// Whether it is no layer, but the mark below the last layer of a group.
    ends_group: bool,
}

fn layers(mut fields: Fields, colours: usize) -> Result<Vec<Layer>, ImageError> {
    // The sign of the count is about the merged picture.
    let count = if fields.rest().is_empty() { 0 } else { (fields.u16()? as i16).unsigned_abs() };
    expect_layer_count(count.into())?;
    let mut records: Vec<_> = (0..count).map(|_| record(&mut fields)).collect::<Result<_, _>>()?;
    for Record { layer, rect, channels, mask, .. } in &mut records {
        let mut own = Vec::new();
        for &(number, length) in channels.iter() {
            let data = fields.part(length)?.range();
            match *mask {
                Some((rect, outside)) if number == MASK => {
                    layer.mask = Some(Mask { patch: patch(rect, vec![(0..1, data)]), outside })
                }
                _ if own.len() < 4 && !places(number, colours).is_empty() => own.push((places(number, colours), data)),
                _ => {}
            }
        }
        layer.cels.insert(0, patch(*rect, own).into());
    }

    let (mut listed, mut depth) = (Vec::new(), 0_usize);
    for Record { layer, ends_group, .. } in records.into_iter().rev() {
        if ends_group {
            depth = depth.saturating_sub(1);
        } else {
            let opens_group = layer.is_group;
            listed.push((depth, layer));
            depth += usize::from(opens_group);
        }
    }
    nest(listed, Order::TopFirst)
}

fn rect(fields: &mut Fields) -> Result<Rect, ImageError> {
    let (top, left, bottom, right) = (fields.i32()?, fields.i32()?, fields.i32()?, fields.i32()?);
    Rect::new(left, top, right.max(left).abs_diff(left), bottom.max(top).abs_diff(top))
}

fn record(fields: &mut Fields) -> Result<Record, ImageError> {
    let own_rect = rect(fields)?;
    let channels = (0..fields.u16()?).map(|_| Ok((fields.u16()? as i16, fields.u32()? as usize)));
    let channels = channels.collect::<Result<_, ImageError>>()?;
    let (_signature, mut mode, [opacity, clipping, flags, _]) = (fields.take(4)?, fields.array()?, fields.array()?);
    let mut extra = fields.sized()?;
    let (mut mask, ranges, name) = (extra.sized()?, extra.sized()?.rest(), padded_name(&mut extra, 4)?);

    let mut layer = Layer::new(&String::from_utf8_lossy(name), Blend::new(Mode::Normal, Arithmetic::STORED));
    (layer.opacity, layer.is_clipped, layer.is_visible) = (fraction(opacity), clipping != 0, flags & 2 == 0);
    if ranges.chunks(4).any(|range| range != [0, 0, 255, 255]) {
        layer.refuse("\"Blend If\" ranges");
    }
    let mut record = Record { layer, rect: own_rect, channels, mask: None, ends_group: false };
    if !mask.rest().is_empty() {
        let (rect, outside, flags) = (rect(&mut mask)?, mask.u8()?, mask.u8()?);
        let (is_disabled, has_settings) = (flags & 2 != 0, flags & 16 != 0);
        record.mask = (!is_disabled).then_some((rect, outside));
        if has_settings && !is_disabled {
            record.layer.refuse("a mask with a density or a feather");
        }
    }
    record.read_blocks(extra, &mut mode)?;
    match mode_of(&mode) {
        Ok(mode) => record.layer.blend.mode = mode,
        Err(name) => record.layer.refuse(format!("the blend mode {name}")),
    }
    Ok(record)
}

impl Record {
    /// Reads what later versions of Photoshop have added to a layer, each in a block with a key.
    fn read_blocks(&mut self, mut blocks: Fields, mode: &mut [u8; 4]) -> Result<(), ImageError> {
        let layer = &mut self.layer;
        let (mut has_old_effects, mut has_new_effects) = (false, false);
        // Programs differ in how they pad a block, so the next one is looked for.
        while let Some(padding) = blocks.rest().windows(4).take(4).position(|next| next == b"8BIM" || next == b"8B64") {
            let (_signature, key, mut value) = (blocks.take(padding + 4)?, blocks.array()?, blocks.sized()?);
            match &key {
                b"luni" => {
                    let units = (0..value.u32()?).map(|_| value.u16()).collect::<Result<Vec<_>, _>>()?;
                    layer.name = Layer::tidy_name(&String::from_utf16_lossy(&units));
                }
                b"lsct" | b"lsdk" => {
                    let kind = value.u32()?;
                    (layer.is_group, self.ends_group) = (matches!(kind, 1 | 2), kind == 3);
                    *mode = value.take(4).and_then(|_signature| value.array()).unwrap_or(*mode);
                }
                b"iOpa" => layer.opacity *= fraction(value.u8()?),
                b"knko" if value.u8()? != 0 => layer.refuse("a knockout"),
                b"clbl" if value.u8()? == 0 => layer.refuse("clipped layers that are not blended as a group"),
                b"brst" if !value.rest().is_empty() => layer.refuse("channels that are left out of the blending"),
                b"vmsk" | b"vsms" if value.take(4).and_then(|_version| value.u32())? & 4 == 0 => {
                    layer.refuse("a vector mask")
                }
                b"lrFX" => has_old_effects = true,
                b"lfx2" | b"lmfx" | b"lfxs" => {
                    has_new_effects = true;
                    if has_enabled_effect(value.rest()) {
                        layer.refuse("layer effects");
                    }
                }
                b"artb" => layer.refuse("an artboard"),
                b"SoCo" | b"GdFl" | b"PtFl" => layer.refuse("a fill in place of pixels"),
                b"brit" | b"levl" | b"curv" | b"expA" | b"vibA" | b"hue " | b"hue2" | b"blnc" | b"blwh" | b"phfl"
                | b"mixr" | b"clrL" | b"nvrt" | b"post" | b"thrs" | b"grdm" | b"selc" => {
                    layer.refuse("an adjustment in place of pixels")
                }
                _ => {}
            }
        }
        if has_old_effects && !has_new_effects {
            layer.refuse("layer effects");
        }
        Ok(())
    }
}

/// The effects are a tree of settings, of which each is a key, a type and a value. Only two switches matter here.
fn has_enabled_effect(settings: &[u8]) -> bool {
    memmem::find(settings, b"enabbool\x01").is_some() && memmem::find(settings, b"masterFXSwitchbool\x00").is_none()
}

/// Or the name of a mode that is not drawn.
fn mode_of(key: &[u8; 4]) -> Result<Mode, String> {
    let name = match key {
        b"norm" => return Ok(Mode::Normal),
        b"diss" => return Ok(Mode::Dissolve),
        b"pass" => return Ok(Mode::PassThrough),
        b"mul " => return Ok(Mode::Multiply),
        b"scrn" => return Ok(Mode::Screen),
        b"dark" => return Ok(Mode::Darken),
        b"lite" => return Ok(Mode::Lighten),
        b"over" => return Ok(Mode::Overlay),
        b"hLit" => return Ok(Mode::HardLight),
        b"sLit" => "Soft Light",
        b"vLit" => "Vivid Light",
        b"lLit" => "Linear Light",
        b"pLit" => "Pin Light",
        b"hMix" => "Hard Mix",
        b"dkCl" => "Darker Color",
        b"lgCl" => "Lighter Color",
        b"smud" => "Exclusion",
        b"fsub" => "Subtract",
        b"fdiv" => "Divide",
        b"div " => "Color Dodge",
        b"idiv" => "Color Burn",
        b"lddg" => "Linear Dodge",
        b"lbrn" => "Linear Burn",
        b"diff" => "Difference",
        b"hue " => "Hue",
        b"sat " => "Saturation",
        b"colr" => "Color",
        b"lum " => "Luminosity",
        _ => return Err(format!("with the key `{}`", key.escape_ascii())),
    };
    Err(name.to_owned())
}

/// The bytes of a pixel that a channel gives.
fn places(channel: i16, colours: usize) -> Range<usize> {
    match (channel, colours) {
        (ALPHA, _) => 3..4,
        (0, 1) => 0..3,
        (0..3, 3) => channel as usize..channel as usize + 1,
        _ => 0..0,
    }
}

fn fill(pixels: &mut [Pixel], plane: &[u8], places: Range<usize>) {
    places.for_each(|place| pixels.iter_mut().zip(plane).for_each(|(pixel, &value)| pixel[place] = value));
}

/// Each channel comes with its [`places`] and its bytes in the file.
fn patch(rect: Rect, channels: Vec<(Range<usize>, Range<usize>)>) -> Patch {
    Patch::new(rect, move |file| {
        let mut pixels = vec![[0, 0, 0, 255]; rect.area()];
        for (places, data) in channels.iter().cloned() {
            fill(&mut pixels, &unpack(&file[data], rect, 1, 1)?, places);
        }
        Ok(pixels)
    })
}

/// The first `wanted` of the `stored` planes that these bytes hold.
fn unpack(data: &[u8], rect: Rect, wanted: usize, stored: usize) -> Result<Vec<u8>, ImageError> {
    let mut fields = Fields::at(data, 0);
    let (width, rows) = (rect.width(), rect.height() * wanted);
    match fields.u16()? {
        0 => Ok(fields.take(width * rows)?.to_vec()),
        1 => {
            let (mut lengths, mut planes) = (fields.part(2 * rect.height() * stored)?, Vec::new());
            for _ in 0..rows {
                expand_runs(fields.part(lengths.u16()?.into())?, width, &mut planes)?;
            }
            Ok(planes)
        }
        2 => inflate(fields.rest(), width * rows),
        3 => {
            // Each value is the difference from the one to its left.
            let mut planes = inflate(fields.rest(), width * rows)?;
            for row in planes.chunks_exact_mut(width) {
                (1..width).for_each(|x| row[x] = row[x].wrapping_add(row[x - 1]));
            }
            Ok(planes)
        }
        _ => Err(ImageError::damaged("its kind of compression is unknown")),
    }
}

/// Appends one row, which is packed in runs of one value and stretches of many.
fn expand_runs(mut row: Fields, width: usize, plane: &mut Vec<u8>) -> Result<(), ImageError> {
    let end = plane.len() + width;
    while plane.len() < end {
        match row.u8()? {
            code @ 0..128 => plane.extend_from_slice(row.take(usize::from(code) + 1)?),
            128 => {}
            code => plane.resize(plane.len() + 257 - usize::from(code), row.u8()?),
        }
    }
    plane.truncate(end);
    Ok(())
}
