//! The numbers that a callback may give.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug)]
pub struct Results {
    pub valid: &'static [RangeInclusive<u16>],
    /// What is valid before GRF version 8, if that differs.
    pub before_8: Option<&'static Results>,
    /// Each of these starts a run of 0x400 results that stand for the strings from 0xD000.
    pub strings: &'static [u16],
    /// The game takes any result whose low byte is FF for the end of a list.
    pub ends_at_ff: bool,
    /// The game reads a sign in it.
    pub is_signed: bool,
    pub otherwise: Otherwise,
}

/// What the game does with a result that is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Otherwise {
    ShowsError,
    KeepsLowByte,
    Refuses,
    Ignores,
}

impl Results {
    /// A result has 15 bits.
    pub const MOST: u16 = 0x7FFF;
    pub const STRINGS_IN_RUN: u16 = 0x400;

    pub const ANY: Results = Results::of(&[0..=Self::MOST]);
    pub const SIGNED: Results = Results { is_signed: true, ..Self::ANY };
    pub const BOOLEAN: Results = Results::of(&[0..=1]).since_8();
    pub const BYTE: Results = Results::of(&[0..=0xFF]);
    pub const CUT_TO_BYTE: Results = Self::BYTE.or(Otherwise::KeepsLowByte);
    /// As the file has it: 8 less the length.
    pub const LENGTH: Results = Results::of(&[0..=7]).since_8();
    pub const CARGO: Results = Results { ends_at_ff: true, ..Self::BYTE.since_8() };
    pub const TEXT: Results = Results::text(&[0..=0x400, 0x40F..=0x40F]);
    pub const LOCATION: Results = Results::text(&[0..=0x408, 0x40F..=0x40F]).or(Otherwise::Refuses);
    pub const START_STOP: Results = Results::text(&[0..=0x401, 0x40F..=0x40F]).or(Otherwise::Refuses).since_8();
    pub const ATTACH: Results =
        Results::text(&[0..=0x402, 0x40F..=0x40F]).or(Otherwise::Refuses).before_8(&Results::BYTE);
    pub const SUBTYPE_TEXT: Results = Self::TEXT.before_8(&Results::of(&[0..=0x400, 0x40F..=0x40F]));
    pub const CARGO_SUFFIX: Results =
        Results { strings: &[0, 0x800], ..Results::of(&[0..=0x401, 0x40E..=0x40F, 0x800..=0xBFF]) }
            .before_8(&Results { ends_at_ff: true, ..Results::of(&[0..=0x3FF]) });

    pub(super) const fn of(valid: &'static [RangeInclusive<u16>]) -> Results {
        let otherwise = Otherwise::ShowsError;
        Results { valid, before_8: None, strings: &[], ends_at_ff: false, is_signed: false, otherwise }
    }

    const fn text(valid: &'static [RangeInclusive<u16>]) -> Results {
        Results { strings: &[0], ..Results::of(valid) }
    }

    pub(super) const fn or(self, otherwise: Otherwise) -> Results {
        Results { otherwise, ..self }
    }

    const fn before_8(self, old: &'static Results) -> Results {
        Results { before_8: Some(old), ..self }
    }

    /// In older GRF versions, every number means something.
    pub(super) const fn since_8(self) -> Results {
        self.before_8(&Results::ANY)
    }

    pub fn in_version(&self, grf_version: u8) -> &Results {
        self.before_8.filter(|_| grf_version < 8).unwrap_or(self)
    }

    pub fn takes(&self, result: u16) -> bool {
        self.valid.iter().any(|range| range.contains(&result)) || self.ends_at_ff && result & 0xFF == 0xFF
    }

    /// Which of the strings from 0xD000 a result stands for.
    pub fn string(&self, result: u16) -> Option<u16> {
        self.strings.iter().find_map(|&first| result.checked_sub(first).filter(|&index| index < Self::STRINGS_IN_RUN))
    }
}
