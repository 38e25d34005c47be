//! A compiler, linter and toolbox for OpenTTD NewGRFs. `docs/architecture.md` is the map.

// The library that `docs/inspect.md` describes.
pub mod graph;
pub mod grf;
pub mod inspect;

// Only the program, the tests, the benchmark and the fuzz targets call these, so they can change at any time.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod diagnostics;
#[doc(hidden)]
pub mod driver;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod image;
#[doc(hidden)]
pub mod lang;
#[doc(hidden)]
pub mod lint;
#[doc(hidden)]
pub mod nfo;
#[doc(hidden)]
pub mod nml;
#[doc(hidden)]
pub mod preprocess;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod spec;
#[doc(hidden)]
pub mod tiles;

mod lsp;
mod optimise;
