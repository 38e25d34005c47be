//! What a property does in the game, for those that the model of the game follows.

use super::{Feature, Property, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// The id of a string.
    Name,
    /// Days since year 0.
    Introduction,
    /// Days since 1920.
    ShortIntroduction,
    Climates,
    /// The callback mask, from this bit up.
    CallbackMask(u8),
    Badges,
    /// Of a cargo, a track type or a badge.
    Label,
    Flags,
    /// The game's own item that this one starts as a copy of. FF switches off the game's item with this id.
    Substitute,
    /// The game's own item that this one takes the place of.
    Override,

    VehicleLife,
    ModelLife,
    RetireEarly,
    LoadingSpeed,
    TrackType,
    TrackTypes,
    /// In the unit that a callback gives it in too.
    Speed,
    /// A road vehicle's speed in small steps, which counts unless `Speed` is set.
    FineSpeed,
    /// A ship's speed in a word.
    WideSpeed,
    Power,
    WagonPower,
    Weight,
    WeightHighByte,
    Traction,
    Length,
    Cost,
    RunningCost,
    RunningCostBase,
    Capacity,
    MailCapacity,
    DefaultCargo,
    DualHeaded,
    EngineClass,
    Sprite,
    VisualEffect,
    UserBits,
    /// 0 is a helicopter.
    Wings,
    Variant,
    SortBefore,
    Refittable,
    RefitMask,
    AnyClasses,
    AllClasses,
    NoClasses,
    AllowedCargos,
    ForbiddenCargos,

    /// FF removes the cargo.
    CargoNumber,
    CargoClasses,
    CapacityMultiplier,
    /// The string for an amount, such as "10 tonnes".
    UnitsText,
    /// The string for an amount with the cargo's name.
    QuantityText,

    Produced,
    Accepted,
    ProductionRates,
    /// The rate of the first or second cargo.
    ProductionRate(u8),
    /// For each accepted cargo, how much it gives of each produced one.
    Multipliers,
    TileLayouts,

    CompatibleTracks,
    PoweredTracks,
    RequiredTracks,
    IntroducedTracks,
    AlternativeLabels,

    SpriteLayouts,
    CopiedSpriteLayouts,
    CopiedPlatforms,
    /// A bit for each length, or each number of platforms, that a station cannot be built with.
    ForbiddenSizes,
    /// The tile types for each size of station.
    Platforms,
    CargoThreshold,
    /// A bit for each of the first eight tile types that trains cannot enter.
    BlockedTiles,
    /// A byte for each tile type.
    TileFlags,
    /// Of a road stop: its group in the build window, whether it is for lorries, and what is drawn of its road.
    Class,
    StopUse,
    DrawMode,
    AnimationTriggers,

    /// The flags among which are those of [`house::SIZES`](super::originals::house::SIZES).
    HouseSize,
    Population,
    /// A byte for each of the four colours that a house can get.
    Colours,
    /// The town zones and climates of a house.
    Zones,
    FirstYear,
    LastYear,
    /// The first year in the low word, and the last in the high one.
    Years,
    /// Days since year 0.
    EndOfLife,
    /// A nibble for each edge.
    ObjectSize,
    Views,
    BridgeTables,
    /// An older way to set the property with this number. The game adds `base` to any value but 0.
    ShortFormOf {
        number: u8,
        base: u16,
    },
    /// Of a bridge.
    LeastLength,
    MostLength,

    Table(Table),
    BaseCost,
    Currency,
    EngineOverride,
    Genders,
    Cases,
    PluralRule,
    SnowLine,

    /// It starts a new style of signals.
    SignalStyle,
    /// It is about the latest style of signals.
    OfSignalStyle,
    /// It adds a name each time that it is set.
    StationName,
}

impl Feature {
    /// The first property that has this aspect.
    pub fn property_for(self, aspect: Aspect) -> Option<&'static Property> {
        self.properties().find(|row| row.aspect == Some(aspect))
    }
}
