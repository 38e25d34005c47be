//! The pixels of a page: each distinct picture once, in batches that the browser inflates as they come into view.

use crate::grf::read::{Grf, ReadError, StoredPicture};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::io::Write;

/// Large enough for neighbours to compress well together, and small enough to inflate within a frame.
const BATCH_BYTES: usize = 256 * 1024;

/// The batch, the offset in it, the width, the height, the bits of the channels, and how many pixels are visible.
pub type Bitmap = [usize; 6];

pub struct Pixels {
    /// For each of the file's pictures, the index of its bitmap.
    pub of_picture: Vec<usize>,
    pub bitmaps: Vec<Bitmap>,
    /// Deflated, in Base64.
    pub batches: Vec<String>,
}

pub fn gather(grf: &Grf) -> Result<Pixels, ReadError> {
    let mut distinct = IndexMap::with_hasher(FxBuildHasher);
    let mut of_picture = Vec::with_capacity(grf.pictures.len());
    for picture @ StoredPicture { packed, .. } in grf.pictures.iter() {
        of_picture.push(distinct.insert_full((packed.shape, packed.chunked, packed.stream), picture).0);
    }

    let (mut groups, mut size) = (Vec::<Vec<&StoredPicture>>::new(), 0);
    for picture in distinct.into_values() {
        size += picture.packed.shape.size();
        match groups.last_mut() {
            Some(group) if size <= BATCH_BYTES => group.push(picture),
            _ => {
                groups.push(vec![picture]);
                size = picture.packed.shape.size();
            }
        }
    }
    let made: Vec<_> = groups.par_iter().enumerate().map(|(number, group)| batch(grf, number, group)).collect();
    let (bitmaps, batches): (Vec<_>, _) = made.into_iter().collect::<Result<_, _>>()?;
    Ok(Pixels { of_picture, bitmaps: bitmaps.concat(), batches })
}

fn batch(grf: &Grf, number: usize, pictures: &[&StoredPicture]) -> Result<(Vec<Bitmap>, String), ReadError> {
    let (mut bitmaps, mut all, mut pixels) = (Vec::new(), Vec::new(), Vec::new());
    for picture in pictures {
        let shape = grf.unpack(picture, &mut pixels)?;
        let (width, height, channels) = (shape.width.into(), shape.height.into(), shape.channels);
        let each = pixels.chunks_exact(channels.pixel_size());
        let visible = channels.opacity().map_or(each.len(), |opacity| each.filter(|pixel| pixel[opacity] != 0).count());
        bitmaps.push([number, all.len(), width, height, channels.bits().into(), visible]);
        all.extend_from_slice(&pixels);
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let deflated = encoder.write_all(&all).and_then(|()| encoder.finish()).expect("writing to memory cannot fail");
    Ok((bitmaps, BASE64_STANDARD.encode(deflated)))
}
