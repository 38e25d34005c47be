//! The integration tests: one binary, a module an area.

mod editor;
mod explain;
mod fix;
mod folder;
mod format;
mod guide;
mod inspect;
mod lang;
mod layout;
mod lint;
mod nml;
mod optimise;
mod preprocess;
mod project;
mod render;
mod run;
mod seeds;
mod setup;
mod spec;
mod sprites;
mod tables;
mod tiles;
mod translations;
