//! NML's built-in functions.

use super::{Dialect, Family, Sort, Table};

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub builtin: Builtin,
    /// `value, bit`
    pub parameters: &'static str,
    /// The least and the most arguments; 255 is any number.
    pub arity: (u8, u8),
    /// What its first arguments stand for.
    pub takes: &'static [Option<Sort>],
    pub gives: Option<Sort>,
    pub dialect: Dialect,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    Min,
    Max,
    Date,
    DayOfYear,
    StoreTemp,
    StorePerm,
    LoadTemp,
    LoadPerm,
    Compare,
    CompareUnsigned,
    Rotate,
    Bitmask,
    HasBit,
    GetBits,
    OpenTtdVersion,
    Available(Table),
    GrfCurrentStatus,
    GrfFutureStatus,
    GrfOrderBehind,
    VisualEffect,
    CreateEffect,
    LabelNumber,
    TableIndex(Table),
    ReserveSprites,
    IndustryType,
    AcceptCargo,
    ProduceCargo,
    Acos,
    Asin,
    Atan,
    Cos,
    Sin,
    Sqrt,
    Tan,
    Round,
    Int,
    Abs,
    Sound,
    ImportSound,
    RelativeCoord,
    CornersRaised,
    SlopeOffset,
    Palette1cc,
    Palette2cc,
    CurvatureInfo,
    FormatString,
    FeatureTest,
}

const ANY: u8 = 255;

const fn function(
    name: &'static str,
    builtin: Builtin,
    parameters: &'static str,
    arity: (u8, u8),
    help: &'static str,
) -> Function {
    Function { name, builtin, parameters, arity, takes: &[], gives: None, dialect: Dialect::Plain, help }
}

impl Function {
    const fn taking(self, takes: &'static [Option<Sort>]) -> Self {
        Self { takes, ..self }
    }

    const fn giving(self, sort: Sort) -> Self {
        Self { gives: Some(sort), ..self }
    }
}

