//! Finds the tiles in a .nes file, which has an iNES or a NES 2.0 header.

pub const MAGIC: &[u8] = b"NES\x1A";

const HEADER_BYTES: usize = 16;
const TRAINER_BYTES: usize = 512;
const PROGRAM_BANK: usize = 16 << 10;
const TILE_BANK: usize = 8 << 10;

/// The cartridge's CHR ROM, or what is wrong with the file.
pub fn tiles(file: &[u8]) -> Result<&[u8], String> {
    let header: &[u8; HEADER_BYTES] = file.first_chunk().ok_or("ends within its header")?;
    // Only NES 2.0 has the high bits of the sizes. Older files may have anything in their place.
    let high_bits = if header[7] & 0x0C == 0x08 { header[9] } else { 0 };
    let (program, tiles) = (size(header[4], high_bits & 0xF, PROGRAM_BANK), size(header[5], high_bits >> 4, TILE_BANK));
    if tiles == 0 {
        return Err(
            "has no ROM of tiles: this game keeps them among its code, and copies them to RAM as it runs".into()
        );
    }
    let start = program.saturating_add(HEADER_BYTES + if header[6] & 4 == 0 { 0 } else { TRAINER_BYTES });
    let end = start.saturating_add(tiles);
    file.get(start..end)
        .ok_or_else(|| format!("has {} bytes, but its header says that the tiles end at {end}", file.len()))
}

/// A count of banks, or with the highest bits all set, a power of two and a small odd factor.
fn size(low: u8, high: u8, bank: usize) -> usize {
    match high {
        0xF => 2_usize.saturating_pow((low >> 2).into()).saturating_mul(usize::from(low & 3) * 2 + 1),
        _ => usize::from(u16::from_le_bytes([low, high])) * bank,
    }
}
