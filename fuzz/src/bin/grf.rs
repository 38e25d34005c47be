//! A .grf through dump and decompile.

#![no_main]

use grfc::grf::read::Grf;
use grfc::inspect::decompile::{Options, decompile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    grfc::inspect::dump::dump(bytes).ok();
    if let Ok(grf) = Grf::read(bytes) {
        decompile(&grf, &Options::new("a"), |_| Ok::<_, String>(())).ok();
    }
});
