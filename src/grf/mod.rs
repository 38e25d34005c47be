//! The NewGRF file: its records, its pictures and its containers. Both front ends lower to this.

mod art;
mod program;

pub use art::{Area, Art, Cut, CutFlags, Depth, Mask, Sheet, SheetId, Zoom};
pub use program::{Program, Record, Sound};
