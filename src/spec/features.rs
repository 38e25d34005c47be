//! What each feature is called, and what it can do.

use super::{Dialect, Disabling, Drawing, Feature, FeatureInfo, Ids, RandomScope, Scope, Version};

impl Feature {
    /// In the order of their numbers.
    #[rustfmt::skip]
    pub const ALL: [Feature; 24] = [
        Self::Trains, Self::RoadVehicles, Self::Ships, Self::Aircraft, Self::Stations, Self::Canals, Self::Bridges,
        Self::Houses, Self::Globals, Self::IndustryTiles, Self::Industries, Self::Cargos, Self::Sounds, Self::Airports,
        Self::Signals, Self::Objects, Self::RailTypes, Self::AirportTiles, Self::RoadTypes, Self::TramTypes,
        Self::RoadStops, Self::Badges, Self::NewLandscape, Self::Towns,
    ];

    /// The feature that has this number in a file without mappings.
    pub fn from_number(number: u8) -> Option<Feature> {
        Self::ALL[..Self::NewLandscape as usize].get(usize::from(number)).copied()
    }

    /// A feature of the patchpack has no number of its own, so this gives the one that NML maps it to.
    pub const fn number(self) -> u8 {
        match self {
            Self::NewLandscape => 0xE1,
            Self::Towns => 0xE2,
            _ => self as u8,
        }
    }

    pub fn info(self) -> &'static FeatureInfo {
        &FEATURES[self as usize]
    }

    pub const fn is_vehicle(self) -> bool {
        matches!(self, Self::Trains | Self::RoadVehicles | Self::Ships | Self::Aircraft)
    }
}

#[rustfmt::skip]
static FEATURES: [FeatureInfo; 24] = [
    vehicle("FEAT_TRAINS", "train", Scope::Trains, 116, 0x1A).mask(&[(0x1E, 1), (0x31, 1)]),
    vehicle("FEAT_ROADVEHS", "road vehicle", Scope::RoadVehicles, 88, 0x20).mask(&[(0x17, 1), (0x28, 1)]),
    vehicle("FEAT_SHIPS", "ship", Scope::Ships, 11, 0x1B).mask(&[(0x12, 1), (0x22, 1)]),
    vehicle("FEAT_AIRCRAFT", "aircraft", Scope::Aircraft, 41, 0x1B).mask(&[(0x14, 1), (0x22, 1)]),
    drawn("FEAT_STATIONS", "station", Scope::Stations, Drawing::SpriteSets, 0xFFFE).raised(14, 0, 254).loads_up_to(0xFFFD).parent(Scope::Towns).mask(&[(0x0B, 1)])
        .random(&[own(16).triggered(6), tile(4).triggered(6)]),
    drawn("FEAT_CANALS", "canal", Scope::Canals, Drawing::SpriteSets, 8).mask(&[(0x08, 1)]).random(&[own(8)]),
    FeatureInfo { ids: Some(Ids { first_free: 0, last: 15, last_in_game: 12, raised: None }), ..bare("FEAT_BRIDGES", "bridge") },
    drawn("FEAT_HOUSES", "house", Scope::Houses, Drawing::Layouts, 4095).raised(15, 0, 254).parent(Scope::Towns).mask(&[(0x14, 1), (0x1D, 1)])
        .disabled(110, NO_SUBSTITUTE).random(&[own(8).triggered(2)]),
    bare("FEAT_GLOBALVARS", "global setting"),
    drawn("FEAT_INDUSTRYTILES", "industry tile", Scope::IndustryTiles, Drawing::Layouts, 254).parent(Scope::Industries).mask(&[(0x0E, 1)])
        .random(&[own(8).triggered(3), PARENT.triggered(3)]),
    drawn("FEAT_INDUSTRIES", "industry", Scope::Industries, Drawing::Production, 127).raised(1, 6, 63).parent(Scope::Towns).mask(&[(0x21, 1), (0x22, 1)])
        .disabled(37, NO_SUBSTITUTE).random(&[own(16)]),
    drawn("FEAT_CARGOS", "cargo", Scope::Cargos, Drawing::SpriteSets, 63).raised(1, 9, 31).mask(&[(0x1A, 1)])
        .disabled(27, &[(0x08, &[0xFF]), (0x17, &[0; 4])]),
    FeatureInfo { own_scope: Some(Scope::Sounds), ..bare("FEAT_SOUNDEFFECTS", "sound effect") },
    drawn("FEAT_AIRPORTS", "airport", Scope::Airports, Drawing::SpriteSets, 127).parent(Scope::Towns).disabled(10, NO_SUBSTITUTE),
    single("FEAT_SIGNALS", "signal", Scope::Signals).only(Dialect::Patchpack),
    drawn("FEAT_OBJECTS", "object", Scope::Objects, Drawing::Layouts, 64000).raised(14, 0, 254).loads_up_to(63999).parent(Scope::Towns).mask(&[(0x15, 2)]).random(&[own(8)]),
    drawn("FEAT_RAILTYPES", "rail type", Scope::RailTypes, Drawing::SpriteSets, 63).raised(1, 9, 15).random(&[own(2)]),
    drawn("FEAT_AIRPORTTILES", "airport tile", Scope::AirportTiles, Drawing::Layouts, 255).loads_up_to(254).parent(Scope::Airports).mask(&[(0x0E, 1)])
        .random(&[own(16), tile(4)]),
    drawn("FEAT_ROADTYPES", "road type", Scope::RoadTypes, Drawing::SpriteSets, 62).random(&[own(2)]).since(1, 10),
    drawn("FEAT_TRAMTYPES", "tram type", Scope::TramTypes, Drawing::SpriteSets, 62).random(&[own(2)]).since(1, 10),
    drawn("FEAT_ROADSTOPS", "road stop", Scope::RoadStops, Drawing::Layouts, 0xFFFE).loads_up_to(0xFFFD).parent(Scope::Towns).mask(&[(0x11, 1)])
        .random(&[own(16).triggered(6), tile(8).triggered(6)]).since(14, 0),
    drawn("FEAT_BADGES", "badge", Scope::Badges, Drawing::SpriteSets, 64000).since(15, 0),
    drawn("FEAT_NEWLANDSCAPE", "landscape", Scope::NewLandscape, Drawing::SpriteSets, 255).only(Dialect::Mapped("new_landscape")),
    single("FEAT_TOWN", "town", Scope::Towns).only(Dialect::Mapped("town")),
];

