//! What the game's own industry tiles accept.

/// The three cargos of a tile, named as an industry's are, each with its eighths of acceptance.
pub fn tile_acceptance(tile: u32) -> [(&'static str, i8); 3] {
    const NONE: (&str, i8) = ("", 0);
    match tile {
        3 | 11..=12 | 23 | 33..=34 | 50..=51 => [("PASS", 1), NONE, NONE],
        8 => [("PASS", 1), ("COAL", 8), NONE],
        13 => [("PASS", 1), ("WOOD", 8), NONE],
        20 => [NONE, ("OIL_", 8), NONE],
        24 => [NONE, ("PASS", 8), NONE],
        25 => [NONE, ("MAIL", 8), NONE],
        39..=42 => [("GRAI WHEA MAIZ", 8), ("LVST FRUT", 8), ("STEL", 8)],
        43..=46 => [NONE, ("PAPR", 8), NONE],
        52..=57 => [("PASS", 1), ("IORE", 8), NONE],
        58..=59 => [("PASS", 1), ("VALU GOLD DIAM", 8), NONE],
        60..=63 => [("GRAI WHEA MAIZ", 8), ("LVST FRUT", 8), NONE],
        64..=71 => [NONE, ("WOOD", 8), NONE],
        89..=90 => [NONE, ("VALU GOLD DIAM", 8), NONE],
        120 => [NONE, ("WATR", 8), NONE],
        121..=124 => [("CORE", 8), ("RUBR", 8), ("WOOD", 8)],
        131..=134 => [("CTCD", 8), ("TOFF", 8), ("SUGR", 8)],
        138..=141 => [NONE, ("TOYS", 8), NONE],
        142..=147 => [("BATT", 8), ("PLST", 8), NONE],
        156..=159 => [("BUBL", 8), ("COLA", 8), NONE],
        _ => [NONE; 3],
    }
}
