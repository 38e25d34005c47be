//! The families of constants, and what a number stands for in a place that takes one.

use super::all_constants;
use crate::spec::{Constant, Feature};

/// What a number stands for. NML has one type for all of these, so the compiler takes any for any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// One member of the family: a value, or the number of a bit.
    One(Family),
    /// Any of its members, with a bit for each.
    Mask(Family),
    /// Days since year 0.
    Date,
    Year,
}

impl Sort {
    pub fn family(self) -> Option<Family> {
        match self {
            Sort::One(family) | Sort::Mask(family) => Some(family),
            Sort::Date | Sort::Year => None,
        }
    }
}

/// How a family's members are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Values,
    /// As the numbers of bits in a mask.
    Bits,
    /// A climate is the value of `climate`, and a bit of `climates_available`.
    Both,
}

macro_rules! families {
    ($($name:ident: $usage:ident, $noun:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Family { $($name),* }

        impl Family {
            pub fn usage(self) -> Usage {
                match self { $(Family::$name => Usage::$usage),* }
            }

            /// One of its members, as in "a cargo class".
            pub fn noun(self) -> &'static str {
                match self { $(Family::$name => $noun),* }
            }
        }
    };
}

families! {
    Acceleration: Values, "a model of acceleration";
    AiUse: Values, "a use by computer players";
    AircraftFlag: Bits, "an aircraft's flag";
    AircraftType: Values, "a type of aircraft";
    AirportAnimation: Both, "a trigger of an airport tile's animation";
    AirportType: Values, "a type of airport";
    AllTriggers: Bits, "a demand for all triggers";
    AnimationResult: Values, "a step of an animation";
    AttachResult: Values, "a result of `can_attach_wagon`";
    AutoslopeResult: Values, "a result of `autoslope`";
    BadgeFlag: Bits, "a badge's flag";
    BuildType: Values, "a way in which an industry was built";
    Callback: Values, "a callback's number";
    BridgeFlag: Bits, "a bridge's flag";
    CanalFlag: Bits, "a canal's flag";
    CanalSide: Bits, "a side of a canal tile";
    Cargo: Values, "a cargo";
    CargoCallback: Values, "a cargo's callback";
    CargoClass: Bits, "a cargo class";
    Climate: Both, "a climate";
    Colour: Both, "a company colour";
    Comparison: Values, "a comparison's result";
    Corner: Bits, "a raised corner";
    Creation: Values, "a reason to create an industry";
    Crossing: Values, "a level crossing's state";
    Difficulty: Values, "a difficulty";
    Direction: Both, "a direction";
    DisplayOption: Bits, "a display option";
    EffectResult: Values, "a result of `create_effect`";
    EffectSprite: Values, "an effect's sprite";
    EngineClass: Values, "an engine class";
    ExtraVehicleFlag: Bits, "one of a vehicle's `extra_flags`";
    Facility: Bits, "a station's facility";
    FoundationResult: Values, "a result of `foundations`";
    Founder: Values, "an industry's founder";
    GameMode: Values, "a mode of the game";
    HouseAcceptance: Values, "a choice of what a house accepts";
    HouseFlag: Bits, "a house's flag";
    HouseProductionResult: Values, "a result of `cargo_production`";
    HouseSearch: Values, "a way to search for houses";
    HouseSize: Values, "a house's size";
    HouseTile: Values, "a tile of a house";
    HouseTrigger: Bits, "a house's random trigger";
    Industry: Values, "an industry";
    IndustryFlag: Bits, "an industry's flag";
    IndustryOwner: Values, "a choice of whose industry is meant";
    IndustryTileAnimation: Both, "a trigger of an industry tile's animation";
    IndustryTileFlag: Bits, "an industry tile's flag";
    IndustryTileTrigger: Bits, "an industry tile's random trigger";
    LandShape: Bits, "a land shape flag";
    Length: Values, "a vehicle's length";
    LifeType: Values, "an industry's life type";
    LoadingStage: Values, "a stage of loading";
    LocationResult: Values, "a verdict on a location";
    Looping: Values, "a choice of whether to loop";
    MapShape: Values, "a map's shape";
    ModelLife: Values, "a model's life";
    Object: Values, "an object";
    ObjectAnimation: Both, "a trigger of an object's animation";
    ObjectFlag: Bits, "an object's flag";
    Palette: Values, "one of the game's two palettes";
    PartResult: Values, "a result of `articulated_part`";
    PeriodicResult: Bits, "a request of `every_32_days`";
    Pillar: Bits, "a place for a bridge's pillar";
    PlatformExtent: Values, "a way to count platforms";
    PlayerType: Values, "a kind of player";
    ProbabilityResult: Values, "a result of `construction_probability`";
    ProductionChange: Values, "a change of production";
    Program: Values, "OpenTTD or TTDPatch";
    RailTypeFlag: Bits, "a rail type's flag";
    RecolourMode: Values, "a way to recolour";
    RecolourSprite: Values, "a recolour sprite";
    RefitCostResult: Values, "a result of `refit_cost`";
    RoadStopAnimation: Both, "a trigger of a road stop's animation";
    RoadStopDrawing: Bits, "a road stop's draw flag";
    RoadStopFlag: Bits, "a road stop's general flag";
    RoadStopTrigger: Bits, "a road stop's random trigger";
    RoadStopType: Values, "a type of road stop";
    RoadStopUse: Values, "a use of a road stop";
    RoadStopView: Values, "a road stop's view";
    RoadTypeFlag: Bits, "a road type's flag";
    RoadVehicleFlag: Bits, "a road vehicle's flag";
    RunningCost: Values, "a base for running costs";
    ShipFlag: Bits, "a ship's flag";
    Sound: Values, "a sound";
    SoundEvent: Values, "an event that plays a sound";
    SpawnModel: Values, "a way to spawn effects";
    SpecialResult: Values, "a result of `control_special`";
    Sprite: Values, "a sprite's number";
    SpriteStack: Values, "a request for more sprites";
    StationAnimation: Both, "a trigger of a station's animation";
    StationFlag: Bits, "a station's flag";
    StationGraphics: Values, "a style of station";
    StationTile: Bits, "a type of station tile";
    StationTileFlag: Bits, "a station tile's flag";
    StationTrigger: Bits, "a station's random trigger";
    String: Values, "one of the game's strings";
    Terrain: Values, "a kind of ground";
    TextResult: Values, "a result in place of a text";
    TileClass: Values, "a class of tile";
    TownGrowth: Values, "an effect on a town's growth";
    TownProduction: Values, "a way for towns to produce";
    TownZone: Both, "a town zone";
    TrackType: Values, "a track type";
    TrafficSide: Values, "a side of the road";
    TrainFlag: Bits, "a train's flag";
    TramTypeFlag: Bits, "a tram type's flag";
    VehicleFlag: Bits, "one of a vehicle's `misc_flags`";
    VehicleSprite: Values, "a vehicle's sprite id";
    VehicleTrigger: Bits, "a vehicle's random trigger";
    Visitor: Bits, "a kind of vehicle that has called";
    VisualEffect: Values, "a visual effect";
    WagonPower: Values, "a choice about wagons' power";
    WaterClass: Values, "a kind of water";
    WaterFeature: Values, "a water feature";
    // Only JGR's patchpack has the rest.
    AdjacentCrossing: Bits, "a side of a level crossing";
    BridgeAvailability: Bits, "a builder who may not build a bridge";
    EdgeFoundation: Values, "a part of an edge foundation's mode";
    PatchpackId: Values, "an id of the patchpack's items";
    LandscapeType: Values, "a type of landscape";
    MapTile: Values, "a look on maps";
    MapTreeGround: Values, "a ground under trees on maps";
    OneWay: Values, "a way through a road stop";
    RoadBit: Bits, "a side that a road leads to";
    RoadCollision: Values, "a road type's collision mode";
    RoadExtraFlag: Bits, "a road type's extra flag";
    SignalContext: Values, "a place where a signal is drawn";
    SignalRestriction: Bits, "a fact about a routing restriction";
    SignalSide: Values, "a side of the track";
    SignalType: Both, "a type of signal";
    StationNameFlag: Bits, "a flag of a station's name";
    TramCollision: Values, "a tram type's collision mode";
    TramExtraFlag: Bits, "a tram type's extra flag";
}