const NO_SUBSTITUTE: &[(u8, &[u8])] = &[(0x08, &[0xFF])];
const NO_CLIMATES: &[(u8, &[u8])] = &[(0x06, &[0x00])];

const PARENT: RandomScope = RandomScope { name: "PARENT", kind: 0x83, of_parent: true, ..own(16) };

const VEHICLE_RANDOM_SCOPES: &[RandomScope] = &[
    own(16).triggered(5),
    PARENT,
    RandomScope { name: "TILE", ..own(16) },
    along("BACKWARD_SELF", 0x00),
    along("FORWARD_SELF", 0x40),
    along("BACKWARD_ENGINE", 0x80),
    along("BACKWARD_SAMEID", 0xC0),
];

const fn own(bits: u8) -> RandomScope {
    RandomScope {
        name: "SELF",
        kind: 0x80,
        of_parent: false,
        counting: None,
        first_bit: 0,
        bits,
        has_triggers: false,
        triggers: 0,
    }
}

/// A station tile's own bits lie above those of the whole station.
const fn tile(bits: u8) -> RandomScope {
    RandomScope { name: "TILE", first_bit: 16, ..own(bits) }
}

const fn along(name: &'static str, counting: u8) -> RandomScope {
    RandomScope { name, kind: 0x84, counting: Some(counting), ..own(16) }
}

impl RandomScope {
    const fn triggered(self, triggers: u8) -> Self {
        Self { has_triggers: true, triggers, ..self }
    }
}

const fn bare(name: &'static str, noun: &'static str) -> FeatureInfo {
    FeatureInfo {
        name,
        noun,
        ids: None,
        drawing: Drawing::Nothing,
        own_scope: None,
        parent_scope: None,
        callback_mask: &[],
        disabling: None,
        sort_property: None,
        random_scopes: &[],
        since: None,
        dialect: Dialect::Plain,
    }
}

const fn drawn(name: &'static str, noun: &'static str, scope: Scope, drawing: Drawing, last: u16) -> FeatureInfo {
    FeatureInfo {
        ids: Some(Ids { first_free: 0, last, last_in_game: last, raised: None }),
        drawing,
        own_scope: Some(scope),
        ..bare(name, noun)
    }
}

/// A feature that has switches, but no items that ids tell apart.
const fn single(name: &'static str, noun: &'static str, scope: Scope) -> FeatureInfo {
    FeatureInfo { ids: None, ..drawn(name, noun, scope, Drawing::SpriteSets, 0) }
}

const fn vehicle(name: &'static str, noun: &'static str, scope: Scope, originals: u8, sort: u8) -> FeatureInfo {
    let ids = Some(Ids { first_free: originals as u16, last: 0xFFFF, last_in_game: 0xFFFF, raised: None });
    FeatureInfo { ids, sort_property: Some(sort), ..drawn(name, noun, scope, Drawing::SpriteSets, 0) }
        .parent(scope)
        .disabled(originals, NO_CLIMATES)
        .random(VEHICLE_RANDOM_SCOPES)
}

impl FeatureInfo {
    const fn only(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    const fn loads_up_to(self, last_in_game: u16) -> Self {
        Self { ids: Some(Ids { last_in_game, ..self.ids.unwrap() }), ..self }
    }

    const fn raised(self, major: u8, minor: u8, earlier_last: u16) -> Self {
        Self { ids: Some(Ids { raised: Some((Version(major, minor), earlier_last)), ..self.ids.unwrap() }), ..self }
    }

    const fn parent(self, scope: Scope) -> Self {
        Self { parent_scope: Some(scope), ..self }
    }

    const fn mask(self, callback_mask: &'static [(u8, u8)]) -> Self {
        Self { callback_mask, ..self }
    }

    const fn disabled(self, count: u8, properties: &'static [(u8, &'static [u8])]) -> Self {
        Self { disabling: Some(Disabling { count, properties }), ..self }
    }

    const fn random(self, random_scopes: &'static [RandomScope]) -> Self {
        Self { random_scopes, ..self }
    }

    const fn since(self, major: u8, minor: u8) -> Self {
        Self { since: Some(Version(major, minor)), ..self }
    }
}
