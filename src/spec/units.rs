//! The units that can follow a number.

use super::{Quantity, Unit};

pub static UNITS: &[Unit] = &[
    Unit { name: "nfo", quantity: None, per_base: (1, 1), display: (1, 0) },
    unit("mph", Quantity::Speed, (3125, 1397), (1, 0)),
    Unit::KILOMETRES_AN_HOUR,
    unit("m/s", Quantity::Speed, (1, 1), (1831, 12)),
    unit("hp", Quantity::Power, (1, 1), (1, 0)),
    unit("kW", Quantity::Power, (2211, 2965), (6109, 13)),
    unit("hpM", Quantity::Power, (731, 721), (4153, 12)),
    unit("hpI", Quantity::Power, (1, 1), (1, 0)),
    unit("ton", Quantity::Weight, (1, 1), (1, 0)),
    unit("tons", Quantity::Weight, (1, 1), (1, 0)),
    unit("kg", Quantity::Weight, (1000, 1), (1000, 0)),
    unit("snow%", Quantity::SnowHeight, (255, 100), (1, 0)),
];

const fn unit(name: &'static str, quantity: Quantity, per_base: (u32, u32), display: (u32, u32)) -> Unit {
    Unit { name, quantity: Some(quantity), per_base, display }
}

impl Unit {
    pub const KILOMETRES_AN_HOUR: Unit = unit("km/h", Quantity::Speed, (18, 5), (103, 6));

    /// The number that players see for a speed in the game's own unit.
    pub fn shown_speed(&self, internal: i64) -> i64 {
        ((10 * internal * i64::from(self.display.0)) >> self.display.1).div_euclid(16)
    }

    pub fn named(name: &str) -> Option<&'static Unit> {
        UNITS.iter().find(|unit| unit.name == name)
    }
}
