//! A .grf through check, dump, info, preview and decompile.

#![no_main]

use grfc::driver::{Input, Progress, compile};
use grfc::grf::read::Grf;
use grfc::inspect::decompile::{Options, decompile};
use grfc::inspect::{dump::dump, info::Info, preview::preview};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = grfc_fuzz::project("a.grf", bytes);
    let checked = compile(&files, Input::Path("a.grf".into()), &grfc_fuzz::options(), &Progress::default());
    grfc_fuzz::draw(&checked.sources, &checked.diagnostics);
    dump(bytes).ok();
    if let Ok(grf) = Grf::read(bytes) {
        Info::new(&grf).to_string();
        preview(&grf, "a.grf").ok();
        decompile(&grf, &Options::new("a"), |_| Ok::<_, String>(())).ok();
    }
});
