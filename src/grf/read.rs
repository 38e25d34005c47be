//! Finds the records, pictures and sounds in a .grf of either container. It copies nothing and trusts no size.

use super::container::{PSEUDO, REFERENCE, SIGNATURE, info};
use super::sprite::{self, Channels, Packed, Shape};
use super::{Container, Depth, Zoom};
use crate::source::{Arena, List};
use md5::{Digest, Md5};
use std::fmt;
use std::io::{self, BufRead};
use std::ops::Range;

/// From this size on, a second thread reads the sprite section.
const LARGE_FILE: usize = 4 << 20;
/// In container 2, one that refers to a picture. Few pseudo-sprites are shorter.
const SHORTEST_RECORD: usize = 9;

pub struct Grf<'a> {
    pub bytes: &'a [u8],
    pub container: Container,
    /// The index of a record is its sprite number.
    pub records: Vec<StoredRecord<'a>>,
    /// In the order of the file, those that no record refers to included.
    pub pictures: Arena<StoredPicture<'a>>,
    /// Where container 2's sprite section starts; for container 1, the length of the file.
    pub section_offset: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct StoredRecord<'a> {
    /// Of the record's size field.
    pub offset: usize,
    /// The id under which the sprite section holds the contents. Records may share one.
    pub id: Option<u32>,
    pub content: Content<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Content<'a> {
    Pseudo(&'a [u8]),
    /// Empty if the sprite section lacks the id, as it may after stripping.
    Sprite(List<StoredPicture<'a>>),
    /// The name comes from the file, and may be anything: never use it as a path.
    Sound {
        name: &'a [u8],
        data: &'a [u8],
    },
}

#[derive(Clone, Debug)]
pub struct StoredPicture<'a> {
    /// All of its bytes in the file, headers included.
    pub range: Range<usize>,
    pub zoom: Zoom,
    pub x_offset: i16,
    pub y_offset: i16,
    pub no_crop: bool,
    pub right_to_left: bool,
    pub packed: Packed<&'a [u8]>,
    /// Container 1 may hold so many bytes after the pixels, which the game drops.
    surplus: u16,
}

impl StoredPicture<'_> {
    pub fn depth(&self) -> Depth {
        if self.packed.shape.channels == Channels::INDEX { Depth::Paletted } else { Depth::TrueColour }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub offset: usize,
    pub message: String,
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "at byte {}: {}", self.offset, self.message)
    }
}

impl std::error::Error for ReadError {}

#[cold]
pub(super) fn error<T>(offset: usize, message: impl Into<String>) -> Result<T, ReadError> {
    Err(ReadError { offset, message: message.into() })
}

impl<'a> Grf<'a> {
    /// Checks the framing of the whole file. Pixels are checked when they are [unpacked](Grf::unpack).
    pub fn read(bytes: &'a [u8]) -> Result<Grf<'a>, ReadError> {
        let mut reader = Records::new(bytes)?;
        // The game goes by the header, so bytes may lie between the sections.
        let stated = checksummed_length(bytes).filter(|&at| at <= bytes.len());
        let mut read_records = || {
            let mut records = Vec::with_capacity(stated.unwrap_or(0) / SHORTEST_RECORD);
            reader.by_ref().try_for_each(|record| record.map(|record| records.push(record))).map(|()| records)
        };
        let read_section = || stated.map(|at| Section::read(Cursor { bytes, at }));
        let (records, section) = match bytes.len() < LARGE_FILE {
            true => (read_records(), read_section()),
            false => rayon::join(read_records, read_section),
        };
        let (mut records, Records { cursor, container, pictures, .. }) = (records?, reader);
        if container == Container::One {
            // A checksum may follow, which nothing reads.
            if records.is_empty() {
                return error(0, "this is not a .grf file: it has no sprites");
            }
            return Ok(Grf { bytes, container, records, pictures, section_offset: bytes.len() });
        }
        let Some((section_offset, section)) = stated.filter(|&at| at >= cursor.at).zip(section) else {
            let message = format!("the header does not point to the sprite section, at byte {}", cursor.at);
            return error(SIGNATURE.len(), message);
        };
        let mut section = section?;
        for record in &mut records {
            record.content = record.id.and_then(|id| section.find(id)).unwrap_or(record.content);
        }
        Ok(Grf { bytes, container, records, pictures: section.pictures, section_offset })
    }

    /// The MD5 by which the game, savegames and servers know the file.
    pub fn checksum(&self) -> [u8; 16] {
        checksum(&self.bytes[..self.section_offset])
    }

    /// Replaces `pixels` with a picture's rows, and gives their shape. Invisible pixels are all zero.
    pub fn unpack(&self, picture: &StoredPicture, pixels: &mut Vec<u8>) -> Result<Shape, ReadError> {
        let shape = picture.packed.unpack_with_surplus(self.container, picture.surplus.into(), pixels);
        let shape = shape.or_else(|reason| error(picture.range.start, format!("a picture is damaged: {reason}")))?;
        if let Some(opacity) = shape.channels.opacity().filter(|_| shape.channels != Channels::INDEX) {
            let pixels = pixels.chunks_exact_mut(shape.channels.pixel_size());
            pixels.filter(|pixel| pixel[opacity] == 0).for_each(|pixel| pixel.fill(0));
        }
        Ok(shape)
    }

    /// Where in the file a slice of it starts, such as a pseudo-sprite's bytes.
    pub fn offset_of(&self, part: &[u8]) -> usize {
        part.as_ptr().addr() - self.bytes.as_ptr().addr()
    }
}

/// How much of a container 2 file its checksum covers, told from its header. For container 1 it is all of it.
pub fn checksummed_length(start: &[u8]) -> Option<usize> {
    let offset = u32::from_le_bytes(*start.strip_prefix(SIGNATURE)?.first_chunk()?);
    Some((offset as usize).saturating_add(SIGNATURE.len() + 4))
}

pub fn checksum(covered: &[u8]) -> [u8; 16] {
    Md5::digest(covered).into()
}

/// The same for all that is left to read, without holding it in memory. It also gives how many bytes that was.
pub fn checksum_of(mut covered: impl BufRead) -> io::Result<([u8; 16], usize)> {
    let (mut sum, mut length) = (Md5::new(), 0);
    while let block @ [_, ..] = covered.fill_buf()? {
        let size = block.len();
        sum.update(block);
        covered.consume(size);
        length += size;
    }
    Ok((sum.finalize().into(), length))
}

struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    fn take(&mut self, count: usize, what: &str) -> Result<&'a [u8], ReadError> {
        let rest = &self.bytes[self.at..];
        let Some(taken) = rest.get(..count) else {
            let left = rest.len();
            return error(
                self.at,
                format!("the file is cut short or damaged: {what} needs {count} bytes, with {left} left"),
            );
        };
        self.at += count;
        Ok(taken)
    }

    #[inline]
    fn number(&mut self, size: usize, what: &str) -> Result<usize, ReadError> {
        Ok(self.take(size, what)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}

/// The records one by one, for those who need only the first few. What the sprite section holds is not filled in.
pub struct Records<'a> {
    cursor: Cursor<'a>,
    container: Container,
    pictures: Arena<StoredPicture<'a>>,
    count: usize,
    finished: bool,
}

