//! NFO through the assembler, the checks of actions and the renumbering.

#![no_main]

use grfc::driver::{RenumberOptions, renumber};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    grfc_fuzz::build(&grfc_fuzz::project("a.nfo", bytes), "a.nfo", &grfc_fuzz::options());
    let renumbered = renumber("a.nfo", bytes.to_vec(), &RenumberOptions { corrections: 2, ..Default::default() });
    grfc_fuzz::draw(&renumbered.sources, &renumbered.diagnostics);
});
