//! Hands out one number for each distinct picture, across all threads.

use crate::grf::sprite::{Packed, Shape};
use crate::source::Id;
use rustc_hash::FxHashMap;
use std::sync::Mutex;
use twox_hash::XxHash3_128;

/// Pictures are known by a 128-bit hash, so that their pixels need not be kept. As bytes it needs no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint([u8; 16], Shape);

impl Fingerprint {
    pub fn of(shape: Shape, pixels: &[u8]) -> Fingerprint {
        Fingerprint(XxHash3_128::oneshot(pixels).to_le_bytes(), shape)
    }
}

#[derive(Default)]
pub struct Store(Mutex<FxHashMap<Fingerprint, Id<Packed>>>);

impl Store {
    /// The picture's number, and whether the caller is the first to ask and so has to pack it.
    pub fn claim(&self, fingerprint: Fingerprint) -> (Id<Packed>, bool) {
        let mut known = self.0.lock().expect("no holder panics");
        let fresh = Id::new(known.len());
        let id = *known.entry(fingerprint).or_insert(fresh);
        (id, id == fresh)
    }

    /// In the order of their numbers.
    pub fn into_fingerprints(self) -> Vec<Fingerprint> {
        let mut known = Vec::from_iter(self.0.into_inner().expect("no holder panics"));
        known.sort_unstable_by_key(|&(_, id)| id);
        known.into_iter().map(|(fingerprint, _)| fingerprint).collect()
    }
}
