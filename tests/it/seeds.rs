//! Which random inputs a test tries.

use std::ops::Range;

/// The usual ones, unless the environment has others, as in `SEEDS=0..500`.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(given) = std::env::var("SEEDS") else { return usual };
    let (first, end) = given.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}