impl<'a> Records<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Records<'a>, ReadError> {
        let mut cursor = Cursor { bytes, at: 0 };
        let container = if bytes.starts_with(&SIGNATURE[..3]) { Container::Two } else { Container::One };
        if container == Container::Two {
            if !cursor.take(SIGNATURE.len() + 4, "the header")?.starts_with(SIGNATURE) {
                return error(0, "the signature is damaged; was the file transferred as text?");
            } else if let compression @ 1.. = cursor.number(1, "the header")? {
                return error(cursor.at - 1, format!("compression method {compression} is unknown"));
            }
        }
        Ok(Records { cursor, container, pictures: Arena::default(), count: 0, finished: false })
    }

    fn record(&mut self) -> Result<Option<StoredRecord<'a>>, ReadError> {
        let (offset, inline) = (self.cursor.at, self.container == Container::One);
        let size = self.cursor.number(if inline { 2 } else { 4 }, "the size of a sprite")?;
        if size == 0 {
            return Ok(None);
        }
        let (id, content) = match self.cursor.number(1, "the type of a sprite")? as u8 {
            PSEUDO => {
                let bytes = self.cursor.take(size, "a pseudo-sprite")?;
                (None, if inline && self.count > 0 { sound_or_pseudo(bytes) } else { Content::Pseudo(bytes) })
            }
            flags if inline => {
                let picture = self.inline_picture(offset, size, flags)?;
                (None, Content::Sprite(self.pictures.extend([picture])))
            }
            REFERENCE if size == 4 => {
                (Some(self.cursor.number(4, "a sprite's id")? as u32), Content::Sprite(List::EMPTY))
            }
            kind => return error(offset, format!("a record of type {kind:02X} and size {size} means nothing")),
        };
        self.count += 1;
        Ok(Some(StoredRecord { offset, id, content }))
    }

    fn inline_picture(&mut self, offset: usize, size: usize, flags: u8) -> Result<StoredPicture<'a>, ReadError> {
        let Some(size) = size.checked_sub(8) else { return error(offset, "a picture is shorter than its header") };
        let height = self.cursor.number(1, "a picture's header")? as u16;
        let [width, x, y] = words(self.cursor.take(6, "a picture's header")?);
        let stored = match flags & info::STORED_SIZE {
            0 => sprite::skip(&self.cursor.bytes[self.cursor.at..], size),
            _ => Ok(size),
        };
        let stored = stored.or_else(|reason| error(offset, format!("a picture is cut short or damaged: {reason}")))?;
        let stream = self.cursor.take(stored, "a picture")?;
        let shape = Shape { width, height, channels: Channels::INDEX };
        let expanded = if flags & info::STORED_SIZE == 0 { size } else { shape.size() };
        let chunked = (flags & info::CHUNKED != 0).then_some(expanded as u32);
        Ok(StoredPicture {
            range: offset..self.cursor.at,
            zoom: Zoom::Normal,
            x_offset: x as i16,
            y_offset: y as i16,
            no_crop: flags & info::NO_CROP != 0,
            right_to_left: false,
            packed: Packed { shape, chunked, stream },
            surplus: if chunked.is_some() { 0 } else { expanded.saturating_sub(shape.size()) as u16 },
        })
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<StoredRecord<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let record = self.record().map_err(|ReadError { offset, message }| ReadError {
            offset,
            message: format!("{message} (sprite {})", self.count),
        });
        self.finished = !matches!(record, Ok(Some(_)));
        record.transpose()
    }
}

