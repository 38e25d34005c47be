//! Draws the chosen layers onto one canvas.

use super::blend::{Arithmetic, Blend, Mode, fraction};
use super::choice::{Choice, Chosen};
use super::stack::{Mask, Patch, Pixel, Rect, Stack};
use crate::image::{Colour, Image, ImageError, Layout, MAX_BYTES, Palette, distance};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Of all the layers, masks and groups that one choice shows. It bounds the time that a small file can ask for.
const MAX_DRAWN_PIXELS: usize = 1 << 30;

/// Counts the pixels that a file's patches may still keep for the next choice.
pub struct LayerCache(AtomicUsize);

impl LayerCache {
    /// They take 64 MiB.
    pub const USUAL_PIXELS: usize = 1 << 24;

    pub fn with_room(pixels: usize) -> LayerCache {
        LayerCache(AtomicUsize::new(pixels))
    }

    fn pixels<'a>(&self, patch: &'a Patch, file: &[u8]) -> Result<Cow<'a, [Pixel]>, ImageError> {
        if let Some(pixels) = patch.cached.get() {
            return Ok(pixels.into());
        }
        let pixels = if patch.rect.area() == 0 { Vec::new() } else { (patch.decode)(file)? };
        let room = self.0.try_update(Ordering::Relaxed, Ordering::Relaxed, |room| room.checked_sub(pixels.len()));
        Ok(if room.is_ok() { patch.cached.get_or_init(|| pixels).into() } else { pixels.into() })
    }
}

/// Something to lay onto a canvas.
struct Step<'a> {
    /// Of the layer that it comes from.
    path: &'a str,
    /// The part of the canvas that it covers.
    rect: Rect,
    content: Content<'a>,
    opacity: f32,
    blend: Blend,
    mask: Option<&'a Mask>,
}

enum Content<'a> {
    Patch(&'a Patch),
    /// These are first drawn onto an empty canvas of their own.
    Group(Vec<Step<'a>>),
}

impl Content<'_> {
    fn rect(&self) -> Rect {
        match self {
            Content::Patch(patch) => patch.rect,
            Content::Group(steps) => steps.iter().fold(Rect::default(), |rect, step| rect.around(step.rect)),
        }
    }
}

fn unapplied(path: &str, what: impl Into<String>) -> ImageError {
    ImageError::Unapplied { layer: path.to_owned(), what: what.into() }
}

pub fn flatten(stack: &Stack, file: &[u8], choice: &Choice, cache: &LayerCache) -> Result<Image, ImageError> {
    let palette = stack.palette(choice.frame);
    let values = if palette.is_some() { Values::Indices } else { Values::Colours };
    let painter = Painter { canvas: stack.canvas, frame: choice.frame, values, must_mix: false.into(), file, cache };
    let chosen = choice.layers(stack);
    let steps = painter.plan(&chosen)?;
    let (drawn, held) = cost(&steps);
    if drawn > MAX_DRAWN_PIXELS || held > MAX_BYTES as usize / size_of::<Pixel>() {
        return Err(ImageError::OverLimit("the layers that show have too many pixels together".to_owned()));
    }
    let mut pixels = painter.draw(&steps, stack.canvas)?;
    if let Some(palette) = palette.filter(|_| painter.must_mix.get()) {
        // GIMP mixes the colours of all layers, and only then takes the nearest that the palette has.
        pixels = Painter { values: Values::ColoursOf(palette), ..painter }.draw(&steps, stack.canvas)?;
        let mut nearest = FxHashMap::default();
        for pixel in &mut pixels {
            let [colour @ .., _] = *pixel;
            pixel[0] = *nearest.entry(colour).or_insert_with(|| nearest_index(colour, palette));
        }
    }
    let mut image = Image::header(stack.canvas.width() as u32, stack.canvas.height() as u32, Layout::Rgba)?;
    match palette {
        Some(palette) if gaps_can_be_index_0(&pixels, palette) => {
            (image.layout, image.palette) = (Layout::Indexed, palette.to_vec());
            image.pixels = pixels.iter().map(|&pixel| if is_gap(pixel) { 0 } else { pixel[0] }).collect();
        }
        Some(palette) => {
            let whole = |&pixel: &Pixel| if is_gap(pixel) { [0; 4] } else { coloured([pixel[0], 0, 0, 255], palette) };
            image.pixels = pixels.iter().flat_map(whole).collect();
        }
        None => image.pixels = pixels.into_flattened(),
    }
    Ok(image)
}

