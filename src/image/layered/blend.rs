//! Lays one pixel over another, as each of the three programs does.

use super::stack::Pixel;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Normal,
    /// The same as `Normal` for opaque pixels. It scatters the others at random, which cannot be repeated.
    Dissolve,
    /// Of a group whose layers are laid straight onto what is below it.
    PassThrough,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    Dodge,
    Burn,
    HardLight,
    Difference,
    Addition,
    Subtract,
    Divide,
}

/// What the numbers stand for when colours are mixed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// The values that the file has.
    Stored,
    /// Amounts of light.
    Linear,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    /// Whole numbers, rounded at each step.
    Aseprite,
    /// Fractions, with a space for the mode and one for the transparency.
    Exact { mode: Space, alpha: Space },
}

impl Arithmetic {
    pub const STORED: Arithmetic = Arithmetic::Exact { mode: Space::Stored, alpha: Space::Stored };
}

#[derive(Clone, Copy)]
pub struct Blend {
    pub mode: Mode,
    pub arithmetic: Arithmetic,
    /// Whether it only colours what is below it, and leaves that as transparent as it was.
    pub keeps_alpha: bool,
}

impl Blend {
    pub fn new(mode: Mode, arithmetic: Arithmetic) -> Blend {
        Blend { mode, arithmetic, keeps_alpha: false }
    }

    /// Whether an opaque pixel simply replaces what is below it.
    pub fn is_plain(self) -> bool {
        matches!(self.mode, Mode::Normal | Mode::Dissolve | Mode::PassThrough) && !self.keeps_alpha
    }

    /// `opacity` is from 0 to 1.
    pub fn lay(self, below: Pixel, above: Pixel, opacity: f32) -> Pixel {
        match self.arithmetic {
            Arithmetic::Aseprite => self.in_whole_numbers(below, above, byte(opacity)),
            Arithmetic::Exact { mode, alpha } => self.in_fractions(below, above, opacity, mode, alpha),
        }
    }

    fn in_fractions(self, below: Pixel, above: Pixel, opacity: f32, for_mode: Space, space: Space) -> Pixel {
        let (under, over) = (fraction(below[3]), fraction(above[3]) * opacity);
        // The shares of the pixel that only the lower layer covers, only the upper one, and both.
        let shares = [under * (1.0 - over), if self.keeps_alpha { 0.0 } else { over * (1.0 - under) }, under * over];
        let alpha: f32 = shares.iter().sum();
        if byte(alpha) == 0 {
            return [0; 4];
        }
        let channel = |at: usize| {
            let (below, above) = (fraction(below[at]), fraction(above[at]));
            let both = for_mode.leave(self.mode.mix(for_mode.enter(below), for_mode.enter(above)));
            let parts = [below, above, both].into_iter().zip(shares).map(|(value, share)| space.enter(value) * share);
            byte(space.leave(parts.sum::<f32>() / alpha))
        };
        [channel(0), channel(1), channel(2), byte(alpha)]
    }

    fn in_whole_numbers(self, below: Pixel, above: Pixel, opacity: u8) -> Pixel {
        let (under, over) = (i32::from(below[3]), scaled(above[3].into(), opacity.into()));
        let alpha = under + over - scaled(under, over);
        if alpha == 0 {
            return [0; 4];
        }
        let channel = |at: usize| {
            let start = i32::from(below[at]);
            let towards = |value: u8| start + (i32::from(value) - start) * over / alpha;
            let plain = towards(above[at]);
            let mixed = towards(byte(self.mode.mix(fraction(below[at]), fraction(above[at]))));
            // The mode counts for less where either layer is transparent.
            let weights = [under, scaled(under, over)];
            weights.into_iter().fold(plain, |value, weight| value + scaled(mixed - value, weight)) as u8
        };
        [channel(0), channel(1), channel(2), alpha as u8]
    }
}

impl Mode {
    /// One channel, where both layers are opaque. The result may lie outside 0 to 1.
    fn mix(self, below: f32, above: f32) -> f32 {
        let ratio = |part: f32, whole: f32| if part == 0.0 { 0.0 } else { (part / whole).min(1.0) };
        match self {
            Mode::Normal | Mode::Dissolve | Mode::PassThrough => above,
            Mode::Multiply => below * above,
            Mode::Screen => below + above - below * above,
            Mode::Overlay => Mode::HardLight.mix(above, below),
            Mode::Darken => below.min(above),
            Mode::Lighten => below.max(above),
            Mode::Dodge => ratio(below, 1.0 - above),
            Mode::Burn => 1.0 - fraction(byte(ratio(1.0 - below, above))),
            Mode::HardLight if above < 0.5 => Mode::Multiply.mix(below, 2.0 * above),
            Mode::HardLight => Mode::Screen.mix(below, 2.0 * above - 1.0),
            Mode::Difference => (below - above).abs(),
            Mode::Addition => below + above,
            Mode::Subtract => below - above,
            Mode::Divide => ratio(below, above),
        }
    }
}

impl Space {
    /// From a stored value, by the curve of sRGB.
    fn enter(self, value: f32) -> f32 {
        match self {
            Space::Stored => value,
            Space::Linear if value <= 0.04045 => value / 12.92,
            Space::Linear => ((value + 0.055) / 1.055).powf(2.4),
        }
    }

    fn leave(self, value: f32) -> f32 {
        match self {
            Space::Stored => value,
            Space::Linear if value <= 0.003_130_8 => value * 12.92,
            Space::Linear => 1.055 * value.powf(1.0 / 2.4) - 0.055,
        }
    }
}

pub fn fraction(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// The nearest. A half goes up, even if the arithmetic has left it a little short.
fn byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5005) as u8
}

/// `value * by / 255`, with the rounding that Aseprite has.
fn scaled(value: i32, by: i32) -> i32 {
    let product = value * by + 128;
    (product + (product >> 8)) >> 8
}
