//! The callbacks that had numbers of their own before GRF version 8.

use super::build::number;
use crate::spec::{Answer, Callback, Family, Feature};

static LENGTH: [Callback; 1] = [number("length", 0x11, "The length in eighths of a full vehicle, from 1 to 8.")
    .bit(1)
    .answered_by(Answer::Length)
    .one_of(Family::Length)];
/// The game asks a road vehicle whatever its mask says.
static ROAD_LENGTH: [Callback; 1] = [Callback { mask_bit: None, ..LENGTH[0] }];
static LOADING_SPEED: [Callback; 1] =
    [number("loading_speed", 0x12, "How many units of cargo are moved in each step of loading.").bit(2)];

impl Feature {
    /// The rows of this name in a `graphics` block of a NewGRF of this GRF version.
    pub fn callback_in(self, grf_version: u8, name: &str) -> Option<&'static [Callback]> {
        let rows = self.callback(name)?;
        let length = if self == Feature::RoadVehicles { &ROAD_LENGTH } else { &LENGTH };
        let old = [length, &LOADING_SPEED].into_iter().find(|old| grf_version < 8 && old[0].name == name);
        Some(old.map_or(rows, |old| old))
    }
}
