//! A compiler, linter and toolbox for OpenTTD NewGRFs. `docs/architecture.md` is the map.

pub mod cli;
pub mod diagnostics;
pub mod driver;
pub mod game;
pub mod graph;
pub mod grf;
pub mod image;
pub mod inspect;
pub mod lang;
pub mod lint;
pub mod lsp;
pub mod nfo;
pub mod nml;
pub mod preprocess;
pub mod source;
pub mod spec;
pub mod tiles;
