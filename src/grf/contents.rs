//! The bytes of the records that depend on the palette: pseudo-sprites and recolour tables.

use super::{Pictures, Program, Record};
use crate::diagnostics::Diagnostics;
use crate::image::{DOS_TO_WINDOWS, Palette};
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// The DOS indices that have no place of their own in the Windows palette.
pub const DOS_ONLY: RangeInclusive<usize> = 0xD7..=0xE2;

/// Checks that the recolour tables can be written in the file's palette.
pub fn check_recolouring(program: &Program, pictures: &Pictures) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    for record in &program.records {
        let &Record::Recolour(colours, span) = record else { continue };
        match pictures.palette() {
            // With a sheet at fault the palette is unknown for that reason alone.
            None if pictures.is_incomplete() => break,
            None => {
                diagnostics
                    .error("unknown-palette", span, "a recolour sprite needs a palette, and no image tells which")
                    .note("name it with `--palette DOS` or `--palette WIN`");
                break;
            }
            Some(Palette::Windows) => {
                let mut table = program.bytes[colours].iter().enumerate();
                if let Some((index, _)) =
                    table.find(|&(index, &to)| DOS_ONLY.contains(&index) && index != usize::from(to))
                {
                    diagnostics
                        .error(
                            "recolour-index",
                            span,
                            format!("the Windows palette has no colour 0x{index:02X} to change"),
                        )
                        .note("leave 0xD7 to 0xE2 alone, or build with `--palette DOS`");
                }
            }
            Some(Palette::Dos) => {}
        }
    }
    diagnostics
}

impl Program {
    /// The final bytes of a pseudo-sprite or recolour table; none for other records.
    #[inline]
    pub fn pseudo_bytes(&self, record: Record, palette: Option<Palette>) -> Option<Cow<'_, [u8]>> {
        match record {
            Record::Pseudo(list) => {
                let mut bytes = Cow::Borrowed(&self.bytes[list]);
                if let Some(byte) = self.palette_byte.filter(|byte| list.range().contains(&byte.index())) {
                    bytes.to_mut()[byte.index() - list.range().start] = match palette {
                        Some(Palette::Dos) => b'D',
                        Some(Palette::Windows) => b'W',
                        None => b'A',
                    };
                }
                Some(bytes)
            }
            Record::Recolour(colours, _) => Some(Cow::Owned(recolour_table(&self.bytes[colours], palette))),
            Record::Sprite(_) | Record::Sound(_) => None,
        }
    }
}

/// The bytes of a recolour sprite, from 256 colours of the DOS palette.
pub fn recolour_table(colours: &[u8], palette: Option<Palette>) -> Vec<u8> {
    if palette != Some(Palette::Windows) {
        return [&[0], colours].concat();
    }
    let mut table = vec![0; 257];
    for (index, &colour) in colours.iter().enumerate().filter(|(index, _)| !DOS_ONLY.contains(index)) {
        table[1 + usize::from(DOS_TO_WINDOWS[index])] = DOS_TO_WINDOWS[usize::from(colour)];
    }
    table
}
