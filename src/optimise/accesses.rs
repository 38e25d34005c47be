//! Which parameters an action reads and writes while the NewGRF loads.

use crate::graph::Node;
use crate::grf::actions::{Action, Calculation};
use crate::spec::Operation;
use crate::spec::parameter::{FIRST_VARIABLE, PATCH_VARIABLES};

/// A bit for each parameter.
pub type Parameters = u128;
pub const ALL: Parameters = Parameters::MAX;

/// None for one of the game's variables.
pub fn only(parameter: u8) -> Parameters {
    if parameter < FIRST_VARIABLE { 1 << parameter } else { 0 }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Accesses {
    pub reads: Parameters,
    /// Those that it may change.
    pub writes: Parameters,
}

impl Accesses {
    pub fn of(node: &Node) -> Accesses {
        let is_patched = !node.fills.is_empty();
        let (reads, writes) = match node.action() {
            Some(Action::Calculate(_)) if is_patched => (ALL, ALL),
            Some(Action::Skip(_) | Action::Patch(_) | Action::Message(_)) if is_patched => (ALL, 0),
            Some(Action::Calculate(action)) => {
                let target = only(action.target.byte());
                let reads = match action.data {
                    Some(data) if action.is_special() && data.value == PATCH_VARIABLES => 0,
                    // A request for ids reads its target, and the id of another NewGRF may be the file's own.
                    Some(data) if action.is_special() && data.byte() == 0xFF => target,
                    _ if action.is_special() => ALL,
                    _ => action.read().iter().fold(0, |all, source| all | only(source.byte())),
                };
                (reads | if always_writes(action) { 0 } else { target }, target)
            }
            Some(Action::Skip(skip)) => (only(skip.parameter.byte()), 0),
            Some(Action::Patch(patches)) => {
                let each =
                    patches.iter().flat_map(|it| (0..it.size.value.div_ceil(4)).map(|at| it.parameter.value + at));
                (each.fold(0, |all, parameter| all | only(parameter.min(0xFF) as u8)), 0)
            }
            Some(Action::Message(message)) => (message.parameters.iter().fold(0, |all, it| all | only(it.byte())), 0),
            _ => (0, 0),
        };
        Accesses { reads, writes }
    }
}

pub fn always_writes(action: &Calculation) -> bool {
    let asks_for_ids = action.is_special() && action.data.is_some_and(|data| data.value != PATCH_VARIABLES);
    !action.only_if_unset && !asks_for_ids && Operation::from_number(action.operation.value).is_some()
}