/// Places that no layer covers can have index 0 only if that is the game's mark of transparency.
fn gaps_can_be_index_0(pixels: &[Pixel], palette: &[Colour]) -> bool {
    palette.first() == Some(&Palette::TRANSPARENT) || !pixels.iter().copied().any(is_gap)
}

/// An image with a palette has no half transparency.
fn is_gap(pixel: Pixel) -> bool {
    pixel[3] < 128
}

fn coloured([index, _, _, alpha]: Pixel, palette: &[Colour]) -> Pixel {
    let [red, green, blue] = palette.get(usize::from(index)).copied().unwrap_or_default();
    [red, green, blue, alpha]
}

fn nearest_index(colour: Colour, palette: &[Colour]) -> u8 {
    (0..=255).zip(palette).min_by_key(|&(_, &known)| distance(known, colour)).map_or(0, |(index, _)| index)
}

/// How many pixels these steps draw in all, and how many are in memory at one time.
fn cost(steps: &[Step]) -> (usize, usize) {
    steps.iter().fold((0, 0), |(drawn, held), step| {
        let (own, inner) = match &step.content {
            Content::Patch(patch) => (patch.cost, (0, 0)),
            Content::Group(steps) => (step.rect.area(), cost(steps)),
        };
        let own = own + step.mask.map_or(0, |mask| mask.patch.cost);
        (drawn.saturating_add(own).saturating_add(inner.0), own.saturating_add(inner.1).max(held))
    })
}

/// What a canvas holds.
#[derive(Clone, Copy)]
enum Values<'a> {
    Colours,
    /// They are kept where possible, since two of a palette's colours may look the same.
    Indices,
    /// The layers have indices of this palette.
    ColoursOf(&'a [Colour]),
}

struct Painter<'a> {
    canvas: Rect,
    frame: usize,
    values: Values<'a>,
    /// Set when indices would have to be mixed. The canvas is then of no use.
    must_mix: Cell<bool>,
    file: &'a [u8],
    cache: &'a LayerCache,
}

