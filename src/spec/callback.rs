//! What a `graphics` block can answer.

use super::{Departure, Dialect, Kept, Results, Rounds, Sort, Stage, Version};

/// A name that serves two purposes has two rows, next to each other.
#[derive(Debug)]
pub struct Callback {
    pub name: &'static str,
    pub role: Role,
    /// The bit of the feature's callback mask that makes the game ask.
    pub mask_bit: Option<u8>,
    pub purchase: Purchase,
    /// The one tile of a large house that it is for.
    pub tile: Option<HouseTile>,
    pub answer: Answer,
    /// What a number that it returns stands for.
    pub sort: Option<Sort>,
    /// What a number that it returns is measured in, or how it is put together.
    pub unit: Option<&'static str>,
    /// What the variables of [`Input::VARIABLES`] hold. `None` is always 0.
    pub inputs: [Option<Input>; 2],
    pub results: Results,
    pub kept: Kept,
    pub rounds: Option<Rounds>,
    /// When the game asks, if `purchase` does not tell.
    pub(super) stages: Option<&'static [Stage]>,
    pub since: Option<Version>,
    /// If nmlc writes it otherwise where the item answers apart before it is built.
    pub departure: Option<Departure>,
    pub dialect: Dialect,
    /// The patchpack asks only a NewGRF that has tested for this.
    pub enabled_by: Option<&'static str>,
    pub help: &'static str,
}

impl Callback {
    /// Whether nmlc answers it for what is built as well, although the game asks it only before that.
    pub fn is_answered_needlessly(&self) -> bool {
        self.purchase == Purchase::Also && self.stages() == [Stage::Menu]
    }

    pub fn stages(&self) -> &'static [Stage] {
        self.stages.unwrap_or(match self.purchase {
            Purchase::Never => &[Stage::Built],
            Purchase::Also | Purchase::Unless(_) => &[Stage::Built, Stage::Menu],
            Purchase::Only => &[Stage::Menu],
        })
    }
}

/// One of the two values that the game hands to a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// It follows the word "holds".
    pub help: &'static str,
    /// The constants that name its values.
    pub sort: Option<Sort>,
}

impl Input {
    pub const VARIABLES: [&str; 2] = ["extra_callback_info1", "extra_callback_info2"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Action 3's default.
    Default,
    /// This "cargo" of Action 3; FF is the purchase list.
    Slot(u8),
    /// The callback with this number; 0 is graphics.
    Callback(u16),
    /// A callback of the patchpack, whose number takes all 32 bits of the variable.
    WideCallback(u32),
    /// Callback 36 for this property.
    Property(u8),
    /// An industry's production, for this value of variable 18.
    Production(u8),
    Rotor,
    StationLayouts,
    PrepareLayout,
    Foundations,
    CustomSpriteSets,
    Bridge(super::BridgeEntry),
}

/// Whether the game asks before the thing is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    Never,
    Also,
    /// As `Also`, unless the block has the callback of this name.
    Unless(&'static str),
    Only,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseTile {
    North,
    East,
    West,
    South,
}

/// What the game expects back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Sprites or a layout.
    Graphics,
    /// A `produce` block.
    Production,
    Number,
    /// A length of 1 to 8, which is stored as 8 less it.
    Length,
    /// A string, or one of a few special numbers.
    Text,
    /// The game ignores the result.
    Anything,
}
