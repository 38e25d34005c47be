//! What is computed and decided while the NewGRF loads: Actions D, 7, 9 and 10.

pub mod assignments;
mod conditions;
pub mod labels;
pub mod parameters;