fn words<const COUNT: usize>(bytes: &[u8]) -> [u16; COUNT] {
    std::array::from_fn(|index| u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]))
}

fn sound_or_pseudo(bytes: &[u8]) -> Content<'_> {
    if let [0xFF, length, rest @ ..] = bytes
        && let Some((name, [0, data @ ..])) = rest.split_at_checked(usize::from(*length))
        && !data.is_empty()
    {
        return Content::Sound { name, data };
    }
    Content::Pseudo(bytes)
}

struct Section<'a> {
    pictures: Arena<StoredPicture<'a>>,
    /// The contents of each id, sorted by it.
    contents: Vec<(u32, Content<'a>)>,
    /// Records nearly always name the ids in this order too.
    next: usize,
}

impl<'a> Section<'a> {
    /// If an id's entries are not together, the last run counts, as in the game.
    fn read(mut cursor: Cursor<'a>) -> Result<Section<'a>, ReadError> {
        let (mut pictures, mut contents) = (Arena::default(), Vec::<(u32, Content)>::new());
        let mut first = 0;
        while let Some((id, entry)) = section_entry(&mut cursor)? {
            if contents.pop_if(|last| last.0 == id).is_none() {
                first = pictures.len();
            }
            let content = match entry {
                Entry::Bytes(bytes) => sound_or_pseudo(bytes),
                Entry::Picture(picture) => {
                    pictures.push(picture);
                    Content::Sprite(pictures.since(first))
                }
            };
            contents.push((id, content));
        }
        if !contents.is_sorted_by(|one, next| one.0 < next.0) {
            contents.reverse();
            contents.sort_by_key(|content| content.0);
            contents.dedup_by_key(|content| content.0);
        }
        Ok(Section { pictures, contents, next: 0 })
    }

    fn find(&mut self, id: u32) -> Option<Content<'a>> {
        let index = match self.contents.get(self.next) {
            Some(next) if next.0 == id => self.next,
            _ => self.contents.binary_search_by_key(&id, |content| content.0).ok()?,
        };
        self.next = self.next.max(index + 1);
        Some(self.contents[index].1)
    }
}

pub(super) enum Entry<'a> {
    Bytes(&'a [u8]),
    Picture(StoredPicture<'a>),
}

/// The entry of the sprite section that `bytes` start with, or none for the section's end. Offsets count from there.
pub(super) fn lone_entry(bytes: &[u8]) -> Result<Option<Entry<'_>>, ReadError> {
    Ok(section_entry(&mut Cursor { bytes, at: 0 })?.map(|(_, entry)| entry))
}

/// The next entry of the sprite section, with its id.
fn section_entry<'a>(cursor: &mut Cursor<'a>) -> Result<Option<(u32, Entry<'a>)>, ReadError> {
    let offset = cursor.at;
    let id @ 1.. = cursor.number(4, "an id in the sprite section")? as u32 else { return Ok(None) };
    let size = cursor.number(4, "a size in the sprite section")?;
    Ok(Some(match cursor.take(size, "an entry of the sprite section")? {
        [PSEUDO, bytes @ ..] if !bytes.is_empty() => (id, Entry::Bytes(bytes)),
        body => (id, Entry::Picture(section_picture(body, offset..cursor.at)?)),
    }))
}

fn section_picture(body: &[u8], range: Range<usize>) -> Result<StoredPicture<'_>, ReadError> {
    let header = if body.first().is_some_and(|flags| flags & info::CHUNKED != 0) { 14 } else { 10 };
    let Some(([flags, zoom, fields @ ..], stream)) = body.split_at_checked(header) else {
        return error(range.start, "a picture is shorter than its header");
    };
    let Some(&zoom) = Zoom::ALL.get(usize::from(*zoom)) else {
        return error(range.start, format!("a picture has the unknown zoom level {zoom}"));
    };
    let channels = Channels::from_bits_truncate(*flags);
    if channels.is_empty() {
        return error(range.start, "a picture has neither colours nor palette indices");
    }
    let [height, width, x, y] = words(fields);
    let chunked = fields[8..].first_chunk().map(|&size| u32::from_le_bytes(size));
    Ok(StoredPicture {
        range,
        zoom,
        x_offset: x as i16,
        y_offset: y as i16,
        no_crop: flags & info::NO_CROP != 0,
        right_to_left: flags & info::RIGHT_TO_LEFT != 0,
        packed: Packed { shape: Shape { width, height, channels }, chunked, stream },
        surplus: 0,
    })
}
