//! One picture's pixels, and the compressed form in which a .grf holds them.

mod chunks;
mod lz77;
mod matches;
mod pack;

pub use lz77::{shorten_literals, skip};
pub use pack::{Effort, Packer};

/// The game refuses a picture whose data take more than this when unpacked.
pub const MAX_BYTES: usize = 64 << 20;

/// The game reads each side as a signed word.
pub const MAX_SIDE: u32 = 0x7FFF;

bitflags::bitflags! {
    /// The parts of a pixel, in the order in which they are stored. The numbers are those of a picture's info byte.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Channels: u8 {
        const RGB = 0x01;
        const ALPHA = 0x02;
        /// A palette index: the colour itself, or the mask beside RGB.
        const INDEX = 0x04;
    }
}

impl Channels {
    pub fn pixel_size(self) -> usize {
        self.bits().count_ones() as usize + 2 * usize::from(self.contains(Channels::RGB))
    }

    /// The byte of a pixel that is zero when it is invisible. RGB without alpha is never invisible.
    pub fn opacity(self) -> Option<usize> {
        if self.contains(Channels::RGB) { self.contains(Channels::ALPHA).then_some(3) } else { Some(0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub width: u16,
    pub height: u16,
    pub channels: Channels,
}

impl Shape {
    pub fn row_size(self) -> usize {
        usize::from(self.width) * self.channels.pixel_size()
    }

    /// The bytes of all pixels.
    pub fn size(self) -> usize {
        self.row_size() * usize::from(self.height)
    }
}

/// A compressed picture, which borrows its stream from a file or shares it with later builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed<Stream = std::sync::Arc<[u8]>> {
    pub shape: Shape,
    /// For the chunked form, which leaves out invisible pixels: its size before compression.
    pub chunked: Option<u32>,
    pub stream: Stream,
}

impl<Stream: AsRef<[u8]>> Packed<Stream> {
    /// The size that the stream expands to.
    pub fn expanded_size(&self) -> usize {
        self.chunked.map_or(self.shape.size(), |size| size as usize)
    }

    /// Catches a size that cannot be true, before anything is allocated for it.
    pub fn check_size(&self) -> Result<(), &'static str> {
        if self.shape.size().max(self.expanded_size()) > MAX_BYTES {
            Err("it claims more than the game's limit of 64 MiB")
        } else if self.expanded_size() > self.stream.as_ref().len() * lz77::MAX_GROWTH {
            Err("it claims more pixels than its compressed data can hold")
        } else if self.expanded_size() < 2 * usize::from(self.shape.height) && self.chunked.is_some() {
            Err("it claims more rows than its data can hold")
        } else {
            Ok(())
        }
    }

    /// Replaces `pixels` with the picture's rows and gives their shape, or says what is wrong with it.
    /// Chunked RGB gains an alpha channel, which tells the pixels that were left out.
    pub fn unpack(&self, container: super::Container, pixels: &mut Vec<u8>) -> Result<Shape, &'static str> {
        self.unpack_with_surplus(container, 0, pixels)
    }

    /// For a stream that has so many bytes after the pixels.
    pub(super) fn unpack_with_surplus(
        &self,
        container: super::Container,
        surplus: usize,
        pixels: &mut Vec<u8>,
    ) -> Result<Shape, &'static str> {
        self.check_size()?;
        if self.chunked.is_none() {
            lz77::expand(self.stream.as_ref(), self.expanded_size() + surplus, pixels)?;
            pixels.truncate(self.expanded_size());
            return Ok(self.shape);
        }
        let mut data = Vec::new();
        lz77::expand(self.stream.as_ref(), self.expanded_size(), &mut data)?;
        chunks::decode(&data, self.shape, container, pixels)
    }
}
