//! The kinds of thing that a NewGRF can define.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    Trains,
    RoadVehicles,
    Ships,
    Aircraft,
    Stations,
    Canals,
    Bridges,
    Houses,
    Globals,
    IndustryTiles,
    Industries,
    Cargos,
    Sounds,
    Airports,
    Signals,
    Objects,
    RailTypes,
    AirportTiles,
    RoadTypes,
    TramTypes,
    RoadStops,
    Badges,
    /// Only JGR's patchpack has the last two.
    NewLandscape,
    Towns,
}

#[derive(Debug)]
pub struct FeatureInfo {
    /// `FEAT_TRAINS`
    pub name: &'static str,
    /// `train`
    pub noun: &'static str,
    /// The ids that an item may have; none if the feature has no items.
    pub ids: Option<Ids>,
    pub drawing: Drawing,
    /// What `SELF` means in a switch; none if the feature has no switches.
    pub own_scope: Option<super::Scope>,
    pub parent_scope: Option<super::Scope>,
    /// The properties that enable callbacks, as (number, bytes), from the mask's lowest byte up.
    pub callback_mask: &'static [(u8, u8)],
    pub disabling: Option<Disabling>,
    /// The property that moves a vehicle in the purchase list.
    pub sort_property: Option<u8>,
    pub random_scopes: &'static [RandomScope],
    /// The first release that has the feature. Its rows name a release only if they came later.
    pub since: Option<super::Version>,
    pub dialect: super::Dialect,
}

#[derive(Clone, Copy, Debug)]
pub struct Ids {
    /// Where automatic ids start: after the game's own items.
    pub first_free: u16,
    /// The highest that can be written.
    pub last: u16,
    /// The highest that the game takes.
    pub last_in_game: u16,
    /// The release that raised that limit, and the highest id before it.
    pub raised: Option<(super::Version, u16)>,
}

/// What ends a chain of switches when the game asks for graphics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    Nothing,
    SpriteSets,
    Layouts,
    Production,
}

/// How the game's own items are switched off.
#[derive(Clone, Copy, Debug)]
pub struct Disabling {
    /// How many the game has.
    pub count: u8,
    /// Each property's number, and the bytes to give it.
    pub properties: &'static [(u8, &'static [u8])],
}

/// A source of random bits for `random_switch`.
#[derive(Clone, Copy, Debug)]
pub struct RandomScope {
    pub name: &'static str,
    /// The type byte of the Action 2.
    pub kind: u8,
    /// Whether its choices read the parent's variables.
    pub of_parent: bool,
    /// For scopes that count along a consist: the bits that say from where, and in which direction.
    pub counting: Option<u8>,
    pub first_bit: u8,
    pub bits: u8,
    pub has_triggers: bool,
    /// How many kinds of event draw the bits anew.
    pub triggers: u8,
}
