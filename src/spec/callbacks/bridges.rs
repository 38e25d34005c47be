//! The entries of a bridge's `graphics` block. They fill its tables when the NewGRF loads; the game asks nothing later.

use super::build::row;
use crate::spec::BridgePart::{self, *};
use crate::spec::BridgeTrack::{self, *};
use crate::spec::{Answer, BridgeEntry, Callback, Role};

const fn part(name: &'static str, part: BridgePart, track: Option<BridgeTrack>, help: &'static str) -> Callback {
    row(name, Role::Bridge(BridgeEntry::Part(part, track)), Answer::Graphics, help)
}

#[rustfmt::skip]
pub static BRIDGES: &[&[Callback]] = &[&[
    part("back", Back, None, "The deck and the far side, along x and along y; or an array of these for the six middle pieces."),
    part("front", Front, None, "The near side, which covers vehicles; written like `back`."),
    part("pillars", Pillars, None, "One height level of a pillar; written like `back`."),
    part("head", Head, None, "Eight sprites: the level heads that lead SW, SE, NE and NW, then the four rising ones."),
    row("palette", Role::Bridge(BridgeEntry::Palette), Answer::Graphics, "A recolour sprite for all its parts."),
    part("rail_back", Back, Some(Rail), "As `back`, when it carries rail."),
    part("rail_front", Front, Some(Rail), "As `front`, when it carries rail."),
    part("rail_pillars", Pillars, Some(Rail), "As `pillars`, when it carries rail."),
    part("rail_head", Head, Some(Rail), "As `head`, when it carries rail."),
    part("road_back", Back, Some(Road), "As `back`, when it carries a road or trams."),
    part("road_front", Front, Some(Road), "As `front`, when it carries a road or trams."),
    part("road_pillars", Pillars, Some(Road), "As `pillars`, when it carries a road or trams."),
    part("road_head", Head, Some(Road), "As `head`, when it carries a road or trams."),
    part("monorail_back", Back, Some(Monorail), "As `back`, when it carries monorail."),
    part("monorail_front", Front, Some(Monorail), "As `front`, when it carries monorail."),
    part("monorail_pillars", Pillars, Some(Monorail), "As `pillars`, when it carries monorail."),
    part("monorail_head", Head, Some(Monorail), "As `head`, when it carries monorail."),
    part("maglev_back", Back, Some(Maglev), "As `back`, when it carries maglev."),
    part("maglev_front", Front, Some(Maglev), "As `front`, when it carries maglev."),
    part("maglev_pillars", Pillars, Some(Maglev), "As `pillars`, when it carries maglev."),
    part("maglev_head", Head, Some(Maglev), "As `head`, when it carries maglev."),
]];
