//! JGR's patchpack: how a NewGRF asks for its additions, and what it calls them.
//!
//! Its properties, variables, callbacks and constants are rows beside the game's own, each kind in a `patchpack.rs`.

use super::{Feature, Scope, Version};

/// Which game knows a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    /// Only the patchpack, by the row's own number.
    Patchpack,
    /// Only the patchpack, by this name. The NewGRF chooses a number, and ties it to the name in an Action 14.
    Mapped(&'static str),
}

impl Dialect {
    pub fn is_plain(self) -> bool {
        self == Dialect::Plain
    }

    pub fn mapped_name(self) -> Option<&'static str> {
        if let Dialect::Mapped(name) = self { Some(name) } else { None }
    }
}

pub const NAME: &str = "JGR's patchpack";

/// The game that a NewGRF is for, as `--openttd` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    Plain(Version),
    Patchpack,
}

impl std::str::FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Release, String> {
        if ["jgrpp", "jgr", "patchpack"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(Release::Patchpack);
        }
        text.parse().map(Release::Plain).map_err(|complaint| format!("{complaint}, nor `jgrpp` for {NAME}"))
    }
}

/// A switch reads this variable in place of a mapped one, and its shift and mask tell which. Plain OpenTTD gives 0.
pub const MAPPED_VARIABLE: u8 = 0x11;

/// While loading, a test that has passed sets a bit of this variable, whose low bits tell the platform.
pub const TEST_BITS: u8 = 0x9D;
/// A mapping that has succeeded can set a bit of this variable, whose low bits tell the palette.
pub const MAPPING_BITS: u8 = 0x8D;
/// The bits of those two variables that a NewGRF may use.
pub const FREE_BITS: std::ops::RangeInclusive<u8> = 4..=31;
/// In an Action 7 or 9, this variable equals each value that a passed test has named.
pub const TEST_VALUES: u8 = 0x91;

/// The type of an Action 2 whose next byte says what it is.
pub const EXTENDED_GROUP: u8 = 0x87;

/// The id that NML gives to an item whose graphics are for the feature as a whole.
pub const GENERIC_CALLBACK: i32 = -2;

/// The highest id of a bridge.
pub const LAST_BRIDGE: u32 = 15;

/// It stands for any property, which its value then names by a longer number.
pub const ANY_PROPERTY: &str = "id_extension";

/// The names of the tests that grfc writes by itself.
pub mod test {
    pub const PROPERTY_MAPPING: &str = "property_mapping";
    pub const SPRITE_MAPPING: &str = "action5_type_id_mapping";
    pub const FEATURE_MAPPING: &str = "feature_id_mapping";
    pub const EXTENDED_GROUPS: &str = "more_varaction2_types";
    pub const MORE_OBJECTS: &str = "more_objects_per_grf";
    pub const ROAD_STOPS: &str = "road_stops";
    /// Testing for this makes the patchpack read the ids of Action 2s as extended bytes.
    pub const MORE_GROUP_IDS: &str = "more_action2_ids";

    /// Those that tell whether mappings work at all, in the order of the bits that NML gives them.
    pub const MECHANISMS: [&str; 3] = [PROPERTY_MAPPING, SPRITE_MAPPING, FEATURE_MAPPING];
}

/// Every name that a NewGRF can test for.
#[rustfmt::skip]
pub static TESTS: &[&str] = &[
    "feature_test", "variable_mapping", test::PROPERTY_MAPPING, test::SPRITE_MAPPING, test::FEATURE_MAPPING,
    test::EXTENDED_GROUPS, test::MORE_OBJECTS, test::ROAD_STOPS, test::MORE_GROUP_IDS,
    "more_bridge_types", "more_stations_per_grf", "multi_part_ships", "new_landscape",
    "town_feature", "town_uncapped_variables", "town_zone_callback",
    "action0_bridge_availability_flags", "action0_bridge_pillar_flags", "action0_bridge_prop14",
    "action0_global_allow_rocks_in_desert", "action0_global_default_object_generate_amount",
    "action0_global_extra_station_names",
    "action0_object_edge_foundation_mode", "action0_object_flood_resistant", "action0_object_use_land_ground",
    "action0_object_viewport_map_tile_type",
    "action0_railtype_disable_realistic_braking", "action0_railtype_extra_aspects", "action0_railtype_no_entry_signals",
    "action0_railtype_programmable_signals", "action0_railtype_recolour", "action0_railtype_restricted_signals",
    "action0_roadtype_collision_mode", "action0_roadtype_extra_flags",
    "action0_signals_extra_aspects", "action0_signals_no_entry_signals", "action0_signals_programmable_signals",
    "action0_signals_recolour", "action0_signals_restricted_signals", "action0_signals_style",
    "action0_station_disallowed_bridge_pillars", "action0_station_min_bridge_height", "action0_station_prop1B",
    "action3_signals_custom_signal_sprites",
    "action5_misc_gui", "action5_no_entry_signals", "action5_programmable_signals", "action5_road_waypoints",
    "varaction2_airporttiles_airport_info", "varaction2_house_uncapped_building_counts",
    "varaction2_railtype_adjacent_crossing", "varaction2_railtype_signal_context", "varaction2_railtype_signal_side",
    "varaction2_railtype_signal_vertical_clearance",
    "varaction2_signals_signal_context", "varaction2_signals_signal_side", "varaction2_signals_signal_vertical_clearance",
    "varaction2_station_station_nearby_info_v2", "varaction2_station_var42", "varaction2_towns_town_xy",
];

