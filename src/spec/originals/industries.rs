//! The game's own industries.

#[derive(Clone, Copy, Debug)]
pub struct Industry {
    pub name: &'static str,
    /// A bit for each.
    pub climates: u8,
    /// Each has labels parted by spaces, and stands for the first of them that the game has.
    pub accepted: &'static [&'static str],
    /// The same, with how much it makes by itself every 256 ticks.
    pub produced: &'static [(&'static str, u8)],
}

const fn row(
    name: &'static str,
    climates: u8,
    accepted: &'static [&'static str],
    produced: &'static [(&'static str, u8)],
) -> Industry {
    Industry { name, climates, accepted, produced }
}

/// By id, which is also the order of the game's strings for their names.
#[rustfmt::skip]
pub static INDUSTRIES: &[Industry] = &[
    row("Coal Mine", 0b0011, &[], &[("COAL", 15)]),
    row("Power Station", 0b0011, &["COAL"], &[]),
    row("Sawmill", 0b0001, &["WOOD"], &[("GOOD", 0)]),
    row("Forest", 0b0011, &[], &[("WOOD", 13)]),
    row("Oil Refinery", 0b0111, &["OIL_"], &[("GOOD", 0)]),
    row("Oil Rig", 0b0001, &[], &[("OIL_", 15), ("PASS", 2)]),
    row("Factory", 0b0001, &["LVST FRUT", "GRAI WHEA MAIZ", "STEL"], &[("GOOD", 0)]),
    row("Printing Works", 0b0010, &["PAPR"], &[("GOOD", 0)]),
    row("Steel Mill", 0b0001, &["IORE"], &[("STEL", 0)]),
    row("Farm", 0b0011, &[], &[("GRAI WHEA MAIZ", 10), ("LVST FRUT", 10)]),
    row("Copper Ore Mine", 0b0100, &[], &[("CORE", 10)]),
    row("Oil Wells", 0b0111, &[], &[("OIL_", 12)]),
    row("Bank", 0b0001, &["VALU GOLD DIAM"], &[("VALU GOLD DIAM", 6)]),
    row("Food Processing Plant", 0b0110, &["LVST FRUT", "GRAI WHEA MAIZ"], &[("FOOD", 0)]),
    row("Paper Mill", 0b0010, &["WOOD"], &[("PAPR", 0)]),
    row("Gold Mine", 0b0010, &[], &[("VALU GOLD DIAM", 7)]),
    row("Bank", 0b0110, &["VALU GOLD DIAM"], &[]),
    row("Diamond Mine", 0b0100, &[], &[("VALU GOLD DIAM", 7)]),
    row("Iron Ore Mine", 0b0001, &[], &[("IORE", 10)]),
    row("Fruit Plantation", 0b0100, &[], &[("LVST FRUT", 10)]),
    row("Rubber Plantation", 0b0100, &[], &[("RUBR", 10)]),
    row("Water Supply", 0b0100, &[], &[("WATR", 12)]),
    row("Water Tower", 0b0100, &["WATR"], &[]),
    row("Factory", 0b0100, &["RUBR", "CORE", "WOOD"], &[("GOOD", 0)]),
    row("Farm", 0b0100, &[], &[("GRAI WHEA MAIZ", 11)]),
    row("Lumber Mill", 0b0100, &[], &[("WOOD", 0)]),
    row("Candyfloss Forest", 0b1000, &[], &[("CTCD", 13)]),
    row("Sweet Factory", 0b1000, &["SUGR", "TOFF", "CTCD"], &[("SWET", 0)]),
    row("Battery Farm", 0b1000, &[], &[("BATT", 11)]),
    row("Cola Wells", 0b1000, &[], &[("COLA", 12)]),
    row("Toy Shop", 0b1000, &["TOYS"], &[]),
    row("Toy Factory", 0b1000, &["PLST", "BATT"], &[("TOYS", 0)]),
    row("Plastic Fountains", 0b1000, &[], &[("PLST", 14)]),
    row("Fizzy Drink Factory", 0b1000, &["COLA", "BUBL"], &[("FZDR", 0)]),
    row("Bubble Generator", 0b1000, &[], &[("BUBL", 13)]),
    row("Toffee Quarry", 0b1000, &[], &[("TOFF", 10)]),
    row("Sugar Mine", 0b1000, &[], &[("SUGR", 11)]),
];
