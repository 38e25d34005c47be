//! What changes from one frame of a scene to the next: movement, fades, flashes and swaps of palettes.

use super::{Fade, Number, Reader, Text, UNFADED, WrittenScene};
use crate::tiles::all;
use crate::tiles::bank::{Bank, Rgb565};
use crate::tiles::map::palette_number;
use serde::Deserialize;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use toml::Spanned;

/// A minute, at the usual rate.
const MAX_FRAMES: u32 = 3600;
const USUAL_RATE: u32 = 60;
/// Of fades, of flashes and of swaps.
const MAX_EFFECTS: usize = 256;
const MAX_SPEED: f64 = 4096.0;

pub(in crate::tiles) struct Timeline {
    pub frames: u32,
    /// Frames a second.
    pub rate: u16,
    fades: Vec<Ramp>,
    flashes: Vec<Ramp>,
    swaps: Vec<Swap>,
}

/// Pixels a frame, to the right and down.
#[derive(Clone, Copy, Default)]
pub(in crate::tiles) struct Speed([f64; 2]);

/// A fade whose level changes.
struct Ramp {
    frames: Range<u32>,
    colour: Rgb565,
    /// On the first frame, and `steps` frames later.
    levels: [u16; 2],
    steps: u32,
    covers_hud: bool,
}

struct Swap {
    frames: Range<u32>,
    /// Without one it is for every bank.
    bank: Option<Rc<Bank>>,
    palette: u8,
    /// These take its place in turn.
    with: Vec<u8>,
    every: u32,
}

