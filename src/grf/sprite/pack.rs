//! Chooses between a picture's plain and chunked forms, and compresses it.

use super::matches::{Chains, PADDING};
use super::{Packed, Shape, chunks, lz77};
use crate::grf::Container;

/// How hard to work on pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Effort {
    /// Read and check them, but pack nothing: enough for diagnostics and for an NFO listing.
    Inspect,
    /// No compression.
    Stored,
    #[default]
    Fast,
    /// The cheapest parse of both forms.
    Smallest,
}

/// The tables and buffers that one thread uses for picture after picture.
pub struct Packer {
    /// Compress both forms wherever the guess between them is close. A wrong guess costs a few per cent, which a
    /// file of many pictures makes up for elsewhere, but one of a few may not.
    pub hedge: bool,
    chains: Chains,
    pixels: Vec<u8>,
    chunks: Vec<u8>,
    plain: Stream,
    chunked: Stream,
}

#[derive(Default)]
struct Stream {
    buffer: Vec<u8>,
    length: usize,
}

impl Default for Packer {
    fn default() -> Packer {
        Packer {
            hedge: true,
            chains: Chains::new(),
            pixels: vec![],
            chunks: vec![],
            plain: Stream::default(),
            chunked: Stream::default(),
        }
    }
}

impl Packer {
    /// Packs in the smaller form. Invisible pixels should be all zero.
    pub fn pack(&mut self, shape: Shape, pixels: &[u8], effort: Effort) -> Packed {
        let (plain, chunked) = match (effort == Effort::Fast).then(|| saving_a_row(shape, pixels)) {
            Some(saving) if self.hedge => (saving < 4 * BREAK_EVEN, saving > 0),
            Some(saving) => (saving < BREAK_EVEN, saving >= BREAK_EVEN),
            None => (true, true),
        };
        let chunked = chunked && self.compress_chunked(shape, pixels, Container::Two, effort);
        if plain || !chunked {
            self.compress_plain(pixels, effort);
        }
        // The chunked form also stores its size.
        self.finish(shape, chunked && (!plain || self.chunked.length + 4 < self.plain.length))
    }

    /// Packs in one form; none if the container has no chunked form for these pixels.
    pub fn pack_as(&mut self, shape: Shape, pixels: &[u8], chunked: Option<Container>) -> Option<Packed> {
        match chunked {
            Some(container) => self.compress_chunked(shape, pixels, container, Effort::Fast).then_some(())?,
            None => self.compress_plain(pixels, Effort::Fast),
        }
        Some(self.finish(shape, chunked.is_some()))
    }

    fn compress_plain(&mut self, pixels: &[u8], effort: Effort) {
        pixels.clone_into(&mut self.pixels);
        self.plain.compress(&mut self.chains, &mut self.pixels, effort);
    }

    fn compress_chunked(&mut self, shape: Shape, pixels: &[u8], container: Container, effort: Effort) -> bool {
        let possible = chunks::encode(pixels, shape, container, &mut self.chunks);
        if possible {
            self.chunked.compress(&mut self.chains, &mut self.chunks, effort);
        }
        possible
    }

    fn finish(&self, shape: Shape, chunked: bool) -> Packed {
        let Stream { buffer, length } = if chunked { &self.chunked } else { &self.plain };
        Packed { shape, chunked: chunked.then_some(self.chunks.len() as u32), stream: buffer[..*length].into() }
    }
}

impl Stream {
    fn compress(&mut self, chains: &mut Chains, data: &mut Vec<u8>, effort: Effort) {
        data.extend_from_slice(&[0; PADDING]);
        self.length = match effort {
            Effort::Inspect | Effort::Stored => lz77::store(data, &mut self.buffer),
            Effort::Fast => lz77::greedy(chains, data, &mut self.buffer),
            Effort::Smallest => lz77::cheapest(chains, data, &mut self.buffer),
        };
        data.truncate(data.len() - PADDING);
    }
}

/// The plain form pays two bytes for 16 invisible ones, and the chunked form about four for a row. So chunks pay off
/// from about this many invisible bytes a row; the figure is fitted to real sets.
const BREAK_EVEN: usize = 34;

/// The invisible bytes that chunks would leave out of an average row, less what the gaps inside rows cost.
fn saving_a_row(shape: Shape, pixels: &[u8]) -> usize {
    let Some(opacity) = shape.channels.opacity() else { return 0 };
    let (size, height) = (shape.channels.pixel_size(), usize::from(shape.height));
    if size > 1 {
        return pixels.chunks_exact(size).filter(|pixel| pixel[opacity] == 0).count() * size / height;
    }
    // Counting in bytes, a block at a time, lets the compiler use vectors.
    let (mut invisible, mut ends) = (0, 0);
    for start in (0..pixels.len()).step_by(224) {
        let block = &pixels[start..pixels.len().min(start + 224)];
        let after = |distance: usize| pixels.get(start + distance..).unwrap_or_default();
        let gaps = block.iter().zip(after(1)).zip(after(2)).zip(after(chunks::BRIDGED + 1));
        invisible += usize::from(block.iter().map(|&index| u8::from(index == 0)).sum::<u8>());
        ends += usize::from(gaps.map(|(((&index, a), b), c)| u8::from((index != 0) & (a | b | c == 0))).sum::<u8>());
    }
    invisible.saturating_sub(16 * ends.saturating_sub(height)) / height
}
