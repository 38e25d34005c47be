//! The NewGRF file: its records, its pictures and its containers. Both front ends lower to this.

pub mod actions;
mod art;
pub(crate) mod container;
mod contents;
mod pictures;
mod program;
pub mod read;
mod sounds;
pub mod sprite;
mod sprite_ids;
mod strip;
mod write;
mod write_inline;

pub use art::{Area, Art, Cut, CutFlags, Depth, Dialect, Mask, Remap, Sheet, SheetId, Zoom};
pub use container::Container;
pub use contents::{DOS_ONLY, check_recolouring, recolour_table};
pub use pictures::{Appearance, Drawings, Picture, PictureOptions, Pictures, SheetMemory};
pub use program::{Program, Record, Sound};
pub use sounds::Sounds;
pub use sprite::Effort;
pub use sprite_ids::SpriteIds;
pub use strip::strip;
pub use write::{Encoded, WriteOptions, write};