/// The patchpack had road stops before OpenTTD did, and still knows their properties by these names.
#[rustfmt::skip]
pub(super) static ROAD_STOP_PROPERTIES: &[(&str, u8)] = &[
    ("roadstop_class_id", 0x08), ("roadstop_stop_type", 0x09), ("roadstop_stop_name", 0x0A),
    ("roadstop_class_name", 0x0B), ("roadstop_draw_mode", 0x0C), ("roadstop_random_trigger_cargoes", 0x0D),
    ("roadstop_animation_info", 0x0E), ("roadstop_animation_speed", 0x0F), ("roadstop_animation_triggers", 0x10),
    ("roadstop_callback_mask", 0x11), ("roadstop_general_flags", 0x12), ("roadstop_cost_multipliers", 0x15),
];

/// The variables that can be mapped, and that NML has no name for or reads by a number.
#[rustfmt::skip]
static OTHER_VARIABLES: &[(Scope, &[&str])] = &[
    (Scope::Stations, &["station_station_info_nearby_tiles_v2"]),
    (Scope::Houses, &["house_same_class_map_count", "house_same_class_town_count"]),
    (Scope::RoadStops, &[
        "roadstop_view", "roadstop_type", "roadstop_terrain_type", "roadstop_road_type", "roadstop_tram_type",
        "roadstop_town_zone", "roadstop_town_distance_squared", "roadstop_company_info", "roadstop_animation_frame",
        "roadstop_animation_frame_nearby_tiles", "roadstop_land_info_nearby_tiles",
        "roadstop_road_stop_info_nearby_tiles", "roadstop_road_stop_grfid_nearby_tiles",
    ]),
    (Scope::NewLandscape, &[
        "newlandscape_terrain_type", "newlandscape_tile_slope", "newlandscape_tile_height", "newlandscape_tile_hash",
        "newlandscape_landscape_type", "newlandscape_ground_info", "newlandscape_land_info_nearby_tiles",
    ]),
];

impl Scope {
    /// Whether only the patchpack has it. No plain source has such a switch, so its variables need not give way to
    /// the author's names.
    pub fn is_patchpacks(self) -> bool {
        matches!(self, Scope::Signals | Scope::NewLandscape)
    }

    /// The names by which a NewGRF can map variables of this scope. Some come more than once.
    pub fn mapped_names(self) -> impl Iterator<Item = &'static str> {
        let others = OTHER_VARIABLES.iter().filter(move |(scope, _)| *scope == self).flat_map(|(_, names)| *names);
        self.patchpack_variables().filter_map(|row| row.dialect.mapped_name()).chain(others.copied())
    }
}

impl Feature {
    /// The name by which a NewGRF can give this feature a number.
    pub fn mapped_name(self) -> Option<&'static str> {
        if self == Feature::RoadStops { Some(test::ROAD_STOPS) } else { self.info().dialect.mapped_name() }
    }

    /// Whether the patchpack takes no notice of an item's id, so that all `item` blocks are about the same thing.
    pub fn has_one_item(self) -> bool {
        matches!(self, Feature::Globals | Feature::Signals | Feature::Towns)
    }

    /// For a feature whose ids older versions of the patchpack read as one byte: the test that those pass.
    pub fn narrow_id_test(self) -> Option<(&'static str, [u16; 2])> {
        match self {
            Feature::Objects => Some((test::MORE_OBJECTS, [0, 0])),
            Feature::RoadStops => Some((test::ROAD_STOPS, [0, 6])),
            _ => None,
        }
    }
}

/// Which vehicle of a consist a switch looks at, as the patchpack stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relative {
    /// An index of [`Relative::STARTS`].
    pub start: u8,
    /// `None` if register 0x100 holds it.
    pub count: Option<u8>,
}

impl Relative {
    /// Where the counting starts and which way it goes, by the names that `random_switch` has for them too.
    pub const STARTS: [&str; 4] = ["BACKWARD_SELF", "FORWARD_SELF", "BACKWARD_ENGINE", "BACKWARD_SAMEID"];
}

impl std::fmt::Display for Relative {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let start = Self::STARTS[usize::from(self.start)];
        match self.count {
            Some(count) => write!(out, "{start}({count})"),
            None => write!(out, "{start}(LOAD_TEMP(256))"),
        }
    }
}
