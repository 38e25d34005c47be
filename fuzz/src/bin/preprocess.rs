//! The preprocessor alone.

#![no_main]

use grfc::driver::{Expansion, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options { expansion: Expansion::Only, ..Default::default() };
    grfc_fuzz::build(&grfc_fuzz::project("a.pnml", bytes), "a.pnml", &options);
});
