//! NFO through the assembler and its checks.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    grfc_fuzz::build(&grfc_fuzz::project("a.nfo", bytes), "a.nfo", &Default::default());
});
