//! What is wrong with a NewGRF, as far as loading it tells.

use super::GrfId;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Complaint {
    pub fault: Fault,
    pub grf: GrfId,
    pub place: Place,
    /// The game disables the NewGRF for it.
    pub is_fatal: bool,
    pub text: String,
}

/// Some bytes of a record, or all of it if they are none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub record: usize,
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// The bytes are wrong in every game, so it needs no game to tell.
    Malformed,
    /// No Action 2 or sprite set has the id in this game, though one may in another.
    UndefinedId,
    /// It came with a later release than the game's.
    TooNew,
    IdBeyondLimit,
    /// An item lacks the property that brings it into being, and that is fatal.
    MissingProperty,
    /// The same, where the game only ignores the item's other properties.
    NeverDefined,
    /// The same, where the item gets that property later.
    DefinedLate,
    /// Something other than a property is for an item that does not exist.
    UndefinedItem,
    /// An Action 3 names no Action 2 as its default, since it has none to give.
    NoDefault,
    /// The number of a sprite set is so high that the game reads it as a callback's result.
    SetAsResult,
    OutOfRange,
    TooHeavy,
    RepeatedTile,
    InvalidHouse,
    VariantLoop,
    UnknownGrammar,
    /// A station has one of the game's sprites that the rail type turns into another.
    ShiftedSprite,
    /// Any other reason for which the game disables the NewGRF.
    Refused,
    /// Anything else that the game drops, or replaces with a default.
    Ignored,
}