impl Painter<'_> {
    fn plan<'c>(&self, chosen: &'c [Chosen]) -> Result<Vec<Step<'c>>, ImageError> {
        let mut steps = Vec::new();
        for family in chosen.chunk_by(|_, upper| upper.layer.is_clipped) {
            let Some(base) = self.step(&family[0])? else { continue };
            let clipped = family[1..].iter().filter_map(|layer| self.step(layer).transpose());
            let clipped: Vec<Step> = clipped.collect::<Result<_, _>>()?;
            let passes_through = base.blend.mode == Mode::PassThrough;
            match base.content {
                Content::Group(inner)
                    if passes_through && base.opacity == 1.0 && base.mask.is_none() && clipped.is_empty() =>
                {
                    steps.extend(inner)
                }
                // With plain layers it makes no difference whether the group has a canvas of its own.
                Content::Group(inner) if passes_through && inner.iter().any(|step| !step.blend.is_plain()) => {
                    return Err(unapplied(
                        base.path,
                        "transparency of its own as well as blend modes that pass through",
                    ));
                }
                _ if clipped.is_empty() => steps.push(base),
                _ => steps.push(clip(base, clipped)),
            }
        }
        Ok(steps)
    }

    /// None if the layer has no pixels in this frame.
    fn step<'c>(&self, Chosen { layer, path, layers }: &'c Chosen) -> Result<Option<Step<'c>>, ImageError> {
        let (content, opacity) = match layer.cels.get(&self.frame) {
            _ if layer.is_group && layers.is_empty() => return Ok(None),
            _ if layer.is_group => (Content::Group(self.plan(layers)?), layer.opacity),
            Some(cel) => (Content::Patch(&cel.patch), layer.opacity * cel.opacity),
            None => return Ok(None),
        };
        if let Some(what) = &layer.unapplied {
            return Err(unapplied(path, what));
        }
        let rect = content.rect().overlap(self.canvas);
        Ok(Some(Step { path, rect, content, opacity, blend: layer.blend, mask: layer.mask.as_ref() }))
    }

    fn draw(&self, steps: &[Step], rect: Rect) -> Result<Vec<Pixel>, ImageError> {
        let mut canvas = vec![[0; 4]; rect.area()];
        for (number, step) in steps.iter().enumerate().filter(|(_, step)| step.rect.area() > 0) {
            let in_layer = |error| match error {
                ImageError::Damaged(reason) => ImageError::Damaged(format!("{reason}, in the layer `{}`", step.path)),
                ImageError::Unapplied { what, .. } => unapplied(step.path, what),
                other => other,
            };
            let pixels = match &step.content {
                Content::Patch(patch) => match (self.cache.pixels(patch, self.file).map_err(in_layer)?, self.values) {
                    (indices, Values::ColoursOf(palette)) => {
                        indices.iter().map(|&pixel| coloured(pixel, palette)).collect()
                    }
                    (pixels, _) => pixels,
                },
                Content::Group(steps) => self.draw(steps, step.rect)?.into(),
            };
            let mask = step.mask.map(|mask| self.cache.pixels(&mask.patch, self.file)).transpose().map_err(in_layer)?;
            // The lowest layer has nothing to be mixed with, so its mode does not count.
            let blend = match step.blend.mode {
                mode if number > 0 || mode == Mode::Dissolve => step.blend,
                _ => Blend::new(Mode::Normal, step.blend.arithmetic),
            };
            self.lay(step, blend, &pixels, mask.as_deref(), &mut canvas, rect)?;
        }
        Ok(canvas)
    }

    fn lay(
        &self,
        step: &Step,
        blend: Blend,
        pixels: &[Pixel],
        mask_pixels: Option<&[Pixel]>,
        canvas: &mut [Pixel],
        canvas_rect: Rect,
    ) -> Result<(), ImageError> {
        let (own_rect, Rect { left, top, bottom, .. }) = (step.content.rect(), step.rect);
        let is_plain = blend.is_plain();
        for y in top..bottom {
            let start = |rect: Rect| rect.index(left, y).expect("a step lies within its content and its canvas");
            let above = &pixels[start(own_rect)..][..step.rect.width()];
            let row = canvas[start(canvas_rect)..].iter_mut().zip(above).zip(left..);
            for ((below, &above), x) in row.filter(|((_, above), _)| above[3] != 0) {
                let opacity = step.mask.zip(mask_pixels).map_or(step.opacity, |(mask, pixels)| {
                    step.opacity * fraction(mask.patch.rect.index(x, y).map_or(mask.outside, |at| pixels[at][0]))
                });
                if is_plain && above[3] == 255 && opacity == 1.0 {
                    *below = above;
                } else if opacity == 0.0 {
                    continue;
                } else if blend.mode == Mode::Dissolve && (above[3] < 255 || opacity < 1.0) {
                    return Err(unapplied(step.path, "half-transparent pixels in the blend mode Dissolve"));
                } else if !matches!(self.values, Values::Indices) {
                    *below = blend.lay(*below, above, opacity);
                } else if blend.arithmetic == Arithmetic::Aseprite {
                    // Aseprite shows such a pixel in one way, and exports it in another.
                    let what = if is_plain { "a half-transparent pixel" } else { "a blend mode" };
                    return Err(unapplied(step.path, format!("{what} at x {x}, y {y}, in a file with a palette")));
                } else {
                    self.must_mix.set(true);
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

/// The clipped layers colour their base, and the result is laid down with the base's opacity and mode.
fn clip<'a>(base: Step<'a>, clipped: Vec<Step<'a>>) -> Step<'a> {
    let Step { path, opacity, blend, .. } = base;
    let base = Step { opacity: 1.0, blend: Blend::new(Mode::Normal, blend.arithmetic), ..base };
    let colouring = clipped.into_iter().map(|step| Step { blend: Blend { keeps_alpha: true, ..step.blend }, ..step });
    let content = Content::Group([base].into_iter().chain(colouring).collect());
    Step { path, rect: content.rect(), content, opacity, blend, mask: None }
}
