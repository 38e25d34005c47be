//! What is computed and decided while the NewGRF loads: Actions D, 7, 9 and 10.

mod accumulation;
pub mod assignments;
mod conditions;
pub mod labels;
pub mod lifetimes;
mod named;
pub mod parameters;
mod retests;
