//! `grfc.toml`, and the command line over it.

use super::{edit, succeed, train};
use crate::folder::Folder;
use grfc::image::{Format, Image, Layout, Palette};
use insta::assert_snapshot;

const SOURCE: &str = r#"#include "header.pnml"
#ifdef EXTRA
basecost { PR_BUILD_RAIL: 1; }
#endif
replace pair(2602, "art.png") { [2, 2, 32, 26, 0, 0] [2, 2, 32, 26, 0, 0] }
// grfc: allow(zoom-mismatch)
alternative_sprites(pair, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "art.png") { [2, 30, 32, 26, 0, 0] [2, 30, 32, 26, 0, 0] }
"#;

const HEADER: &str =
    "grf { grfid: ID; name: string(NAME); desc: string(NAME); version: VERSION; min_compatible_version: 1; }\n";

pub fn stored_project() -> Folder {
    let mut art = Image::filled(40, 60, Layout::Indexed, 0).unwrap();
    (art.palette, art.pixels[410], art.pixels[1610]) = (Palette::Windows.colours().to_vec(), 100, 101);
    let folder = Folder::new();
    folder
        .write("grfc.toml", include_str!("stored/format-1.toml"))
        .write("set.pnml", SOURCE)
        .write("parts/shared/header.pnml", HEADER)
        .write("art.png", art.encode(Format::Png).unwrap())
        .write("text/british.lng", "##grflangid 0x01\nNAME :{TITLE} {EDITION} {RELEASE}\n")
        .write("text/tags.txt", "TITLE:Draft\nTITLE:Set\nEDITION:None\n");
    folder
}

#[test]
fn every_key_of_format_1_means_what_its_option_means() {
    let folder = stored_project();
    assert_eq!(succeed(&folder, "build --target full"), "wrote full.grf\n");
    assert!(succeed(&folder, "build --target lite").starts_with("warning[redefined-tag]"));

    // A copy is no target's source, so only the command line counts for it.
    folder.write("copy.pnml", SOURCE);
    let shared =
        "build copy.pnml -o alone.grf -l text --default-lang british.lng -t tags -I parts/shared -D VERSION=16";
    folder.write("tags", "TITLE:Set\nEDITION:Full\nRELEASE:3\n");
    succeed(&folder, &format!(r#"{shared} -D ID="ST\00\01" -D EXTRA -c -p dos"#));
    assert_eq!(folder.read("full.grf"), folder.read("alone.grf"));
    edit(&folder, "tags", "Full", "Lite");
    succeed(&folder, &format!(r#"{shared} -D ID="ST\00\02" -O -p windows --no-32bpp --no-extra-zoom"#));
    assert_eq!(folder.read("build/small.grf"), folder.read("alone.grf"));
}

#[test]
fn the_command_line_wins_and_its_paths_start_at_the_working_directory() {
    let folder = stored_project();
    folder.write("deep/er/own/british.lng", "##grflangid 0x01\nNAME :Another name\n");
    let mut command = folder.command(r#"build --target full -l own -D ID="ZZZZ" -o here.grf"#);
    let output = command.current_dir(folder.path("deep/er")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "wrote here.grf\n");
    assert!(String::from_utf8_lossy(&folder.read("deep/er/here.grf")).contains("ZZZZAnother name"));
}

#[test]
fn a_target_that_fails_does_not_stop_the_others() {
    let folder = train();
    folder.write("grfc.toml", "[target.lost]\nsource = 'lost.nml'\n[target.train]\nsource = 'train.nml'\n");
    let (status, said) = folder.run("build");
    assert!(status == 1 && said.contains("cannot read lost.nml") && said.ends_with("wrote train.grf\n"), "{said}");
    assert_eq!(folder.run("check").0, 1);
    folder.quietly("check --target train");
}

#[test]
fn an_output_never_replaces_a_source() {
    let folder = Folder::new();
    let source = "0 * 4 \\d1\n1 * 0 08 08 \"AB\" 01 02 \"Name\" 00 00\n";
    folder.write("set/a.nfo", source).write("set/grfc.toml", "[target.a]\nsource = 'a.nfo'\noutput = 'a.nfo'\n");
    assert_eq!(folder.run("build set").0, 2);
    assert_eq!(folder.text("set/a.nfo"), source);
    assert_eq!(folder.run("build set -o set/grfc.toml").0, 2);
}

#[test]
fn mistakes_are_shown_in_their_place() {
    let files = [
        "corp = true\npalette = 'windos'\ninclude-dirs = 'src'\n[tags]\nA = 1.5\n[target.a]\nsorce = 'a.nml'\n\
         [target.'../b']\nsource = ''\n[target.c]\n[target.d]\nsource = 'd.nml'\noutput = 'C.grf'\n",
        "[target]\nsource = 'a.nml'\n",
        "[target.a\n",
        "format = 2\nnovelty = true\n",
        "",
    ];
    let folder = Folder::new();
    let said = files.map(|text| folder.write("grfc.toml", text).run("build"));
    assert!(said.iter().all(|(status, _)| *status == 1));
    assert_snapshot!(said.map(|(_, said)| said).join("----\n"));
}

#[test]
fn wrong_usage_is_explained() {
    let folder = stored_project();
    let said = ["build -o a.grf", "build --target ful", "check other.pnml --target full", "build -E"]
        .map(|line| folder.run(line));
    assert!(said.iter().all(|(status, _)| *status == 2));
    assert_snapshot!(said.map(|(_, said)| said).concat());
}

#[test]
fn a_file_saved_by_notepad_is_read() {
    let folder = train();
    let text = "\u{FEFF}[target.train]\r\nsource = \"train.nml\"";
    folder.write("grfc.toml", text).quietly("check");
    folder.write("grfc.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).quietly("check");
}

#[test]
fn install_copies_the_result() {
    let folder = train();
    assert_eq!(succeed(&folder, "build --install=game/newgrf"), "wrote train.grf\nwrote game/newgrf/train.grf\n");
    assert_eq!(folder.read("game/newgrf/train.grf"), folder.read("train.grf"));
}

#[test]
#[cfg(target_os = "linux")]
fn install_finds_the_folder_of_the_game() {
    let folder = train();
    let install =
        || folder.command("build --install").env("HOME", folder.path("home")).env_remove("XDG_DATA_HOME").output();
    install().unwrap();
    assert!(folder.path("home/.local/share/openttd/newgrf/train.grf").is_file());
    folder.write("home/.openttd/openttd.cfg", "");
    install().unwrap();
    assert!(folder.path("home/.openttd/newgrf/train.grf").is_file());
}
