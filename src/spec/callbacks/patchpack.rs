//! The callbacks that only JGR's patchpack asks.

use super::build::*;
use crate::spec::{Answer, Callback, Dialect, Family, Feature, Purchase, Results, Role};

impl Feature {
    pub fn patchpack_callbacks(self) -> &'static [Callback] {
        match self {
            Self::Ships => SHIPS,
            Self::Signals | Self::NewLandscape => GRAPHICS,
            Self::Towns => TOWNS,
            _ => &[],
        }
    }

    /// The one of those that has this number.
    pub fn patchpack_callback(self, number: u32) -> Option<&'static Callback> {
        self.patchpack_callbacks().iter().find(|row| match row.role {
            Role::Callback(own) => u32::from(own) == number,
            role => role == Role::WideCallback(number),
        })
    }

    /// The rows of plain OpenTTD, and then those of the patchpack.
    pub fn all_callbacks(self) -> impl Iterator<Item = &'static Callback> {
        self.callbacks().chain(self.patchpack_callbacks())
    }

    /// As [`Feature::callback`], but for either game.
    pub fn any_callback(self, name: &str) -> Option<&'static [Callback]> {
        let added = || self.patchpack_callbacks().iter().find(|row| row.name == name).map(std::slice::from_ref);
        self.callback(name).or_else(added)
    }
}

const fn added(enabled_by: Option<&'static str>, row: Callback) -> Callback {
    Callback { dialect: Dialect::Patchpack, enabled_by, ..row }
}

static GRAPHICS: &[Callback] = &[added(None, DEFAULT)];

#[rustfmt::skip]
static SHIPS: &[Callback] = &[
    added(Some("multi_part_ships"), number("articulated_part", 0x16, "The ship for each further cargo hold, until CB_RESULT_NO_MORE_ARTICULATED_PARTS.")).bit(4).purchase(Purchase::Also).one_of(Family::PartResult),
    added(None, row("refit_part_name", Role::WideCallback(0xEC00_8002), Answer::Text, "The name of a cargo hold in the refit window. The low byte of extra_callback_info1 says which, from 0.")).giving(Results::TEXT).one_of(Family::TextResult),
];

#[rustfmt::skip]
static TOWNS: &[Callback] = &[
    added(Some("town_zone_callback"), row("town_zone", Role::WideCallback(0xEC00_8001), Answer::Number, "Sets the sizes of a town's five zones: store the square of each radius in registers 256 to 260, and return 0.")),
];
