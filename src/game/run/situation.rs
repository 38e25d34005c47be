//! What the user says of the moment at which a question is asked.

use super::Question;
use crate::game::ItemId;
use crate::spec::{Date, Scope};

#[derive(Clone, Debug, Default)]
pub struct Situation {
    /// Of two for the same bits, the later counts.
    pub given: Vec<Given>,
    /// A vehicle stands at a station and loads.
    pub is_loading: bool,
}

/// The value of some bits of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Given {
    pub whose: Whose,
    pub number: u8,
    /// `None` is any.
    pub parameter: Option<u32>,
    pub field: u32,
    /// In their places.
    pub bits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// The item's. For a vehicle that is every part of the consist.
    Own,
    /// The parent's. For a vehicle that is the first of the consist.
    Parent,
}

/// What a picture knows of an item's place, which the model otherwise has only defaults for.
pub trait Surroundings: Sync {
    /// `position` is that of a part in its consist, and otherwise 0.
    fn variable(&self, question: &Question, scope: Scope, position: usize, number: u8, parameter: u32) -> Option<u32>;

    /// The industry or the airport that a tile belongs to.
    fn owner(&self) -> Option<ItemId> {
        None
    }

    /// Which sprite set a station shows, counted through those for little cargo and then those for lots.
    fn set(&self, _little: usize, _lots: usize) -> Option<usize> {
        None
    }
}

/// A variable's value, and which of its bits are only a default.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub bits: u32,
    pub assumed: u32,
}

impl Value {
    pub fn known(bits: impl Into<u32>) -> Value {
        Value { bits: bits.into(), assumed: 0 }
    }

    pub fn assumed(bits: impl Into<u32>) -> Value {
        Value { bits: bits.into(), assumed: u32::MAX }
    }

    /// A value that follows from this one.
    pub fn map(self, step: impl FnOnce(u32) -> u32) -> Value {
        Value { bits: step(self.bits), assumed: if self.assumed & 0xFFFF == 0 { 0 } else { u32::MAX } }
    }
}

impl Situation {
    const DATE: u8 = 0x23;
    const YEAR: u8 = 0x24;

    /// Today, if the date or the year is given. The other variables of the calendar follow from it.
    pub(super) fn date(&self) -> Option<u32> {
        self.given.iter().rev().filter(|given| given.field == u32::MAX).find_map(|given| match given.number {
            Self::DATE => Some(given.bits),
            Self::YEAR => Date::start_of(given.bits.into()).days().map(|days| days as u32),
            _ => None,
        })
    }

    #[inline]
    pub(super) fn apply(&self, value: Value, is_meant: impl Fn(Whose) -> bool, number: u8, parameter: u32) -> Value {
        let fits = |given: &&Given| {
            given.number == number && given.parameter.is_none_or(|only| only == parameter) && is_meant(given.whose)
        };
        self.given.iter().filter(fits).fold(value, |value, given| Value {
            bits: value.bits & !given.field | given.bits,
            assumed: value.assumed & !given.field,
        })
    }
}
