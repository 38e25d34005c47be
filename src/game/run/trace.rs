//! What happens on the way to an answer.

use crate::game::GrfId;
use crate::graph::GroupId;
use crate::spec::Scope;

/// `depth` counts the procedures that are being called.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A question begins.
    Asked,
    Entered {
        grf: GrfId,
        group: GroupId<u32>,
        depth: u32,
    },
    Read(Read),
    /// It took the way out that is written at this offset. An Action 3 has no value, nor has a switch that read an
    /// unavailable variable.
    Chose {
        grf: GrfId,
        record: u32,
        at: u32,
        value: Option<u32>,
        depth: u32,
    },
}

/// Some bits of a variable that says something about the game. Registers and constants are none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Read {
    /// `None` for a global variable.
    pub scope: Option<Scope>,
    pub of_parent: bool,
    pub number: u8,
    pub parameter: u32,
    /// The bits that were used.
    pub field: u32,
    /// The whole variable; `None` if it is unavailable.
    pub value: Option<u32>,
    /// Some of the bits are neither given nor follow from what is.
    pub is_default: bool,
}
