//! A .grf through check, dump, info, preview and decompile.

#![no_main]

use grfc::driver::{Input, Progress, compile};
use grfc::grf::actions::Raw;
use grfc::grf::read::Grf;
use grfc::inspect::decompile::{Options, decompile};
use grfc::inspect::{dump::dump, info::Info};
use grfc::inspect::preview::{Exhibit, catalogue};
use grfc::inspect::run::{Choices, File};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = grfc_fuzz::project("a.grf", bytes);
    let checked = compile(&files, Input::Path("a.grf".into()), &grfc_fuzz::options(), &Progress::default());
    grfc_fuzz::draw(&checked.sources, &checked.diagnostics);
    dump(bytes).ok();
    if let Ok(grf) = Grf::read(bytes) {
        Info::new(&grf).to_string();
        decompile(&grf, &Options::new("a"), |_| Ok::<_, String>(())).ok();
        grfc::inspect::recover::recover(&grf, "a", &[], |_| Ok::<_, String>(())).ok();
        let files = &[File::new("a.grf".to_owned(), Raw::of_file(&grf), None)];
        let (choices, view) = (Choices::new(files, 0), Default::default());
        let exhibit = Exhibit { name: "a", files, grfs: &[grf], base: None, choices, language: 1, view };
        catalogue(&exhibit, &exhibit.choices.load(files), false).ok();
    }
});
