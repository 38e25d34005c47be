//! Finds the longest earlier occurrence of the bytes at a position, through chains of equal three-byte hashes.

use std::hint::select_unpredictable;

pub const MAX_LENGTH: usize = 16;
pub const MAX_DISTANCE: usize = 2047;

/// The data must be followed by this many bytes, so that whole words can be compared up to their end.
pub const PADDING: usize = 2 * MAX_LENGTH;

/// The bit of a step that leads out of the window.
const NONE: u16 = MAX_DISTANCE as u16 + 1;
const HASH_BITS: u32 = 14;
/// Positions are linked so many at a time, which lets the compiler use vectors. The last block runs into the padding.
const BLOCK: usize = PADDING;

#[derive(Clone, Copy, Default)]
pub struct Match {
    pub length: usize,
    pub distance: usize,
}

/// Positions count on from one picture to the next, with a window's gap between. What an earlier picture left in the
/// table is then too far away to be used, and it needs no clearing.
pub struct Chains {
    newest: Box<[u32; 1 << HASH_BITS]>,
    end: u32,
    steps: Vec<u16>,
}

/// Some data, and for each position the way back to the last one whose three bytes have the same hash.
#[derive(Clone, Copy)]
pub struct Linked<'a> {
    data: &'a [u8],
    steps: &'a [u16],
}

#[inline(always)]
fn word(data: &[u8], at: usize) -> u128 {
    u128::from_le_bytes(data[at..at + 16].try_into().expect("sixteen bytes"))
}

#[inline(always)]
fn quad(data: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(data[at..at + 4].try_into().expect("four bytes"))
}

/// The ways back from a block's positions. Inlined, the compiler at times mixes its vectors into the table's updates,
/// which takes twice as long.
#[inline(never)]
fn measure(first: u32, before: &[u32; BLOCK], steps: &mut [u16; BLOCK]) {
    *steps = std::array::from_fn(|index| ((first + index as u32 - before[index]) as i32).min(NONE.into()) as u16);
}

impl Chains {
    pub fn new() -> Chains {
        Chains { newest: vec![0; 1 << HASH_BITS].try_into().expect("the right length"), end: 0, steps: Vec::new() }
    }

    /// Links all positions first, in a loop without a branch: the search then has nothing to keep up to date.
    pub fn link<'a>(&'a mut self, padded: &'a [u8]) -> Linked<'a> {
        if self.end > u32::MAX / 4 {
            *self = Chains::new();
        }
        let (base, length) = (self.end + u32::from(NONE), padded.len() - PADDING);
        self.end = base + padded.len() as u32;
        if self.steps.len() < padded.len() {
            self.steps.resize(padded.len(), 0);
        }
        // The last two positions have no three bytes.
        let linked = length.saturating_sub(2);
        for (steps, start) in self.steps.as_chunks_mut::<BLOCK>().0.iter_mut().zip((0..linked).step_by(BLOCK)) {
            let (bytes, position) = (&padded[start..][..BLOCK + 3], |index| base + (start + index) as u32);
            let before: [u32; BLOCK] = std::array::from_fn(|index| {
                let hash = quad(bytes, index).wrapping_mul(0x9E37_79B1 << 8) >> (32 - HASH_BITS);
                std::mem::replace(&mut self.newest[hash as usize], position(index))
            });
            measure(position(0), &before, steps);
        }
        self.steps[linked..padded.len()].fill(NONE);
        Linked { data: padded, steps: &self.steps[..padded.len()] }
    }
}

impl Linked<'_> {
    /// The first position from `at` on that may have a match.
    #[inline(always)]
    pub fn next_candidate(self, mut at: usize) -> Option<usize> {
        const ALL_NONE: u128 = u128::MAX / 0xFFFF * NONE as u128;
        loop {
            let steps = self.steps.get(at..at + 8)?;
            let packed = steps.iter().rev().fold(0, |packed, &step| packed << 16 | u128::from(step));
            match !packed & ALL_NONE {
                0 => at += 8,
                near => return Some(at + near.trailing_zeros() as usize / 16),
            }
        }
    }

    /// The longest match, unless `tries` candidates in vain cut the search short. It may run into the padding.
    #[inline(always)]
    pub fn longest(self, at: usize, mut tries: usize) -> Option<Match> {
        let (wanted, reach) = (word(self.data, at), at.min(MAX_DISTANCE));
        let mut best = Match { length: 2, distance: 0 };
        // The chain that is followed is that of the three bytes this far into the match.
        let mut offset = 0;
        let mut distance = usize::from(self.steps[at]);
        'search: while distance <= reach {
            let length = (wanted ^ word(self.data, at - distance)).trailing_zeros() as usize / 8;
            best.distance = select_unpredictable(length > best.length, distance, best.distance);
            best.length = best.length.max(length);
            // A longer match must also have the three bytes that end just past this one. If their chain leads
            // further back, it takes over; most often it leads out of the window, and the search is done.
            let other = select_unpredictable(length == MAX_LENGTH, NONE, self.steps[at + best.length - 2]).into();
            let next = distance + usize::from(self.steps[at + offset - distance]);
            offset = select_unpredictable(other > next, best.length - 2, offset);
            distance = next.max(other);
            if distance > reach {
                break;
            }
            // Those same bytes rule out most candidates at a glance.
            let (probe, mask) = if best.length == 2 { (at, 0xFF_FFFF) } else { (at + best.length - 3, !0) };
            let end = quad(self.data, probe);
            while (quad(self.data, probe - distance) ^ end) & mask != 0 {
                distance += usize::from(self.steps[at + offset - distance]);
                tries -= 1;
                if distance > reach || tries == 0 {
                    break 'search;
                }
            }
        }
        (best.length > 2).then_some(best)
    }
}
