//! `grfc build` and `grfc nmlc`: their options, and what they do to files.

use super::{HEADER, project};
use crate::folder::Folder;
use insta::assert_snapshot;

fn with_sprites() -> Folder {
    project(&format!(
        r#"{HEADER}
spriteset(views, "sheet.png") {{ [0, 0, 8, 16, -2, -3] [8, 0, 8, 16, 0, 0, NOCROP] [] }}
alternative_sprites(views, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "sheet.png") {{ [0, 0, 16, 16, 0, 0] [] [] }}
switch(FEAT_TRAINS, SELF, by_age, age_in_days / 365) {{ 0..9: views; return string(STR_OTHER); }}
item(FEAT_TRAINS, engine) {{ property {{ name: string(STR_OTHER); speed: 160 km/h; }} graphics {{ by_age; }} }}"#
    ))
}

#[test]
fn one_run_gives_every_product_and_they_agree() {
    let folder = with_sprites();
    let (status, said) =
        folder.run("nmlc -c test.nml --grf=a.grf --nfo a.nfo -o b.nml --md5 a.md5 -M --MF=a.dep -p DOS --allow all -n");
    assert_eq!(status, 0, "{said}");
    folder.quietly("nmlc --quiet -c b.nml");
    folder.quietly("build -c a.nfo -o c.grf");
    assert_eq!(folder.read("b.grf"), folder.read("a.grf"));
    assert_eq!(folder.run("grfid -m c.grf").1, folder.text("a.md5"));
    assert_snapshot!([said, folder.text("a.dep"), folder.text("a.md5"), folder.text("a.nfo")].join("\n"));
}

#[test]
fn the_version_s_first_line_is_nmlc_s() {
    assert_eq!(Folder::new().run("nmlc --version").1.lines().next(), Some("0.9.0"));
}

#[test]
fn the_source_can_come_on_standard_input() {
    let folder = with_sprites();
    folder.quietly("nmlc --quiet test.nml");
    let source = std::fs::File::open(folder.path("test.nml")).unwrap();
    assert!(folder.command("nmlc --quiet --grf piped.grf").stdin(source).status().unwrap().success());
    assert_eq!(folder.read("piped.grf"), folder.read("test.grf"));
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let sprites: String = (0..3000).map(|n| format!("[{}, {}, {}, 8, 0, 0]", n % 31, n % 7, n % 29 + 1)).collect();
    let folder = project(&format!("{HEADER} replace(0, \"sheet.png\") {{ {sprites} }}"));
    folder.quietly("build --allow all test.nml -j 1 -o one.grf");
    folder.quietly("build --allow all test.nml -j 7 -o seven.grf");
    assert!(folder.read("one.grf") == folder.read("seven.grf"));
}

#[test]
fn a_source_gives_the_same_however_it_was_saved() {
    let folder = with_sprites();
    folder.quietly("nmlc --quiet test.nml");
    let windows =
        format!("\u{FEFF}{}", folder.text("test.nml").replace('\n', "\r\n").replace("sheet.png", ".\\SHEET.png"));
    let old_mac = format!("// A comment\n{}", folder.text("test.nml")).replace('\n', "\r");
    for bytes in [
        old_mac.into_bytes(),
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        folder.write("saved.nml", bytes).quietly("nmlc --quiet saved.nml");
        assert_eq!(folder.read("saved.grf"), folder.read("test.grf"));
    }
}

#[test]
fn wrong_usage_and_empty_input_have_their_own_statuses() {
    let folder = with_sprites();
    folder.write("empty.nml", "\n");
    let statuses =
        ["nmlc", "nmlc test.nml -o test.txt", "nmlc none.nml", "nmlc empty.nml"].map(|line| folder.run(line).0);
    assert_eq!(statuses, [2, 2, 1, 4]);
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = with_sprites();
    for input in ["test.nml", "sheet.png", "lang/german.lng"] {
        let before = folder.read(input);
        let (status, said) = folder.run(&format!("build test.nml -o ./lang/../{input}"));
        assert!(status == 2 && said.contains("is an input") && folder.read(input) == before, "{said}");
    }
}

#[test]
fn one_output_that_fails_leaves_the_others_as_they_were() {
    let folder = with_sprites();
    assert_eq!(folder.write("a.grf", "earlier").run("build --allow all test.nml -o a.grf -o nowhere/b.grf").0, 1);
    assert_eq!(folder.text("a.grf"), "earlier");
    assert!(
        std::fs::read_dir(folder.path("")).unwrap().all(|entry| !entry
            .unwrap()
            .file_name()
            .to_string_lossy()
            .starts_with('.'))
    );
}

#[test]
fn a_path_stays_one_word_in_a_makefile_rule() {
    let folder = project(&format!("{HEADER} replace(0, \"a b/$(shell x);#1.png\") {{ [0, 0] }}"));
    folder.quietly("nmlc --allow all -M test.nml");
    assert_eq!(folder.text("test.dep"), "test.grf: a\\ b/$$?shell\\ x)?\\#1.png\n");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    use std::os::unix::fs::FileTypeExt;
    let folder = with_sprites();
    folder.quietly("nmlc --quiet test.nml");
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let mut child = folder.command("nmlc --quiet test.nml --grf pipe").spawn().unwrap();
    assert_eq!(folder.read("pipe"), folder.read("test.grf"));
    assert!(child.wait().unwrap().success());
    assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
}

#[cfg(unix)]
#[test]
fn a_link_named_nmlc_is_nmlc() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_grfc"), folder.path("nmlc")).unwrap();
    assert!(
        std::process::Command::new(folder.path("nmlc"))
            .arg("--version")
            .output()
            .unwrap()
            .stdout
            .starts_with(b"0.9.0\n")
    );
}
