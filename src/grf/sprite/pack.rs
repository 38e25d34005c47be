//! Chooses between a picture's plain and chunked forms, and compresses it.

use super::matches::{Chains, PADDING};
use super::{Packed, Shape, chunks, lz77};
use crate::grf::Container;

/// How hard to work on pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    chains: Chains,
    chunks: Vec<u8>,
    plain_stream: Vec<u8>,
    chunked_stream: Vec<u8>,
}

impl Packer {
    pub fn new() -> Box<Packer> {
        Box::new(Packer { chains: Chains::new(), chunks: vec![], plain_stream: vec![], chunked_stream: vec![] })
    }

    /// Packs in the smaller form. Invisible pixels should be all zero. `pixels` is left as it was.
    pub fn pack(&mut self, shape: Shape, pixels: &mut Vec<u8>, effort: Effort) -> Packed {
        let (plain, chunked) = if effort == Effort::Fast { promising_forms(shape, pixels) } else { (true, true) };
        let chunked = chunked && self.compress_chunked(shape, pixels, Container::Two, effort);
        if plain || !chunked {
            compress(&mut self.chains, pixels, shape, effort, &mut self.plain_stream);
        }
        // The chunked form also stores its size.
        self.finish(shape, chunked && (!plain || self.chunked_stream.len() + 4 < self.plain_stream.len()))
    }

    /// Packs in one form; none if the container has no chunked form for these pixels.
    pub fn pack_as(&mut self, shape: Shape, pixels: &mut Vec<u8>, chunked: Option<Container>) -> Option<Packed> {
        match chunked {
            Some(container) => self.compress_chunked(shape, pixels, container, Effort::Fast).then_some(())?,
            None => compress(&mut self.chains, pixels, shape, Effort::Fast, &mut self.plain_stream),
        }
        Some(self.finish(shape, chunked.is_some()))
    }

    fn compress_chunked(&mut self, shape: Shape, pixels: &[u8], container: Container, effort: Effort) -> bool {
        let possible = chunks::encode(pixels, shape, container, &mut self.chunks);
        if possible {
            compress(&mut self.chains, &mut self.chunks, shape, effort, &mut self.chunked_stream);
        }
        possible
    }

    fn finish(&self, shape: Shape, chunked: bool) -> Packed {
        let stream = if chunked { &self.chunked_stream } else { &self.plain_stream };
        Packed { shape, chunked: chunked.then_some(self.chunks.len() as u32), stream: stream[..].into() }
    }
}

fn compress(chains: &mut Chains, data: &mut Vec<u8>, shape: Shape, effort: Effort, out: &mut Vec<u8>) {
    out.clear();
    data.extend_from_slice(&[0; PADDING]);
    match effort {
        Effort::Inspect | Effort::Stored => lz77::store(data, out),
        Effort::Fast => lz77::greedy(chains, data, shape.channels.pixel_size(), out),
        Effort::Smallest => lz77::cheapest(chains, data, out),
    }
    data.truncate(data.len() - PADDING);
}

/// Whether the plain form, and whether the chunked one, can be the smaller. Invisible bytes cost the plain form an
/// eighth of their number, and the chunked form pays for each row instead; both are tried when these are close.
fn promising_forms(shape: Shape, pixels: &[u8]) -> (bool, bool) {
    let Some(opacity) = shape.channels.opacity() else { return (true, false) };
    let size = shape.channels.pixel_size();
    let invisible = match size {
        1 => pixels.chunks(255).map(|part| part.iter().map(|&index| u8::from(index == 0)).sum::<u8>() as usize).sum(),
        _ => pixels.chunks_exact(size).filter(|pixel| pixel[opacity] == 0).count(),
    };
    let a_row = invisible * size / usize::from(shape.height);
    (a_row < 64, a_row >= 12)
}
