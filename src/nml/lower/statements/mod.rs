//! The statements that are not about an item's properties or graphics.

mod bridge_tables;
mod bridges;
mod globals;
pub mod header;
mod messages;
mod nfo;
mod old_languages;
mod replacements;
mod snowline;
mod sounds;
mod tables;
pub mod town_names;
