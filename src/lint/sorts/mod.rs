//! Finds numbers that stand for something else than their place takes: a bit's number for a mask, a year for a date.
//!
//! The model has folded every constant into a bare number, so this reads the tree, and asks the model only what each
//! place is.

mod expressions;
mod names;
mod places;

use super::Subject;
use crate::nml::syntax::tree::ExprId;
use crate::source::Span;
use crate::spec::{Constant, Family, Sort};

/// What the source says that a number stands for.
#[derive(Clone, Copy)]
pub struct Found {
    pub sort: Sort,
    /// The built-in constant that tells; `None` for a variable or a function.
    pub constant: Option<&'static Constant>,
}

pub struct Mismatch {
    pub expr: ExprId,
    pub fault: Fault,
}

pub enum Fault {
    /// `bits` are the operands that number bits. `bitmask` around them mends it if `is_mendable`.
    BitForMask {
        family: Family,
        bits: Vec<ExprId>,
        is_mendable: bool,
    },
    /// `bitmask` is the call of that function in which it stands.
    MaskForBit {
        family: Family,
        bitmask: Option<ExprId>,
    },
    /// Nothing is due where the place takes a plain number.
    OtherFamily {
        found: Found,
        due: Option<Sort>,
    },
    /// `day` is the month and day that the author must have meant.
    YearForDate {
        year: Option<i32>,
        day: Option<(u8, u8)>,
    },
    DateForYear,
    /// The name means a variable here, and not what the author defined at this place.
    Hidden {
        definition: Span,
    },
}

pub fn mismatches(subject: &Subject) -> Vec<Mismatch> {
    let mut reader = expressions::Reader::new(subject);
    places::read_all(subject, &mut reader);
    reader.mismatches
}

impl Found {
    /// How a message names an expression: as it is written, and with the constant that stands behind the author's own.
    pub fn spelled(self, written: &str) -> String {
        match self.constant.filter(|constant| !written.contains(constant.name)) {
            Some(constant) => format!("`{written}`, by way of `{}`,", constant.name),
            None => format!("`{written}`"),
        }
    }
}
