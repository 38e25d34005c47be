//! A language file, as the default language and as a translation.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["lang/english.lng", "lang/other.lng"] {
        grfc_fuzz::build(&grfc_fuzz::project(name, bytes), "train.nml", &Default::default());
    }
});
