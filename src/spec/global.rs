//! What can be read while the NewGRF loads.

use super::{Dialect, Family, Sort};

#[derive(Debug)]
pub struct Global {
    pub name: &'static str,
    pub source: Source,
    pub writable: bool,
    pub sort: Option<Sort>,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// All of this parameter or Action 7 variable.
    Dword(u8),
    Byte(u8),
    SignedByte(u8),
    /// (variable, bit)
    Bit(u8, u8),
    /// Bits of one of Action D's patch variables, plus a number; as an exponent of 2 if `exponent`.
    Patch {
        number: u8,
        first_bit: u8,
        bits: u8,
        plus: i32,
        exponent: bool,
    },
    /// This bit of variable 85.
    Flag(u8),
    /// Two bits of variable 85 as a number, from this one up.
    FlagPair(u8),
}

#[derive(Debug)]
pub struct Constant {
    pub name: &'static str,
    pub value: i32,
    pub family: Family,
    /// It has a bit for each of some members of its family, as `ALL_CLIMATES` has.
    pub is_mask: bool,
    pub replaced_by: Option<&'static str>,
    /// Empty where its name and its family say all. See [`Constant::meaning`].
    pub(super) help: &'static str,
    pub dialect: Dialect,
}

impl Constant {
    pub fn sort(&self) -> Sort {
        if self.is_mask { Sort::Mask(self.family) } else { Sort::One(self.family) }
    }
}
