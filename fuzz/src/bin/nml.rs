//! NML through the compiler, the linter and the formatter.

#![no_main]

use grfc::nml::format::format;
use grfc::source::Sources;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    grfc_fuzz::build(&grfc_fuzz::project("a.nml", bytes), "a.nml", &grfc_fuzz::options());
    let mut sources = Sources::default();
    let file = sources.add("a.nml", bytes.to_vec()).unwrap();
    format(&sources[file]).ok();
});
