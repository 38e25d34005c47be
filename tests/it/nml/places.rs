//! Each byte of a compiled record knows the part of the source that it comes from.

use super::{HEADER, project};
use grfc::driver::{Input, Options, Progress, compile};
use grfc::grf::Record;
use grfc::source::Disk;
use std::fmt::Write;

const SOURCE: &str = r#"cargotable { COAL, WOOD }
size = param[0] + 1;
if (size == 2) { error(WARNING, string(STR_OTHER), "data", size); }
spriteset(views) { [] [] }
random_switch(FEAT_TRAINS, SELF, dice) { 1: return 7; 1: views; }
switch(FEAT_TRAINS, SELF, pick, build_year + age_in_days) { 1..size: return 5; 9: dice; return string(STR_NAME); }
item(FEAT_TRAINS, engine) { property { cost_factor: size; weight: 9 ton; } graphics { WOOD: views; default: pick; } }
spritelayout hut { ground { sprite: 1012; } building { sprite: 77; zoffset: animation_frame; } }
item(FEAT_INDUSTRYTILES, tile) { graphics { default: hut; } }
tilelayout yard { 0, 0: tile; 0, 1: clear; }
produce(making, [COAL: 3;], [WOOD: LOAD_TEMP(2);])
item(FEAT_INDUSTRIES, mill) { property { layouts: [yard]; } graphics { produce_256_ticks: making; } }
disable_item(FEAT_SHIPS, 1);
exit;"#;

#[test]
fn bytes_have_their_narrowest_place() {
    let folder = project(&format!("{HEADER}\n{SOURCE}"));
    let files = Disk { root: folder.path("") };
    let compiled = compile(&files, Input::Path("test.nml".into()), &Options::default(), &Progress::default());
    let (program, mut shown) = (&compiled.program, String::new());
    for (index, record) in program.records.iter().enumerate().skip(1) {
        let &Record::Pseudo(bytes) = record else { panic!("the source has no pictures") };
        let placed: Vec<_> =
            (0..).zip(&program.bytes[bytes]).map(|(at, byte)| (program.span_at(index, at), byte)).collect();
        for (nth, run) in placed.chunk_by(|one, next| one.0 == next.0).enumerate() {
            let bytes: String = run.iter().take(14).map(|(_, byte)| format!("{byte:02X} ")).collect();
            let text =
                run[0].0.map_or("(nowhere)".into(), |span| String::from_utf8_lossy(compiled.sources.bytes(span)));
            writeln!(shown, "{:2}{bytes:43}{text}", if nth == 0 { "*" } else { "" }).unwrap();
        }
    }
    insta::assert_snapshot!(shown);
}