impl Family {
    /// What its members mean, for those that differ only as their names say.
    pub(super) fn help(self) -> &'static str {
        match self {
            Family::CanalSide => "A side or corner of a canal tile, at which it may have a bank.",
            Family::Colour => "One of the 16 colours that a company can have.",
            Family::Difficulty => "A level of difficulty, which today's game no longer has.",
            Family::Direction => "A direction on the map. North is the top of the screen.",
            Family::DisplayOption => "Something that the player can choose to show.",
            Family::Facility => "The station has a part of this kind.",
            Family::HouseTile => "One of the tiles of a large house. North is the top of the screen.",
            Family::Industry => "The id of one of the game's own industries.",
            Family::Pillar => "A corner or edge of a tile, at which a bridge may have a pillar.",
            Family::RecolourSprite => "One of the base set's recolour sprites, which exchange a sprite's colours.",
            Family::RoadStopType => "What the stop was built as.",
            Family::RoadStopView => "The way that a bay opens, or the axis along which vehicles drive through.",
            Family::Sound => "One of the base set's sounds.",
            Family::String => "One of the game's own strings, which is already translated. It needs no `string()`.",
            Family::Terrain => "What covers the ground of a tile.",
            Family::TileClass => "What a tile holds.",
            Family::TrafficSide => "The side of the road that vehicles drive on.",
            Family::Visitor => "A vehicle of this kind has called at the station.",
            Family::WaterClass => "The kind of water on or under a tile.",
            _ => "",
        }
    }

    /// Its constants that are neither masks nor deprecated.
    pub fn members(self) -> impl Iterator<Item = &'static Constant> {
        all_constants().filter(move |constant| constant.sort() == Sort::One(self) && constant.replaced_by.is_none())
    }

    /// Whether a constant does what its name says in a place that takes this family.
    pub fn admits(self, constant: &Constant) -> bool {
        use Family::*;
        let are_among = |kin: &[Family]| kin.contains(&self) && kin.contains(&constant.family);
        self == constant.family
            || match constant.value {
                // These flags have the same bits for every kind of vehicle or track.
                1 | 4 | 6 | 7 if are_among(&[TrainFlag, RoadVehicleFlag, ShipFlag, AircraftFlag, VehicleFlag]) => true,
                0 | 1 if are_among(&[RailTypeFlag, RoadTypeFlag, TramTypeFlag]) => true,
                0..=7 if are_among(&[StationAnimation, RoadStopAnimation]) => true,
                // The game's three rail types have the same numbers in both.
                _ if are_among(&[StationGraphics, Acceleration]) => true,
                _ if are_among(&[RoadTypeFlag, TramTypeFlag]) || are_among(&[StationTrigger, RoadStopTrigger]) => true,
                _ if are_among(&[RoadExtraFlag, TramExtraFlag]) || are_among(&[RoadCollision, TramCollision]) => true,
                // Each of these can stand alone, or be joined to a member.
                _ => match constant.family {
                    AllTriggers => Feature::ALL.into_iter().any(|feature| Family::triggers_of(feature) == Some(self)),
                    WagonPower => matches!(self, VisualEffect | SpawnModel),
                    // The lowest two bits count the effects, so `VISUAL_EFFECT_DISABLE` makes none.
                    VisualEffect => self == EffectResult && constant.value == 0x40,
                    // It means that there is no objection to show.
                    TextResult => self == LocationResult && constant.value == 0x400,
                    _ => false,
                },
            }
    }

    /// The triggers of a feature's random switches.
    pub fn triggers_of(feature: Feature) -> Option<Family> {
        Some(match feature {
            _ if feature.is_vehicle() => Family::VehicleTrigger,
            Feature::Stations => Family::StationTrigger,
            Feature::RoadStops => Family::RoadStopTrigger,
            Feature::Houses => Family::HouseTrigger,
            Feature::IndustryTiles => Family::IndustryTileTrigger,
            _ => return None,
        })
    }
}
