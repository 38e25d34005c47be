//! What JGR's patchpack needs: Action 14s that give numbers to its named things, and skips that keep those from
//! other games.

mod guards;
mod mappings;
mod properties;

pub use mappings::Mappings;
