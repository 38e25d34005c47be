//! What each translation table is called, and how it is written.

use super::{Family, Scope, Sort, Table, Variable};

#[derive(Debug)]
pub struct TableInfo {
    /// `cargotable`
    pub keyword: &'static str,
    /// `cargo`
    pub noun: &'static str,
    /// The global property that holds it.
    pub property: u8,
    /// The labels that a NewGRF without this table can use.
    pub defaults: &'static [&'static str],
    /// The condition of Action 7 that holds if a label is not defined.
    pub missing_test: Option<u8>,
    /// How many labels it can hold.
    pub capacity: u32,
}

impl Table {
    pub const ALL: [Table; 5] = [Self::Cargo, Self::Badge, Self::Rail, Self::Road, Self::Tram];

    /// The table of track types that a variable's value is an index of. A road vehicle's may be either of two.
    pub fn of_variable(scope: Option<Scope>, variable: &Variable) -> Option<Table> {
        match (scope?, variable.number, variable.first_bit) {
            _ if variable.sort != Some(Sort::One(Family::TrackType)) => None,
            (Scope::RoadVehicles, ..) => None,
            (Scope::RoadStops, 0x43, _) | (_, 0x45, 0) => Some(Table::Road),
            (Scope::RoadStops, 0x44, _) | (_, 0x45, 8) => Some(Table::Tram),
            _ => Some(Table::Rail),
        }
    }

    pub fn info(self) -> &'static TableInfo {
        &TABLES[self as usize]
    }
}

#[rustfmt::skip]
static TABLES: [TableInfo; 5] = [
    // Action 3 gives cargos FE and FF meanings of their own.
    TableInfo { keyword: "cargotable", noun: "cargo", property: 0x09, defaults: &[], missing_test: Some(0x0B), capacity: 0xFE },
    TableInfo { keyword: "badgetable", noun: "badge", property: 0x18, defaults: &[], missing_test: None, capacity: 0xFFFF },
    TableInfo { keyword: "railtypetable", noun: "rail type", property: 0x12, defaults: &["RAIL", "MONO", "MGLV"], missing_test: Some(0x0D), capacity: 0x100 },
    TableInfo { keyword: "roadtypetable", noun: "road type", property: 0x16, defaults: &["ROAD"], missing_test: Some(0x0F), capacity: 0x100 },
    TableInfo { keyword: "tramtypetable", noun: "tram type", property: 0x17, defaults: &["ELRL"], missing_test: Some(0x11), capacity: 0x100 },
];
