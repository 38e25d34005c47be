//! Lays a program and its pictures out as a .grf file.

use super::container::{PSEUDO, REFERENCE, SIGNATURE, info};
use super::sprite::Packed;
use super::{Appearance, Art, Container, Pictures, Program, Record, Sound, Sounds, SpriteIds, write_inline};
use crate::diagnostics::Diagnostics;
use crate::source::Id;
use rustc_hash::FxHashMap;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions {
    pub container: Container,
    /// Store identical sprites once. This changes their ids, and so the checksum. Container 1 cannot do it.
    pub share_sprites: bool,
}

/// A finished file. It shares its pictures with [`Pictures`], so nothing large is copied before it is written.
pub struct Encoded {
    /// What the checksum covers: all of container 1, or container 2 up to its sprite section.
    head: Vec<u8>,
    /// The sprite section, by id.
    section: Option<Vec<(u32, Entry)>>,
    packed: Arc<Vec<Packed>>,
    sounds: Sounds,
    length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entry {
    Picture(Appearance),
    Sound(Id<Sound>),
}

/// Pictures that were only inspected are left out of the file.
pub fn write(
    program: &Program,
    art: &Art,
    pictures: &Pictures,
    sounds: &Sounds,
    options: &WriteOptions,
) -> Result<Encoded, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let (head, section) = match options.container {
        Container::One => (write_inline::file(program, art, pictures, sounds, &mut diagnostics), None),
        Container::Two => {
            let (head, section) = two_sections(program, art, pictures, sounds, options.share_sprites);
            (head, Some(section))
        }
    };
    if diagnostics.has_errors() {
        return Err(diagnostics);
    }
    let mut encoded =
        Encoded { length: head.len(), head, section, packed: pictures.packed.clone(), sounds: sounds.clone() };
    if let Some(section) = &encoded.section {
        let sizes = section.iter().map(|&(_, entry)| match entry {
            Entry::Picture(Appearance { packed, .. }) => picture_size(&encoded.packed[packed.index()]),
            Entry::Sound(sound) => 1 + encoded.sounds[sound].len(),
        });
        encoded.length += sizes.map(|size| 8 + size).sum::<usize>() + 4;
    }
    Ok(encoded)
}

fn two_sections(
    program: &Program,
    art: &Art,
    pictures: &Pictures,
    sounds: &Sounds,
    share: bool,
) -> (Vec<u8>, Vec<(u32, Entry)>) {
    let mut head = Vec::with_capacity(program.bytes.len() + 9 * program.records.len() + 32);
    head.extend(SIGNATURE);
    head.extend([0; 5]);
    let mut section: Vec<(u32, Entry)> = Vec::with_capacity(art.cuts.len());
    let mut first_ids: FxHashMap<Vec<Entry>, u32> = FxHashMap::default();
    let mut first_sounds: FxHashMap<&[u8], Id<Sound>> = FxHashMap::default();
    let (mut ids, mut given) = (SpriteIds::default(), if share { &[] } else { &program.sprite_ids[..] });
    let mut holders = (!given.is_empty()).then(Holders::default);
    for (index, &record) in program.records.iter().enumerate() {
        if let Some(bytes) = program.pseudo_bytes(record, pictures.palette()) {
            let [a, b, c, d] = (bytes.len() as u32).to_le_bytes();
            head.extend_from_slice(&[a, b, c, d, PSEUDO]);
            head.extend_from_slice(&bytes);
            continue;
        }
        let (start, due) = (section.len(), given.split_off(..given.partition_point(|given| given.0 <= index)));
        let mut id = ids.take(index, due.and_then(<[_]>::last).map(|given| given.1));
        if let Record::Sprite(cuts) = record {
            let looks = cuts.ids().filter_map(|cut| pictures.picture(cut).appearance(&art.cuts[cut]));
            section.extend(looks.map(|look| (id, Entry::Picture(look))));
        } else if let Record::Sound(sound) = record {
            section.push((id, Entry::Sound(*first_sounds.entry(&sounds[sound]).or_insert(sound))));
        }
        if share {
            let first = *first_ids.entry(section[start..].iter().map(|&(_, entry)| entry).collect()).or_insert(id);
            if std::mem::replace(&mut id, first) != first {
                section.truncate(start);
            }
        } else if let Some(holders) = &mut holders {
            id = holders.settle(id, &mut section, start);
        }
        let [a, b, c, d] = id.to_le_bytes();
        head.extend_from_slice(&[4, 0, 0, 0, REFERENCE, a, b, c, d]);
    }
    head.extend([0; 4]);
    let offset = (head.len() - SIGNATURE.len() - 4) as u32;
    head[SIGNATURE.len()..][..4].copy_from_slice(&offset.to_le_bytes());
    (head, section)
}

/// Where in the sprite section each id is, for a program that gives ids itself and may repeat them.
#[derive(Default)]
struct Holders {
    entries: FxHashMap<u32, Range<usize>>,
    /// How many ids, from the highest down, have been tried in place of a repeated one.
    spares: u32,
}

impl Holders {
    /// The id for the entries from `start` on. They share one only with equal entries, so that an edited picture of a
    /// decompiled file still shows.
    fn settle(&mut self, mut id: u32, section: &mut Vec<(u32, Entry)>, start: usize) -> u32 {
        if self.entries.get(&id).is_some_and(|first| section[first.clone()] == section[start..]) {
            section.truncate(start);
            return id;
        }
        while self.entries.contains_key(&id) {
            (id, self.spares) = (u32::MAX - self.spares, self.spares + 1);
        }
        section[start..].iter_mut().for_each(|entry| entry.0 = id);
        self.entries.insert(id, start..section.len());
        id
    }
}

/// The size of a picture's entry, after its id and this size.
fn picture_size(packed: &Packed) -> usize {
    10 + 4 * usize::from(packed.chunked.is_some()) + packed.stream.len()
}

impl Encoded {
    #[expect(clippy::len_without_is_empty, reason = "a file is never empty")]
    pub fn len(&self) -> usize {
        self.length
    }

    /// The MD5 by which the game, savegames and servers know the file.
    pub fn checksum(&self) -> [u8; 16] {
        super::read::checksum(&self.head)
    }

    /// Writes in large blocks, so `out` needs no buffer.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(self.length.min(1 << 17), out);
        out.write_all(&self.head)?;
        let Some(section) = &self.section else { return out.flush() };
        for &(id, entry) in section {
            out.write_all(&id.to_le_bytes())?;
            match entry {
                Entry::Picture(Appearance { packed, flags, zoom, offsets: (x, y) }) => {
                    let packed @ Packed { shape, chunked, stream } = &self.packed[packed.index()];
                    let form = if chunked.is_some() { info::CHUNKED } else { 0 };
                    out.write_all(&(picture_size(packed) as u32).to_le_bytes())?;
                    out.write_all(&[shape.channels.bits() | form | flags, zoom])?;
                    out.write_all(
                        [shape.height, shape.width, x as u16, y as u16].map(u16::to_le_bytes).as_flattened(),
                    )?;
                    if let Some(size) = chunked {
                        out.write_all(&size.to_le_bytes())?;
                    }
                    out.write_all(stream)?;
                }
                Entry::Sound(sound) => {
                    let sound = &self.sounds[sound];
                    out.write_all(&(1 + sound.len() as u32).to_le_bytes())?;
                    out.write_all(&[PSEUDO])?;
                    out.write_all(sound)?;
                }
            }
        }
        out.write_all(&[0; 4])?;
        out.flush()
    }
}
