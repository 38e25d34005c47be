//! The ids by which container 2 finds the pictures and sounds of its records. The checksum covers them.
//!
//! A sprite's id is usually its number plus 1. Once an id is given, each sprite without one gets the next above the
//! highest so far, so that a file which counts only its pictures needs just the first.

#[derive(Default)]
pub struct SpriteIds {
    highest: u32,
    is_counting: bool,
}

impl SpriteIds {
    /// The id that this record gets if none is given.
    pub fn usual(&self, record: usize) -> u32 {
        if self.is_counting { self.highest.wrapping_add(1).max(1) } else { record as u32 + 1 }
    }

    /// To be called for each picture and sound in turn.
    pub fn take(&mut self, record: usize, given: Option<u32>) -> u32 {
        let id = given.unwrap_or(self.usual(record));
        self.is_counting |= given.is_some();
        self.highest = self.highest.max(id);
        id
    }
}
