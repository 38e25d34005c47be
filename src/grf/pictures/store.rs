//! Hands out one number for each distinct picture, across all threads.

use crate::grf::sprite::{Packed, Shape};
use crate::source::Id;
use rustc_hash::FxHashMap;
use std::sync::Mutex;
use twox_hash::XxHash3_128;

/// Pictures are known by a 128-bit hash, so that their pixels need not be kept. As bytes it needs no padding.
type Key = ([u8; 16], Shape);

#[derive(Default)]
pub struct Store(Mutex<FxHashMap<Key, Id<Packed>>>);

impl Store {
    /// The picture's number, and whether the caller is the first to ask and so has to pack it.
    pub fn claim(&self, shape: Shape, pixels: &[u8]) -> (Id<Packed>, bool) {
        let key = (XxHash3_128::oneshot(pixels).to_le_bytes(), shape);
        let mut known = self.0.lock().expect("no holder panics");
        let fresh = Id::new(known.len());
        let id = *known.entry(key).or_insert(fresh);
        (id, id == fresh)
    }
}
