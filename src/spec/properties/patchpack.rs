//! The properties that only JGR's patchpack has.

use super::build::*;
use crate::spec::patchpack::{ROAD_STOP_PROPERTIES, test};
use crate::spec::{Aspect, Dialect, Encoding, Family, Feature, Layout, Property, StringRange};

type Text = &'static str;

/// Stands for a mapped property whose name is unknown, or whose value has the wrong length. The patchpack skips both.
pub static UNKNOWN_PROPERTY: Property = unnamed("", "mapped property", Layout::Bytes(0), "");

impl Feature {
    pub fn patchpack_properties(self) -> &'static [Property] {
        match self {
            Self::Stations => STATIONS,
            Self::Bridges => BRIDGES,
            Self::Globals => GLOBALS,
            Self::Signals => SIGNALS,
            Self::Objects => OBJECTS,
            Self::RailTypes => RAIL_TYPES,
            Self::RoadTypes => ROAD_TYPES,
            Self::TramTypes => TRAM_TYPES,
            Self::RoadStops => ROAD_STOPS,
            Self::NewLandscape => LANDSCAPE,
            _ => &[],
        }
    }

    /// The rows of plain OpenTTD, and then those of the patchpack.
    pub fn all_properties(self) -> impl Iterator<Item = &'static Property> {
        self.properties().chain(self.patchpack_properties())
    }

    /// As [`Feature::property`], but for either game.
    pub fn any_property(self, name: &str) -> Option<&'static [Property]> {
        let is_meant = |row: &&Property| row.name == name && row.encoding != Encoding::NfoOnly;
        self.property(name).or_else(|| self.patchpack_properties().iter().find(is_meant).map(std::slice::from_ref))
    }

    /// The names by which a NewGRF can map properties of this feature, each with its row.
    pub fn mapped_properties(self) -> impl Iterator<Item = (&'static str, &'static Property)> {
        let older = ROAD_STOP_PROPERTIES.iter().filter(move |_| self == Feature::RoadStops);
        let older = older.filter_map(move |&(name, number)| Some((name, self.property_by_number(number)?)));
        self.patchpack_properties().iter().filter_map(|row| Some((row.dialect.mapped_name()?, row))).chain(older)
    }
}

const fn sized(mapped: Text, name: Text, layout: Layout, help: Text) -> Property {
    Property { number: None, dialect: Dialect::Mapped(mapped), ..row(name, 0, layout, Encoding::Number, help) }
}

const fn small(mapped: Text, name: Text, help: Text) -> Property {
    sized(mapped, name, Layout::Byte, help)
}

const fn bytes(mapped: Text, name: Text, count: u16, help: Text) -> Property {
    sized(mapped, name, Layout::Bytes(count), help).encoded(Encoding::Array)
}

const fn unnamed(mapped: Text, name: Text, layout: Layout, help: Text) -> Property {
    sized(mapped, name, layout, help).encoded(Encoding::NfoOnly)
}

const fn of_style(row: Property) -> Property {
    row.is(Aspect::OfSignalStyle)
}

#[rustfmt::skip]
static STATIONS: &[Property] = &[
    unnamed("station_min_bridge_height", "minimum_bridge_height", Layout::Bytes(8), "For each tile type, how high a bridge above it must be; 0 allows none."),
    unnamed("station_disallowed_bridge_pillars", "disallowed_bridge_pillars", Layout::Bytes(8), "For each tile type, where the pillars of a bridge may not stand."),
];

#[rustfmt::skip]
static BRIDGES: &[Property] = &[
    // The patchpack also knows this one by a number, without a mapping.
    Property { number: Some(0x14), ..sized("bridge_menu_icon", "menu_icon", Layout::Dword, "The icon in the build window: a sprite's number, plus 65536 times that of a recolour sprite.") },
    bytes("bridge_pillar_flags", "pillar_flags", 12, "For each of the six middle pieces, where its pillars stand along x and along y, as bitmasks of BRIDGE_PILLAR_ constants.").bits_of(Family::Pillar),
    small("bridge_availability_flags", "availability_flags", "Who may not build it, as a bitmask of BRIDGE_AVAILABILITY_ constants.").bits_of(Family::BridgeAvailability).named(),
];

