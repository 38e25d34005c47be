//! The game's own cargos.

#[derive(Clone, Copy, Debug)]
pub struct Cargo {
    pub label: &'static [u8; 4],
    /// Its place in the table of a NewGRF that has none of its own.
    pub number: u8,
    /// In sixteenths of a tonne.
    pub weight: u8,
    /// In 256ths.
    pub capacity_multiplier: u16,
    pub classes: u16,
    /// Its place in [`CARGO_WORDS`].
    pub words: u8,
}

/// What the game calls a cargo in English.
#[derive(Clone, Copy, Debug)]
pub struct CargoWords {
    pub plural: &'static str,
    pub singular: &'static str,
    pub abbreviation: &'static str,
    pub measure: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Tonnes,
    Litres,
    Bags,
    Crates,
    Items,
    /// One by one, as passengers and toys are.
    Count,
}

/// What each climate has in its twelve slots, parted by spaces. A dash is an empty slot.
pub static CLIMATE_CARGOS: [&str; 4] = [
    "PASS COAL MAIL OIL_ LVST GOOD GRAI WOOD IORE STEL VALU -",
    "PASS COAL MAIL OIL_ LVST GOOD WHEA WOOD - PAPR GOLD FOOD",
    "PASS RUBR MAIL OIL_ FRUT GOOD MAIZ WOOD CORE WATR DIAM FOOD",
    "PASS SUGR MAIL TOYS BATT SWET TOFF COLA CTCD BUBL PLST FZDR",
];

const fn cargo(
    label: &'static [u8; 4],
    number: u8,
    weight: u8,
    capacity_multiplier: u16,
    classes: u16,
    words: u8,
) -> Cargo {
    Cargo { label, number, weight, capacity_multiplier, classes, words }
}

#[rustfmt::skip]
pub static CARGOS: &[Cargo] = &[
    cargo(b"PASS", 0, 1, 0x400, 0x0001, 1),
    cargo(b"COAL", 1, 16, 0x100, 0x4010, 2),
    cargo(b"MAIL", 2, 4, 0x200, 0x0002, 3),
    cargo(b"OIL_", 3, 16, 0x100, 0x4040, 4),
    cargo(b"LVST", 4, 3, 0x100, 0x4020, 5),
    cargo(b"GOOD", 5, 8, 0x200, 0x0004, 6),
    cargo(b"GRAI", 6, 16, 0x100, 0x2010, 7),
    cargo(b"WHEA", 6, 16, 0x100, 0x2010, 20),
    cargo(b"MAIZ", 6, 16, 0x100, 0x2010, 13),
    cargo(b"WOOD", 7, 16, 0x100, 0x0020, 8),
    cargo(b"IORE", 8, 16, 0x100, 0x4010, 9),
    cargo(b"STEL", 9, 16, 0x100, 0x0020, 10),
    cargo(b"VALU", 10, 2, 0x100, 0x0008, 11),
    cargo(b"GOLD", 10, 8, 0x100, 0x0008, 18),
    cargo(b"DIAM", 10, 2, 0x100, 0x0008, 15),
    cargo(b"PAPR", 11, 16, 0x100, 0x0020, 17),
    cargo(b"FOOD", 12, 16, 0x100, 0x2084, 16),
    cargo(b"FRUT", 13, 16, 0x100, 0x2090, 14),
    cargo(b"CORE", 14, 16, 0x100, 0x4010, 12),
    cargo(b"WATR", 15, 16, 0x100, 0x2040, 19),
    cargo(b"RUBR", 16, 16, 0x100, 0x4040, 21),
    cargo(b"SUGR", 17, 16, 0x100, 0x2010, 22),
    cargo(b"TOYS", 18, 2, 0x100, 0x0020, 23),
    cargo(b"BATT", 19, 4, 0x100, 0x0020, 29),
    cargo(b"SWET", 20, 5, 0x200, 0x0004, 24),
    cargo(b"TOFF", 21, 16, 0x100, 0x0010, 28),
    cargo(b"COLA", 22, 16, 0x100, 0x0040, 25),
    cargo(b"CTCD", 23, 16, 0x100, 0x0010, 26),
    cargo(b"BUBL", 24, 1, 0x100, 0x0020, 27),
    cargo(b"PLST", 25, 16, 0x100, 0x0040, 30),
    cargo(b"FZDR", 26, 2, 0x100, 0x0020, 31),
];

const fn words(
    plural: &'static str,
    singular: &'static str,
    abbreviation: &'static str,
    measure: Measure,
) -> CargoWords {
    CargoWords { plural, singular, abbreviation, measure }
}

use Measure::*;

/// In the order of the game's strings.
pub static CARGO_WORDS: [CargoWords; 32] = [
    words("", "", "", Count),
    words("Passengers", "Passenger", "PS", Count),
    words("Coal", "Coal", "CL", Tonnes),
    words("Mail", "Mail", "ML", Bags),
    words("Oil", "Oil", "OL", Litres),
    words("Livestock", "Livestock", "LV", Items),
    words("Goods", "Goods", "GD", Crates),
    words("Grain", "Grain", "GR", Tonnes),
    words("Wood", "Wood", "WD", Tonnes),
    words("Iron Ore", "Iron Ore", "OR", Tonnes),
    words("Steel", "Steel", "ST", Tonnes),
    words("Valuables", "Valuables", "VL", Bags),
    words("Copper Ore", "Copper Ore", "CO", Tonnes),
    words("Maize", "Maize", "MZ", Tonnes),
    words("Fruit", "Fruit", "FT", Tonnes),
    words("Diamonds", "Diamond", "DM", Bags),
    words("Food", "Food", "FD", Tonnes),
    words("Paper", "Paper", "PR", Tonnes),
    words("Gold", "Gold", "GD", Bags),
    words("Water", "Water", "WR", Litres),
    words("Wheat", "Wheat", "WH", Tonnes),
    words("Rubber", "Rubber", "RB", Litres),
    words("Sugar", "Sugar", "SG", Tonnes),
    words("Toys", "Toy", "TY", Count),
    words("Sweets", "Sweet", "SW", Bags),
    words("Cola", "Cola", "CL", Litres),
    words("Candyfloss", "Candyfloss", "CF", Tonnes),
    words("Bubbles", "Bubble", "BU", Count),
    words("Toffee", "Toffee", "TF", Tonnes),
    words("Batteries", "Battery", "BA", Count),
    words("Plastic", "Plastic", "PL", Litres),
    words("Fizzy Drinks", "Fizzy Drink", "FZ", Count),
];
