//! Looking inside a finished .grf.

pub mod decompile;
pub mod dump;
