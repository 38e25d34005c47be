//! A language file, as the default language and as a translation.

#![no_main]

const SOURCE: &str = r#"grf { grfid: "ABCD"; name: string(STR_GRF_NAME); desc: string(STR_GRF_DESCRIPTION, 2); }
item(FEAT_TRAINS, engine) {
    property { name: string(STR_ENGINE, string(STR_COACH)); }
    graphics { additional_text: string(STR_ENGINE_NOTE); }
}"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["lang/english.lng", "lang/other.lng"] {
        let mut files = grfc_fuzz::project(name, bytes);
        files.0.insert("a.nml".into(), SOURCE.into());
        grfc_fuzz::build(&files, "a.nml", &grfc_fuzz::options());
    }
});