#[rustfmt::skip]
pub static FUNCTIONS: &[Function] = {
    use Builtin::*;
    use Sort::{Mask, One};
    &[
        function("min", Min, "a, b, ...", (2, ANY), "The smallest of the values."),
        function("max", Max, "a, b, ...", (2, ANY), "The largest of the values."),
        function("date", Date, "year, month, day", (3, 3), "A date as the number of days since the start of year 0.").taking(&[Some(Sort::Year)]).giving(Sort::Date),
        function("day_of_year", DayOfYear, "month, day", (2, 2), "Which day of a year of 365 days this is, counted from 1."),
        function("STORE_TEMP", StoreTemp, "value, register", (2, 2), "Keeps a value in a register until the callback ends."),
        function("STORE_PERM", StorePerm, "value, register", (2, 2), "Keeps a value in a register of the industry, airport or town, which is saved with the game."),
        function("LOAD_TEMP", LoadTemp, "register", (1, 1), "The value that STORE_TEMP put in a register."),
        function("LOAD_PERM", LoadPerm, "register[, grfid]", (1, 2), "The value that STORE_PERM put in a register; a town can give another NewGRF's."),
        function("CMP", Compare, "a, b", (2, 2), "CMP_LESS, CMP_EQUAL or CMP_GREATER, for two signed numbers.").giving(One(Family::Comparison)),
        function("UCMP", CompareUnsigned, "a, b", (2, 2), "CMP_LESS, CMP_EQUAL or CMP_GREATER, for two unsigned numbers.").giving(One(Family::Comparison)),
        function("rotate", Rotate, "value, amount", (2, 2), "The 32 bits of a value, rotated to the right."),
        function("bitmask", Bitmask, "bit, ...", (0, ANY), "The number that has just these bits set."),
        function("hasbit", HasBit, "value, bit", (2, 2), "1 if the value has this bit set, else 0."),
        function("getbits", GetBits, "value, first, amount", (3, 3), "So many bits of a value, from this one up, as a number."),
        function("version_openttd", OpenTtdVersion, "major, minor[, revision[, build]]", (2, 4), "A release of the game as a number to compare with openttd_version."),
        function("cargotype_available", Available(Table::Cargo), "label", (1, 1), "1 if the game has a cargo with this label, else 0."),
        function("railtype_available", Available(Table::Rail), "label", (1, 1), "1 if the game has a rail type with this label, else 0."),
        function("roadtype_available", Available(Table::Road), "label", (1, 1), "1 if the game has a road type with this label, else 0."),
        function("tramtype_available", Available(Table::Tram), "label", (1, 1), "1 if the game has a tram type with this label, else 0."),
        function("grf_current_status", GrfCurrentStatus, "grfid[, mask]", (1, 2), "1 if that NewGRF is already active, else 0."),
        function("grf_future_status", GrfFutureStatus, "grfid[, mask]", (1, 2), "1 if that NewGRF is active or will be, else 0."),
        function("grf_order_behind", GrfOrderBehind, "grfid[, mask]", (1, 2), "0 if that NewGRF is still to be activated after this one, else 1."),
        function("visual_effect", VisualEffect, "effect, offset", (2, 2), "A value for the visual_effect property or callback.").taking(&[Some(One(Family::VisualEffect))]),
        function("visual_effect_and_powered", VisualEffect, "effect, offset, powered", (3, 3), "A value for the visual_effect_and_powered property or callback.").taking(&[Some(One(Family::VisualEffect)), None, Some(One(Family::WagonPower))]),
        function("create_effect", CreateEffect, "sprite, x, y, z", (4, 4), "An effect and its place, to store in a register for the create_effect callback.").taking(&[Some(One(Family::EffectSprite))]),
        function("str2number", LabelNumber, "label", (1, 1), "Four characters as the number that has the same bytes."),
        function("badgetype", TableIndex(Table::Badge), "label", (1, 1), "Where a label stands in the badge table."),
        function("cargotype", TableIndex(Table::Cargo), "label", (1, 1), "Where a label stands in the cargo table."),
        function("railtype", TableIndex(Table::Rail), "label", (1, 1), "Where a label stands in the rail type table."),
        function("roadtype", TableIndex(Table::Road), "label", (1, 1), "Where a label stands in the road type table."),
        function("tramtype", TableIndex(Table::Tram), "label", (1, 1), "Where a label stands in the tram type table."),
        function("reserve_sprites", ReserveSprites, "count", (1, 1), "Sets aside so many sprite numbers for a replace block, and gives the first."),
        function("industry_type", IndustryType, "kind, id", (2, 2), "One number for an industry of the game (IND_TYPE_OLD) or of this NewGRF (IND_TYPE_NEW).").taking(&[Some(One(Family::IndustryOwner)), Some(One(Family::Industry))]),
        function("accept_cargo", AcceptCargo, "label, produce_cargo(...), ...", (1, ANY), "In cargo_types: a cargo that the industry accepts, and what each unit is turned into."),
        function("produce_cargo", ProduceCargo, "label, amount", (2, 2), "In cargo_types: a cargo that the industry produces, and how much."),
        function("acos", Acos, "value", (1, 1), "The arc cosine of a constant, in radians."),
        function("asin", Asin, "value", (1, 1), "The arc sine of a constant, in radians."),
        function("atan", Atan, "value", (1, 1), "The arc tangent of a constant, in radians."),
        function("cos", Cos, "angle", (1, 1), "The cosine of a constant angle in radians."),
        function("sin", Sin, "angle", (1, 1), "The sine of a constant angle in radians."),
        function("sqrt", Sqrt, "value", (1, 1), "The square root of a constant."),
        function("tan", Tan, "angle", (1, 1), "The tangent of a constant angle in radians."),
        function("round", Round, "value", (1, 1), "The whole number nearest to a constant."),
        function("int", Int, "value", (1, 1), "A constant without its fraction."),
        function("abs", Abs, "value", (1, 1), "A value without its sign."),
        function("sound", Sound, "file[, volume]", (1, 2), "Puts a WAV file in the NewGRF, at a volume of up to 100, and gives its sound's number."),
        function("import_sound", ImportSound, "grfid, id[, volume]", (2, 3), "Borrows a sound from another NewGRF, and gives its number in this one."),
        function("relative_coord", RelativeCoord, "x, y", (2, 2), "A tile's offset as a number to compare with relative_pos."),
        function("num_corners_raised", CornersRaised, "slope", (1, 1), "How many corners of a slope are raised; 4 for a steep one.").taking(&[Some(Mask(Family::Corner))]),
        function("slope_to_sprite_offset", SlopeOffset, "slope", (1, 1), "How far the sprite for a slope lies after the flat one in a set of ground sprites.").taking(&[Some(Mask(Family::Corner))]),
        function("palette_1cc", Palette1cc, "colour", (1, 1), "The recolour sprite for one company colour.").taking(&[Some(One(Family::Colour))]).giving(One(Family::RecolourSprite)),
        function("palette_2cc", Palette2cc, "first, second", (2, 2), "The recolour sprite for two company colours.").taking(&[Some(One(Family::Colour)), Some(One(Family::Colour))]).giving(One(Family::RecolourSprite)),
        function("vehicle_curv_info", CurvatureInfo, "previous, next", (2, 2), "The bends towards both neighbours as a number to compare with curv_info."),
        function("format_string", FormatString, "format, value, ...", (1, ANY), "A literal string with constants put in place of its % codes."),
        Function { dialect: Dialect::Patchpack, ..function("extended_feature_test", FeatureTest, "name[, least[, most]]", (1, 3), "1 if the game has this addition of the patchpack, in a version from least to most. Plain OpenTTD gives 0.") },
    ]
};
