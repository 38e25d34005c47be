//! Looking inside a finished .grf.

pub mod decompile;
pub mod diff;
pub mod dump;
pub mod info;
pub mod preview;
pub mod recover;
pub mod render;
pub mod run;
pub mod snapshot;
