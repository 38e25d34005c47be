//! The integration tests: one binary, a module an area.

mod lang;
mod spec;
mod sprites;
