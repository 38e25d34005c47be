//! The bytes of the records that are not pictures: pseudo-sprites with the palette filled in, and sounds.

use super::{Pictures, Program, Record, Sound};
use crate::diagnostics::Diagnostics;
use crate::image::{DOS_TO_WINDOWS, Palette};
use crate::source::{FileSystem, Locator};
use std::borrow::Cow;
use std::io;
use std::ops::RangeInclusive;

/// The DOS indices that have no place of their own in the Windows palette.
const DOS_ONLY: RangeInclusive<usize> = 0xD7..=0xE2;

/// The errors that [`write`](super::write) would give, without the work of writing.
pub fn validate(files: &dyn FileSystem, program: &Program, pictures: &Pictures) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    gather(files, program, pictures, &mut diagnostics);
    diagnostics
}

/// Checks the recolour tables, and returns each sound as a .grf holds it.
pub(super) fn gather(
    files: &dyn FileSystem,
    program: &Program,
    pictures: &Pictures,
    diagnostics: &mut Diagnostics,
) -> Vec<Vec<u8>> {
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
    let mut locator = Locator::new(files);
    let read = |sound: &Sound| {
        sound_entry(files, &mut locator, sound).unwrap_or_else(|(code, message)| {
            diagnostics.error(code, sound.span, message);
            Vec::new()
        })
    };
    program.sounds.iter().map(read).collect()
}

fn sound_entry(
    files: &dyn FileSystem,
    locator: &mut Locator,
    sound: &Sound,
) -> Result<Vec<u8>, (&'static str, String)> {
    let path = &sound.path;
    let file = files.read(&locator.locate(path).0).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ("missing-sound", format!("there is no sound `{path}`")),
        _ => ("missing-sound", format!("cannot read `{path}`: {error}")),
    })?;
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    match u8::try_from(name.len()) {
        _ if file.is_empty() => Err(("bad-sound", format!("the sound `{path}` is empty"))),
        Ok(length) => Ok([&[0xFF, length], name.as_bytes(), &[0], &file].concat()),
        Err(_) => Err(("bad-sound", format!("the name of `{path}` is longer than the limit of 255 bytes"))),
    }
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

fn recolour_table(colours: &[u8], palette: Option<Palette>) -> Vec<u8> {
    if palette != Some(Palette::Windows) {
        return [&[0], colours].concat();
    }
    let mut table = vec![0; 257];
    for (index, &colour) in colours.iter().enumerate().filter(|(index, _)| !DOS_ONLY.contains(index)) {
        table[1 + usize::from(DOS_TO_WINDOWS[index])] = DOS_TO_WINDOWS[usize::from(colour)];
    }
    table
}
