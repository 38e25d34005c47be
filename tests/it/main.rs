//! The integration tests: one binary, a module an area.

mod lang;
mod preprocess;
mod spec;
mod sprites;