#[rustfmt::skip]
static GLOBALS: &[Property] = &[
    small("global_lighthouse_generate_amount", "lighthouse_generate_amount", "How many lighthouses a new map gets, from 0 for none to 255."),
    small("global_transmitter_generate_amount", "transmitter_generate_amount", "How many transmitters a new map gets, from 0 for none to 255."),
    sized("global_extra_station_names", "extra_station_name", Layout::Dword, "Adds a name for new stations: a string, and a bitmask of EXTRA_STATION_NAME_FLAG_ constants that says which may get it.").encoded(Encoding::FlaggedString).filled_by_game().is(Aspect::StationName),
    small("global_extra_station_names_probability", "extra_station_names_probability", "How often an extra name is used while the game's own are not used up, from 0 for never to 255 for always."),
    small("global_allow_rocks_in_desert", "allow_rocks_in_desert", "1 if rocks may lie in the desert."),
];

const PROGRAMMABLE: Text = "1 if its graphics also draw programmable pre-signals, as SIGNAL_TYPE_PROG.";
const NO_ENTRY: Text = "1 if its graphics also draw no-entry signals, as SIGNAL_TYPE_NO_ENTRY.";
const RESTRICTED: Text =
    "1 if its graphics show a routing restriction, which then sets bit 24 of extra_callback_info2.";
const RECOLOUR: Text = "1 if its graphics give a recolour sprite in register 256.";
const ASPECTS: Text = "How many aspects its signals have besides red and green, up to 6. They need realistic braking.";

#[rustfmt::skip]
static SIGNALS: &[Property] = &[
    small("signals_enable_programmable_signals", "enable_programmable_pre_signals", PROGRAMMABLE),
    small("signals_enable_no_entry_signals", "enable_no_entry_signals", NO_ENTRY),
    small("signals_enable_restricted_signals", "enable_restricted_signals", RESTRICTED),
    small("signals_enable_signal_recolour", "enable_signal_recolour", RECOLOUR),
    small("signals_extra_aspects", "extra_aspects", ASPECTS).range(0, 6),
    small("signals_no_default_style", "no_default_style", "1 if this NewGRF draws only its own styles, and leaves the game's usual signals alone."),
    small("signals_define_style", "define_style", "Starts a style, with the number that signal_style then has. The style_ properties after it are about this style.").is(Aspect::SignalStyle),
    of_style(sized("signals_style_name", "style_name", Layout::Word, "The style's name in the signal window.")).encoded(Encoding::String(StringRange::Persistent)).one_of(Family::String),
    of_style(small("signals_style_no_aspect_increase", "style_no_aspect_increase", "1 if the style's signals repeat the next signal's aspect, and add nothing to it.")),
    of_style(small("signals_style_always_reserve_through", "style_always_reserve_through", "1 if trains always reserve a path through the style's signals.")),
    of_style(small("signals_style_lookahead_extra_aspects", "style_lookahead_extra_aspects", "How many extra aspects a driver can read from the style's signals; 255 is no limit.")),
    of_style(small("signals_style_lookahead_single_signal_only", "style_lookahead_single_signal_only", "1 if a driver sees no further than the next signal, as with a shunting signal.")),
    of_style(sized("signals_style_semaphore_enabled", "style_semaphore_enabled", Layout::Dword, "The semaphores that the style has, as a bitmask of SIGNAL_TYPE_ constants.")).bits_of(Family::SignalType).named(),
    of_style(sized("signals_style_electric_enabled", "style_electric_enabled", Layout::Dword, "The light signals that the style has, as a bitmask of SIGNAL_TYPE_ constants.")).bits_of(Family::SignalType).named(),
    of_style(small("signals_style_opposite_side", "style_opposite_side", "1 if the style's signals stand on the other side of the track.")),
    of_style(small("signals_style_both_sides", "style_both_sides", "1 if the style's signals stand on both sides of the track.")),
    of_style(small("signals_style_combined_normal_shunt", "style_combined_normal_shunt", "1 if the style's signals also have a shunting aspect, whose number is 255.")),
    of_style(small("signals_style_realistic_braking_only", "style_realistic_braking_only", "1 if the style can be built only with realistic braking.")),
];

