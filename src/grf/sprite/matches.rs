//! Finds earlier occurrences of the bytes at a position, through chains of equal three-byte hashes.

pub const MAX_LENGTH: usize = 16;
pub const MAX_DISTANCE: usize = 2047;

/// The data must be followed by this many bytes, so that whole words can be compared up to their end.
pub const PADDING: usize = 2 * MAX_LENGTH;

const WINDOW: usize = MAX_DISTANCE + 1;
const HASH_BITS: u32 = 13;

#[derive(Clone, Copy, Default)]
pub struct Match {
    pub length: usize,
    pub distance: usize,
}

/// Positions count on from one picture to the next, with a window's gap between. What an earlier picture left in the
/// tables is then too far away to be used, and they need no clearing.
pub struct Chains {
    newest: [u32; 1 << HASH_BITS],
    earlier: [u32; WINDOW],
    base: u32,
    end: u32,
}

#[inline(always)]
pub fn word(data: &[u8], at: usize) -> u128 {
    u128::from_le_bytes(data[at..at + 16].try_into().expect("sixteen bytes"))
}

impl Chains {
    pub fn new() -> Chains {
        Chains { newest: [0; _], earlier: [0; _], base: 0, end: 0 }
    }

    pub fn start(&mut self, length: usize) {
        if self.end > u32::MAX / 2 {
            *self = Chains::new();
        }
        self.base = self.end + WINDOW as u32;
        self.end = self.base + length as u32;
    }

    /// Notes a position whose bytes start with the low three of `bytes`, and returns the one before it in its chain.
    #[inline(always)]
    pub fn insert(&mut self, at: usize, bytes: u32) -> u32 {
        let hash = (bytes << 8).wrapping_mul(0x9E37_79B1) >> (32 - HASH_BITS);
        let position = self.base + at as u32;
        let before = std::mem::replace(&mut self.newest[hash as usize], position);
        self.earlier[position as usize % WINDOW] = before;
        before
    }

    /// Notes a position, and returns the longest match among the nearest `tries` candidates. It may run into the padding.
    #[inline(always)]
    pub fn search(&mut self, data: &[u8], at: usize, tries: usize) -> Match {
        let wanted = word(data, at);
        let position = self.base + at as u32;
        let mut candidate = self.insert(at, wanted as u32);
        // The length above the distance's complement: the greatest is the longest, and of those the nearest.
        let mut best = 0;
        for _ in 0..tries {
            let distance = (position - candidate) as usize;
            if distance > MAX_DISTANCE {
                break;
            }
            let length = (wanted ^ word(data, at - distance)).trailing_zeros() as usize / 8;
            best = best.max(length << 11 | distance ^ MAX_DISTANCE);
            if length == MAX_LENGTH {
                break;
            }
            candidate = self.earlier[candidate as usize % WINDOW];
        }
        Match { length: best >> 11, distance: !best & MAX_DISTANCE }
    }
}
