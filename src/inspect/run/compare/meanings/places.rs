//! The places in which a switch can leave a value.

use crate::graph::{Operand, Term};
use crate::spec::{Operator, RESULT_REGISTERS, special};

/// Where a value waits between groups.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Register(u8),
    LastValue,
    /// All that the game itself reads, as one value: the registers from 0x100 on, lasting storage, and which random bits
    /// are to be drawn again.
    Outside,
}

/// The places that a group may change. Any switch changes the last value.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    registers: [u128; 2],
    outside: bool,
}

impl Changes {
    pub const ALL: Changes = Changes { registers: [u128::MAX; 2], outside: true };

    pub fn has(self, place: Place) -> bool {
        match place {
            Place::Register(number) => self.registers[usize::from(number >> 7)] >> (number & 0x7F) & 1 != 0,
            Place::LastValue => true,
            Place::Outside => self.outside,
        }
    }

    pub fn add(&mut self, place: Place) {
        match place {
            Place::Register(number) => self.registers[usize::from(number >> 7)] |= 1 << (number & 0x7F),
            Place::LastValue => {}
            Place::Outside => self.outside = true,
        }
    }

    pub fn include(&mut self, other: Changes) {
        self.registers = [0, 1].map(|half| self.registers[half] | other.registers[half]);
        self.outside |= other.outside;
    }
}

/// Where a term stores to. The inner `None` is for a register whose number is calculated.
pub fn stored_by(term: &Term<u32>) -> Option<Option<Place>> {
    match (term.operator, term.operand, term.adjust) {
        (Operator::StorePerm, ..) => Some(Some(Place::Outside)),
        (Operator::StoreTemp, Operand::Variable(special::CONSTANT, _), None) => {
            let number = u32::MAX >> term.shift & term.mask;
            Some(Some(if number < RESULT_REGISTERS as u32 { Place::Register(number as u8) } else { Place::Outside }))
        }
        (Operator::StoreTemp, ..) => Some(None),
        _ => None,
    }
}