#[rustfmt::skip]
static OBJECTS: &[Property] = &[
    small("object_use_land_ground", "use_land_ground", "1 if the land's own ground is drawn in place of the layout's."),
    bytes("object_edge_foundation_mode", "edge_foundation_mode", 4, "For each of four views, the one edge that must be level: a DIAGDIR_ constant, joined by | to any OBJECT_EF_FLAG_ constants."),
    small("object_flood_resistant", "flood_resistant", "1 if water does not flood it."),
    small("object_viewport_map_tile_type", "map_tile_type", "What it looks like on maps, as an OBJECT_VIEWPORT_MAP_TILE_TYPE_ constant.").one_of(Family::MapTile).named(),
    sized("object_viewport_map_tile_subtype", "map_tile_subtype", Layout::Word, "For fields on maps, their kind. For trees, a TREE_GROUND_ constant, plus 16 times the ground's density, plus 256 times their number."),
];

#[rustfmt::skip]
static RAIL_TYPES: &[Property] = &[
    small("railtype_enable_programmable_signals", "enable_programmable_pre_signals", PROGRAMMABLE),
    small("railtype_enable_no_entry_signals", "enable_no_entry_signals", NO_ENTRY),
    small("railtype_enable_restricted_signals", "enable_restricted_signals", RESTRICTED),
    small("railtype_disable_realistic_braking", "disable_realistic_braking", "1 if its trains brake as in plain OpenTTD, whatever the game's setting."),
    small("railtype_enable_signal_recolour", "enable_signal_recolour", RECOLOUR),
    small("railtype_extra_aspects", "extra_aspects", ASPECTS).range(0, 6),
];

#[rustfmt::skip]
static ROAD_TYPES: &[Property] = &[
    small("roadtype_extra_flags", "roadtype_extra_flags", "Further options, as a bitmask of ROADTYPE_EXTRA_FLAG_ constants.").bits_of(Family::RoadExtraFlag).named(),
    small("roadtype_collision_mode", "roadtype_collision_mode", "Which vehicles block those on it, as a ROADTYPE_COLLISION_MODE_ constant.").one_of(Family::RoadCollision).named().range(0, 2),
];

#[rustfmt::skip]
static TRAM_TYPES: &[Property] = &[
    small("roadtype_extra_flags", "tramtype_extra_flags", "Further options, as a bitmask of TRAMTYPE_EXTRA_FLAG_ constants.").bits_of(Family::TramExtraFlag).named(),
    small("roadtype_collision_mode", "tramtype_collision_mode", "Which vehicles block those on it, as a TRAMTYPE_COLLISION_MODE_ constant.").one_of(Family::TramCollision).named().range(0, 2),
];

#[rustfmt::skip]
static ROAD_STOPS: &[Property] = &[
    bytes("roadstop_min_bridge_height", "minimum_bridge_height", 6, "For each of the six views, how high a bridge above it must be; 0 allows none."),
    bytes("roadstop_disallowed_bridge_pillars", "disallowed_bridge_pillars", 6, "For each of the six views, where the pillars of a bridge may not stand, as bitmasks of RST_BRIDGE_PILLAR_FLAG_ constants.").bits_of(Family::Pillar),
    Property { needs: Some((test::ROAD_STOPS, 6)), ..small("roadstop_height", "height", "How much room its picture needs in the build window, in steps of 8 pixels.") },
];

#[rustfmt::skip]
static LANDSCAPE: &[Property] = &[
    small("newlandscape_enable_recolour", "enable_recolour", RECOLOUR),
    small("newlandscape_enable_draw_snowy_rocks", "enable_draw_snowy_rocks", "1 if its graphics also draw the rocks that lie in snow."),
];
