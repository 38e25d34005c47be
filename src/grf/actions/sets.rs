//! Which Action 1 each sprite set is from. A later one replaces only the sets that it has itself.

use crate::spec::Feature;

/// The Action 1s are known by numbers of the caller's choosing.
#[derive(Default)]
pub struct SetTable([Vec<u32>; Feature::ALL.len()]);

const NONE: u32 = u32::MAX;

impl SetTable {
    pub fn define(&mut self, feature: Feature, sets: std::ops::Range<u32>, action: usize) {
        let table = &mut self.0[feature as usize];
        table.resize(table.len().max(sets.end as usize), NONE);
        table[sets.start as usize..sets.end as usize].fill(action as u32);
    }

    pub fn find(&self, feature: Feature, set: u32) -> Option<usize> {
        self.0[feature as usize].get(set as usize).filter(|&&action| action != NONE).map(|&action| action as usize)
    }
}
