//! The properties of canals and badges.

use super::build::*;
use crate::spec::{Encoding, Layout, Property};

#[rustfmt::skip]
pub static CANALS: &[&[Property]] = &[&[
    byte("graphic_flags", 0x09, "Whether its sprites start with an extra one for flat ground, as a bitmask."),
]];

#[rustfmt::skip]
pub static BADGES: &[&[Property]] = &[&[
    row("label", 0x08, Layout::Text, Encoding::Text, "The text by which NewGRFs know it, as \"class/name\".").required(),
    dword("flags", 0x09, "Options for how it is copied and listed, as a bitmask of BADGE_FLAG_ constants."),
    item_name("The name that players see."),
]];
