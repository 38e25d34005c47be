//! The units that can follow a number.

use super::{Encoding, Feature, Property, Quantity, Role, Unit};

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
        let (shown, per_internal) = self.shown_per_internal_speed();
        (internal * i64::from(shown)).div_euclid(per_internal.into())
    }

    /// Players see the first number, rounded down, for the second in the game's own unit.
    pub fn shown_per_internal_speed(&self) -> (i32, i32) {
        (5 * self.display.0 as i32, 8 << self.display.1)
    }

    pub fn named(name: &str) -> Option<&'static Unit> {
        UNITS.iter().find(|unit| unit.name == name)
    }
}

impl Feature {
    /// The property of this quantity that a callback can change, in the steps that the callback's result has.
    pub fn changeable(self, quantity: Quantity) -> Option<Property> {
        let is_changed = |number| self.callbacks().any(|callback| callback.role == Role::Property(number));
        let row = self.properties().find(|row| row.quantity == Some(quantity) && row.number.is_some_and(is_changed))?;
        let step = if row.encoding == Encoding::QuarterSpeed { 4 } else { 1 };
        let internal_speed = row.internal_speed.map(|(multiplier, divisor)| (step * multiplier, divisor));
        Some(Property { scale: (row.scale.0, step * row.scale.1), internal_speed, ..*row })
    }
}