pub(super) type WrittenSpeed = Option<Spanned<(f64, f64)>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenRamp {
    start: Number,
    length: Spanned<i64>,
    colour: Text,
    from: Number,
    to: Number,
    #[serde(default)]
    hud: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenSwap {
    start: Number,
    length: Number,
    bank: Text,
    palette: Spanned<i64>,
    with: Spanned<Vec<i64>>,
    every: Number,
}

impl Speed {
    /// Where something that starts at `start` is in a frame.
    pub fn moved(self, start: [i32; 2], frame: u32) -> [i32; 2] {
        // The small amount keeps thirty steps of 0.1 from falling just short of 3.
        [0, 1].map(|axis| start[axis].saturating_add((self.0[axis] * f64::from(frame) + 1e-6).floor() as i32))
    }
}

impl Ramp {
    fn at(&self, frame: u32) -> Fade {
        let steps = self.steps;
        let (done, [from, to]) = ((frame - self.frames.start).min(steps), self.levels.map(u32::from));
        let level = (from * (steps - done) + to * done + steps / 2).checked_div(steps).unwrap_or(to);
        Fade { colour: self.colour, level: level as u16 }
    }
}

impl Timeline {
    /// The fades over the scene, or over the HUD too, in the order in which they are applied. `resting` holds until one
    /// of the timeline's starts, and each of those until the next does.
    pub fn fades(&self, frame: u32, covers_hud: bool, resting: Fade) -> impl Iterator<Item = Fade> {
        let started = self.fades.iter().filter(|fade| fade.covers_hud == covers_hud && fade.frames.start <= frame);
        let fade = started.max_by_key(|fade| fade.frames.start).map_or(resting, |fade| fade.at(frame));
        let flashes =
            self.flashes.iter().filter(move |flash| flash.covers_hud == covers_hud && flash.frames.contains(&frame));
        std::iter::once(fade).chain(flashes.map(move |flash| flash.at(frame)))
    }

    /// For each palette of a bank, the one that is drawn in its place. Of two swaps the later in the file wins.
    pub fn palettes(&self, frame: u32, bank: &Rc<Bank>) -> Vec<u8> {
        let mut palettes: Vec<u8> = (0..bank.palettes.len() as u8).collect();
        for swap in &self.swaps {
            if swap.frames.contains(&frame) && swap.bank.as_ref().is_none_or(|own| Rc::ptr_eq(own, bank)) {
                let turn = ((frame - swap.frames.start) / swap.every) as usize;
                palettes[usize::from(swap.palette)] = swap.with[turn % swap.with.len()];
            }
        }
        palettes
    }
}

impl Reader<'_, '_> {
    pub(super) fn timeline(&mut self, written: &WrittenScene) -> Option<Timeline> {
        let frames = self.within(written.frames.as_ref(), 1, 1..=MAX_FRAMES);
        let rate = self.within(written.fps.as_ref(), USUAL_RATE, 1..=2 * USUAL_RATE);
        let counts = [
            self.limit(&written.fade, MAX_EFFECTS, "fades"),
            self.limit(&written.flash, MAX_EFFECTS, "flashes"),
            self.limit(&written.swap, MAX_EFFECTS, "swaps"),
        ];
        let end = frames.unwrap_or(MAX_FRAMES);
        let (black, white) = (Rgb565::default(), Rgb565::narrow([255; 3]));
        let fades = all(written.fade.iter().map(|fade| self.ramp(fade.get_ref(), end, black, [UNFADED, 0])));
        let flashes = written.flash.iter().map(|flash| self.ramp(flash.get_ref(), end, white, [0, UNFADED]));
        // A fade arrives on its last frame. A flash is gone on the frame after its last.
        let flashes = all(flashes.map(|flash| flash.map(|flash| Ramp { steps: flash.steps + 1, ..flash })));
        let swaps = all(written.swap.iter().map(|swap| self.swap(swap.get_ref(), end)));
        all(counts.into_iter())?;
        Some(Timeline { frames: frames?, rate: rate? as u16, fades: fades?, flashes: flashes?, swaps: swaps? })
    }

    pub(super) fn speed(&mut self, written: &WrittenSpeed) -> Option<Speed> {
        self.checked(written.as_ref(), Speed::default(), |&(x, y)| match x.abs() <= MAX_SPEED && y.abs() <= MAX_SPEED {
            true => Ok(Speed([x, y])),
            false => Err(format!("a speed is at most {MAX_SPEED} pixels a frame")),
        })
    }

    fn within(&mut self, number: Option<&Spanned<i64>>, default: u32, range: RangeInclusive<u32>) -> Option<u32> {
        self.checked(number, default, |&number| {
            let valid = u32::try_from(number).ok().filter(|number| range.contains(number));
            valid.ok_or_else(|| format!("this must be from {} to {}", range.start(), range.end()))
        })
    }

    /// An effect must start before the scene's `end`, and may outlast it.
    fn frames(&mut self, start: &Number, length: Option<&Spanned<i64>>, end: u32) -> Option<Range<u32>> {
        let start = self.checked(start.as_ref(), 0, |&start| {
            let valid = u32::try_from(start).ok().filter(|&start| start < end);
            valid.ok_or_else(|| format!("there is no frame {start}; they are counted from 0, and `frames` is {end}"))
        });
        let length = self.within(length, MAX_FRAMES, 1..=MAX_FRAMES);
        Some(start?..start? + length?)
    }

    fn ramp(&mut self, written: &WrittenRamp, end: u32, colour: Rgb565, levels: [u16; 2]) -> Option<Ramp> {
        let frames = self.frames(&written.start, Some(&written.length), end);
        let colour = if written.colour.is_some() { self.colour(&written.colour) } else { Some(colour) };
        let (from, to) = (self.level(written.from.as_ref(), levels[0]), self.level(written.to.as_ref(), levels[1]));
        let steps = frames.as_ref()?.len() as u32 - 1;
        Some(Ramp { frames: frames?, steps, colour: colour?, levels: [from?, to?], covers_hud: written.hud })
    }

    fn swap(&mut self, written: &WrittenSwap, end: u32) -> Option<Swap> {
        let frames = self.frames(&written.start, written.length.as_ref(), end);
        let bank = written.bank.as_ref().map_or(Some(None), |name| self.bank(name).map(Some));
        let palette = self.checked(Some(&written.palette), 0, |&number| palette_number(number));
        let with = self.checked(Some(&written.with), Vec::new(), |numbers| match numbers.is_empty() {
            true => Err("this needs at least one palette".to_owned()),
            false => numbers.iter().map(|&number| palette_number(number)).collect(),
        });
        let every = self.within(written.every.as_ref(), 1, 1..=MAX_FRAMES);
        Some(Swap { frames: frames?, bank: bank?, palette: palette?, with: with?, every: every? })
    }
}
